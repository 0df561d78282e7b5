"""The order in which requests are answered, with a stand-in for the site."""

import asyncio
import threading

import pytest
from django.http import HttpResponse, StreamingHttpResponse

from config.plumbing import handler

pytestmark = pytest.mark.once


def site_of(view):
    site = handler.Handler()
    site.get_response = view
    return site


async def get(site, path, *headers, leaves=None):
    """Returns the body. The client leaves when `leaves` is set."""
    body, messages = [], iter([{"type": "http.request"}])

    async def receive():
        return next(messages, None) or (await (leaves or asyncio.Event()).wait() and {"type": "http.disconnect"})

    async def send(message):
        body.append(message.get("body", b""))

    await site({"type": "http", "method": "GET", "path": path, "headers": list(headers)}, receive, send)
    return b"".join(body)


def order_of_answers(*, hanging, awaited):
    """So many requests hang until those that are `awaited` have their answers."""
    is_free, order = threading.Event(), []

    def view(request):
        assert request.path != "hanging" or is_free.wait(60)
        order.append(request.path)
        return HttpResponse()

    async def ask(site):
        early = [asyncio.create_task(get(site, "hanging")) for _ in range(hanging)]
        later = {"refresh": asyncio.create_task(get(site, "refresh", (b"x-refresh", b"1")))}
        later["page"] = asyncio.create_task(get(site, "page"))
        await asyncio.gather(*map(later.get, awaited))
        is_free.set()
        await asyncio.gather(*early, *later.values())

    asyncio.run(ask(site_of(view)))
    return order


def test_a_refresh_gives_way_but_not_for_ever(db, monkeypatch):
    monkeypatch.setattr(handler, "LONGEST_TURN_SECONDS", 60)
    monkeypatch.setattr(handler, "PATIENCE_SECONDS", 60)
    assert order_of_answers(hanging=1, awaited=["page"]) == ["page", "hanging", "refresh"]
    monkeypatch.setattr(handler, "PATIENCE_SECONDS", 0.01)
    assert order_of_answers(hanging=1, awaited=["page", "refresh"])[-1] == "hanging"


def test_requests_that_hang_hold_up_no_other(db, monkeypatch):
    monkeypatch.setattr(handler, "LONGEST_TURN_SECONDS", 0.01)
    assert order_of_answers(hanging=2 * handler.AT_ONCE, awaited=["page", "refresh"]).index("hanging") == 2


def test_a_download_stops_when_its_client_leaves(db):
    async def download():
        leaves = asyncio.Event()

        async def parts():
            yield b"first"
            leaves.set()
            await asyncio.sleep(60)
            yield b"second"

        return await get(site_of(lambda request: StreamingHttpResponse(parts())), "/", leaves=leaves)

    assert asyncio.run(download()) == b"first"
