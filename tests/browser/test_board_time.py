"""No match is lost on time by a player who could not have known."""

import re
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.board_games import start_game
from tests.browser.board_page import STILL, BoardPage, forgive, set_hidden
from tests.support.api import Api
from tests.support.matches import Game, make_challenge, make_player
from tests.support.servers import wait_for

# With 4 and 3 and no command point, a walk of 7 leaves nothing to do.
WHOLE_THROW = [(8, 3), (8, 4), (7, 5), (6, 6), (5, 7), (4, 8), (3, 9)]


def test_every_page_calls_the_player_to_a_live_match(visit, site, axe):
    me, invitee = make_player(), make_player()
    slow = start_game(players=(me, make_player()))
    live = make_challenge(player=me, clock=120, listed=True)
    paths = ["/lobby/", "/tutorial/", "/rules/", f"/matches/{slow.id}/", f"/matches/{live.pk}/"]
    pages = [visit(path, me, phone=True, **STILL) for path in paths]
    _, _, rules, board, waiting = pages
    rules.evaluate("scrollTo(0, 2000)")
    for page in (board, waiting):
        set_hidden(page, True)

    token = {"Authorization": f"Bearer {Api(invitee).token}"}
    httpx.post(f"{site.url}/api/v1/matches/{live.pk}/accept", json={}, headers=token, timeout=60).raise_for_status()
    for page in pages:
        expect(page).to_have_title(re.compile(f"^● Live match against {invitee}"))
        expect(page.get_by_role("link", name="Go to the board")).to_be_in_viewport()
    axe(board)

    set_hidden(waiting, False)
    BoardPage(waiting).connected()
    expect(waiting).to_have_title(re.compile(f"(Your turn against|Waiting for) {invitee}"))
    expect(waiting.get_by_role("link", name="Go to the board")).to_have_count(0)
    rules.get_by_role("link", name="Go to the board").click()
    expect(rules).to_have_url(re.compile(live.pk))

    side = Game(live.pk).match.seat_of(invitee).side
    resign = {"action": {"type": "resign"}, "version": Game(live.pk).match.version_of(side)}
    httpx.post(f"{site.url}/api/v1/matches/{live.pk}/actions", json=resign, headers=token, timeout=60)
    expect(board).to_have_title(re.compile("Your turn against"))
    expect(board.get_by_role("link", name="Go to the board")).to_have_count(0)


def clock_error(board, game):
    """By how many seconds the board's clock lies outside what was true while it was read."""
    most = (game.match.deadline - timezone.now()).total_seconds()
    minutes, seconds = map(int, board.part("clock").inner_text().split(":"))
    least = (game.match.deadline - timezone.now()).total_seconds()
    return max(0, 60 * minutes + seconds - most, least - 60 * minutes - seconds)


@pytest.mark.parametrize("minutes", [-5, 5])
def test_the_clock_is_right_on_a_device_whose_own_is_not(visit, minutes):
    game = start_game(clock=120)
    page = visit(None, game.seat("red").player, **STILL)
    page.add_init_script(
        f"window.wrongBy = {minutes * 60_000}; const now = Date.now; Date.now = () => now() + window.wrongBy"
    )
    # The page must be right with no help from the API.
    page.route("**/api/**", lambda route: route.abort())
    page.goto(f"/matches/{game.id}/")
    board = BoardPage(page).settled()
    assert clock_error(board, game) < 15

    shown = board.part("clock").inner_text()
    page.evaluate("window.wrongBy *= -1")
    expect(board.part("clock")).not_to_have_text(shown)
    assert clock_error(board, game) < 15

    # A device that slept finds its stopwatch behind.
    page.evaluate("() => { const now = performance.now.bind(performance); performance.now = () => now() - 60000 }")
    wait_for(lambda: clock_error(board, game) > 40, "the stopwatch to fall behind")
    page.unroute("**/api/**")
    set_hidden(page, False)
    wait_for(lambda: clock_error(board, game) < 15, "the clock to be corrected")
    game.resign("red")
    forgive(page, "ERR_FAILED")


def test_the_move_that_leaves_nothing_to_do_ends_the_turn_itself(visit):
    game = start_game(throws=[(4, 3)])
    board = BoardPage.open(visit, game, "red").settled().connected()
    board.move("red1", WHOLE_THROW[-1], halt=False)
    assert game.match.to_move == "blue"
    expect(board.advice).to_contain_text("Nothing was left to do, so your turn ended.")


def test_a_board_that_opens_on_an_idle_turn_tries_until_it_has_ended_it(visit):
    game = start_game(throws=[(4, 3)])
    assert game.move("red1", *WHOLE_THROW, halt=False)["idle"]
    page = visit(None, game.seat("red").player, **STILL)
    page.add_init_script("window.WebSocket = class { static OPEN = 1; close() {} }")
    page.route("**/actions", lambda route: route.abort(), times=1)
    page.goto(f"/matches/{game.id}/")

    board = BoardPage(page)
    expect(board.advice).to_contain_text("Waiting for")
    expect(board.part("warning")).to_be_empty()
    assert any("ERR_FAILED" in error for error in page.errors)
    forgive(page, "ERR_FAILED")


def test_time_is_given_once_by_accident_and_twice_only_on_purpose(visit):
    game = start_game()
    red, blue = (BoardPage.open(visit, game, side).settled().connected() for side in ("red", "blue"))
    deadline = game.match.deadline

    def arrive_twice(route):
        route.fetch()
        route.continue_()

    blue.page.route("**/give-time", arrive_twice, times=1)
    blue.open_tab("more")
    blue.press("Give 1 day more")
    expect(blue.part("warning")).to_contain_text("no more time was given")
    expect(red.part("announcements")).to_have_text(f"{game.seat('blue').name} gave you 1 day more.")
    expect(red.part("log")).to_contain_text("gave you 1 day more.")
    assert game.match.deadline == deadline + timedelta(days=1)

    blue.press("Give 1 day more")
    blue.answer("Give more")
    expect(red.part("log").get_by_text("gave you 1 day more.")).to_have_count(2)
    expect(blue.part("warning")).to_be_empty()
    assert game.match.deadline == deadline + timedelta(days=2)
    forgive(blue.page, "409")
