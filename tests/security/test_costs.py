"""Each route is limited by what it costs."""

import asyncio

import pytest
from django.test import Client

from config.plumbing import slow_refusals
from tests.support.api import Api, error_of
from tests.support.pages import browser_of

pytestmark = pytest.mark.once
LONG_LESSON = {"actions": [{"type": "end_turn"}] * 60}


def allowed(ask):
    return next(count for count in range(1000) if ask().status_code == 429)


@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("/matches/{}/replay/", 4),
        ("/matches/{}/dice/", 15),
        ("/matches/{}/record.json", 50),
        ("/api/v1/openapi.json", 5),
    ],
)
def test_a_visitor_gets_fewer_of_a_dearer_page(clock, game, path, most):
    game.resign("red")
    visitor, neighbour = Client(), Client(REMOTE_ADDR="127.0.0.2")
    assert allowed(lambda: visitor.get(path.format(game.id))) == most
    assert neighbour.get(path.format(game.id)).status_code == 200
    clock.run(seconds=5)
    assert visitor.get(path.format(game.id)).status_code == 200


@pytest.mark.parametrize(("body", "most"), [({"actions": []}, 150), (LONG_LESSON, 4)])
def test_a_lesson_costs_by_its_actions(clock, body, most):
    def play():
        return Client().post("/tutorial/move/play/", body, "application/json")

    assert allowed(play) == most
    assert (error_of(play()), play()["Retry-After"]) == ((429, "rate_limited"), "5")


def test_players_behind_one_address_have_a_share_each(clock, ada, ben):
    hers, his = browser_of(ada), browser_of(ben)
    allowed(lambda: hers.get("/account/"))
    assert "Catch your breath" in hers.get("/rules/", headers={"Accept": "text/html"}).text
    assert his.get("/rules/").status_code == Client().get("/rules/").status_code == 200


def test_the_apis_long_lists_are_limited_and_play_goes_on(clock, game, ada):
    api = Api(ada)
    assert allowed(lambda: api.get("/matches")) == 75
    assert error_of(api.get(f"/matches/{game.id}/chat")) == (429, "rate_limited")
    body = {"version": api.get(f"/matches/{game.id}").json()["version"], "action": {"type": "end_turn"}}
    assert api.post(f"/matches/{game.id}/actions", body).status_code == 200


@pytest.mark.parametrize(("status", "order"), [(200, [200, None, "done"]), (429, ["done", "pause", 429, None])])
def test_a_refusal_is_held_back_after_django_is_done_with_it(monkeypatch, status, order):
    happened = []

    async def note(what):
        happened.append(what.get("status") if isinstance(what, dict) else "pause")

    async def django(scope, receive, send):
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body"})
        happened.append("done")

    monkeypatch.setattr(asyncio, "sleep", note)
    asyncio.run(slow_refusals.with_slow_refusals(django)({}, None, note))
    assert happened == order
