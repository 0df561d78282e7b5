"""What the real pages send, and that the simulated ones of the school's benchmark send the same."""

import asyncio
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.benchmarks import simulated_pages
from tests.browser.board_games import THROWS, strip
from tests.browser.board_page import STILL, BoardPage
from tests.support.clubs import Event, make_club
from tests.support.servers import wait_for
from tests.support.sockets import log_in

SIDES = ("red", "blue")
TURNS = [("red", "red1", (9, 2)), ("blue", "blue3", (11, 0)), ("red", "red1", (9, 1))]
LIVE, NOTICES = (("GET unhurried", f"/api/v1/{route}") for route in ("live", "notices"))
# What is sent at intervals is left out on both sides. The simulation reads those intervals from the scripts.
NO_INTERVALS = "window.setInterval = () => 0"


def a_round():
    club, cards = make_club("Mia", "Tom")
    event = Event([card.player for card in cards], club=club, clock_seconds=120).start()
    return event.now.get_absolute_url(), event.games()[0].restage(field=strip(), throws=THROWS)


def kinds_of(sent):
    """Without ids, and without the pictures that a browser fetches for its own tab and menus."""
    wanted = (one for one in sent if not re.search("icons/app|favicon|your-turn|webmanifest|^ping$", one[1]))
    return Counter(
        (kind, re.sub(r"\b([a-z2-9]{20}|\d+)\b", "*", re.sub(r".player=\d+", "", path))) for kind, path in wanted
    )


def listen_to(page):
    def path_of(url):
        return urlsplit(url)._replace(scheme="", netloc="").geturl()

    def on_socket(socket):
        sent.append(("SOCKET", path_of(socket.url)))
        socket.on("framesent", lambda frame: sent.append(("FRAME", json.loads(frame)["type"])))

    sent = []
    page.add_init_script(NO_INTERVALS)
    page.on(
        "request", lambda one: sent.append((one.method + " unhurried" * ("x-refresh" in one.headers), path_of(one.url)))
    )
    page.on("websocket", on_socket)
    return sent


def is_at_rest(sent, path):
    """The page has looked at all that it watches, and has marked the notices of its match as read."""
    if path.startswith("/tournaments/"):
        return {("GET", LIVE[1]), NOTICES, ("GET unhurried", path)} <= set(sent)
    return {LIVE, ("POST", "/api/v1/notices/read"), ("FRAME", "seen")} <= set(sent)


def real_traffic(visit):
    (path, game), phases = a_round(), []
    pages = {side: visit(None, game.seat(side).player, **STILL) for side in SIDES}
    logs = {side: listen_to(page) for side, page in pages.items()}

    def end_phase():
        phases.append(kinds_of(one for sent in logs.values() for one in sent))
        for sent in logs.values():
            sent.clear()

    for address in (path, f"/matches/{game.id}/"):
        for side, page in pages.items():
            page.goto(address)
            wait_for(lambda: page.evaluate("true") and is_at_rest(logs[side], address), "the page")  # noqa: B023
            expect(page.locator(".bell b").last).to_be_visible(visible=address == path)
        end_phase()
    for side, child, at in TURNS:
        board = BoardPage(pages[side]).settled(game.match.version_of(side))
        board.move(child, at).end_turn()
    wait_for(
        lambda: pages["blue"].evaluate("true") and game.seat("blue").watched == game.match.blue_version, "the report"
    )
    end_phase()
    return phases


async def simulated_traffic(url, path, match_id, logins):
    browsers, phases = {side: simulated_pages.Browser(url) for side in SIDES}, []
    for side, browser in browsers.items():
        browser.session.cookie_jar.update_cookies({"sessionid": logins[side]})

    async def until(condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.05)

    async def end_phase(address=None):
        await until(lambda: not address or all(is_at_rest(one.sent, address) for one in browsers.values()))
        phases.append(kinds_of(one for browser in browsers.values() for one in browser.sent))
        for browser in browsers.values():
            browser.sent.clear()

    red, blue = (simulated_pages.TournamentPage(browser, path) for browser in browsers.values())
    async with red, blue:
        await end_phase(path)
    boards = {side: simulated_pages.BoardPage(browser, match_id) for side, browser in browsers.items()}
    async with boards["red"], boards["blue"]:
        await until(lambda: all(is_at_rest(board.browser.sent, board.path) for board in boards.values()))
        await asyncio.gather(*(board.look_at_notices() for board in boards.values()))
        await end_phase()
        for side, child, at in TURNS:
            await until(lambda side=side: boards[side].view["to_move"] == side)
            await boards[side].tap(child, at)
            await boards[side].act({"type": "move", "child": child, "path": [at]})
            await boards[side].act({"type": "end_turn"})
        await until(lambda: ("FRAME", "seen") in browsers["blue"].sent)
        await end_phase()
    for browser in browsers.values():
        await browser.session.close()
        assert browser.faults == []
    return phases


def test_play_needs_hardly_a_request_and_the_benchmark_sends_what_the_pages_do(visit, site, monkeypatch):
    monkeypatch.setattr(simulated_pages.Page, "every", lambda *given: asyncio.sleep(0))
    *real_pages, real_play = real_traffic(visit)
    path, game = a_round()
    logins = {side: log_in(game.seat(side).player) for side in SIDES}
    # Playwright has an event loop in this thread.
    with ThreadPoolExecutor(1) as pool:
        *pages, play = pool.submit(asyncio.run, simulated_traffic(site.url, path, game.id, logins)).result()

    # A browser fetches a file once, but Playwright also reports what it takes from its cache.
    assert set(pages[0]) == set(real_pages[0])
    assert set(pages[1]) - set(pages[0]) == set(real_pages[1]) - set(pages[0])
    for counted in (play, real_play):
        assert (counted.pop(("FRAME", "action")), counted.pop(("FRAME", "plan"))) == (2 * len(TURNS), len(TURNS))
        assert 0 < counted.pop(("FRAME", "seen")) <= 4 * len(TURNS)
        # The last look at the bell from opening the board may fall in here.
        assert set(counted) <= {NOTICES} and counted.total() <= len(SIDES)
