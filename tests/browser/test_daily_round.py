"""Going through the matches that wait, on a phone."""

from playwright.sync_api import expect

from tests.browser.board_games import Remote, start_game
from tests.browser.board_page import STILL, BoardPage
from tests.support.matches import make_player

COUNT_TAPS = (
    'addEventListener("touchstart", () => { sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1; }, true)'
)
DOCK = "dock => [...dock.querySelectorAll('.moves > *')].map(one => [one.textContent, one.offsetLeft, one.offsetTop])"


def matches_of(player, count):
    return [start_game(players=(player, make_player())) for _ in range(count)]


def test_eight_plain_turns_in_eight_matches_take_25_taps(visit):
    player = make_player()
    games = matches_of(player, 8)
    page = visit(None, player, phone=True, **STILL)
    page.add_init_script(COUNT_TAPS)
    page.goto("/matches/")
    page.get_by_role("link", name="Next match").tap()
    for game in games:
        page.wait_for_url(f"**/matches/{game.id}/")
        board = BoardPage(page, touch=True).settled()
        board.plan("red2", (5, 6))
        board.press("End & next")
    expect(page.get_by_text("No other match is waiting on you.")).to_be_visible()
    assert [(game.match.turn, game.match.position.child("red2").at) for game in games] == [(2, (5, 6))] * 8
    assert page.evaluate("sessionStorage.taps") == "25"


def test_one_tap_gives_no_turn_away_by_a_slip_or_past_a_surprise(visit, axe):
    game, _ = matches_of(make_player(), 2)
    game.place(blue1=(14, 7), blue2=(17, 5), blue3=(19, 0), red1=(5, 7), red3=(4, 7))
    board = BoardPage.open(visit, game, "red", phone=True).settled()
    axe(board.page)
    board.press("End & next")
    board.answer("Keep playing")
    board.plan("red1", (12, 7))
    board.press("End & next")
    expect(board.advice).to_contain_text("Something happened, so your turn was not ended.")
    assert game.match.turn == 1 and game.id in board.page.url


def test_no_button_takes_the_place_of_another_when_the_turn_ends_and_next_match_comes_with_one(visit, site):
    board = BoardPage.open(visit, game := start_game(), "red", phone=True).settled()
    dock = board.page.locator(".dock")
    expect(board.part("finish")).to_have_count(0)
    before, spot = dock.evaluate(DOCK), board.part("end-turn").bounding_box()
    board.end_turn()
    assert dock.evaluate(DOCK) == before
    expect(board.page.get_by_role("link", name="Next match")).to_have_count(0)
    other = start_game(players=(make_player(), game.seat("red").player))
    Remote(site, other, "red").act("end_turn")
    expect(board.page.get_by_role("link", name="Next match")).to_be_visible()
    under = board.page.evaluate("({x, y}) => document.elementFromPoint(x + 20, y + 20).className", spot)
    assert under == "moves"
