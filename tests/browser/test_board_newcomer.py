"""A child's first visit: few controls, tips, an animal to beat, a hat to wear, and the next animal."""

from playwright.sync_api import expect

from games.models import Match
from tests.browser.board_games import start_game
from tests.browser.board_page import BoardPage
from tests.contests.test_prizes import played
from tests.support.matches import load_record, make_guest, make_player

COUNT_TONES = """
window.tones = 0;
const {start} = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
"""


def test_a_first_turn_shows_what_can_be_used_and_teaches_each_thing_once(visit):
    board = BoardPage.open(visit, start_game(), "red", phone=True).settled()
    usable = board.page.locator(".moves > :visible, .tools > :visible")
    names = usable.evaluate_all("(all) => all.map((one) => one.dataset.part ?? one.pathname)")
    assert names == ["fit", "sound", "open-panel", "/matches/", "end-turn"]
    tips = []
    while board.part("tip").is_visible():
        tips.append(board.part("tip-words").inner_text())
        board.page.reload()
        board.settled()
    assert len(tips) == len(set(tips)) == 2 and "An enemy!" in tips[0]

    board.page.evaluate(f"() => {{ {COUNT_TONES} }}")
    board.press("Sound")
    expect(board.part("sound")).to_have_attribute("aria-pressed", "true")
    assert board.page.evaluate("tones") > 0


def test_a_win_leads_to_a_hat_and_to_the_next_animal(visit, axe):
    record, guest = load_record("eagle-eye"), make_guest()
    game = played(guest, make_player(), record, kind="computer", level="hard")
    board = BoardPage.open(visit, game, "red", phone=True).settled()
    page, scorer = board.page, int(record["actions"][-1]["child"][-1])
    expect(board.part("you")).to_contain_text("You")
    expect(board.part("last-word")).to_have_text("You lead the pack today.")
    expect(board.part("winners").locator(f"> :nth-child({scorer})")).to_have_attribute("data-thief", "")
    expect(page.get_by_role("link", name="Next match")).to_have_count(0)
    axe(page)

    board.part("prize").tap()
    page.locator('[name="child1-name"]').select_option("Kofi")
    page.get_by_role("radio", name="Wolf’s hat").tap()
    expect(page.locator('[data-model="child1"] use[href$="#hat-hard"]')).to_be_attached()
    axe(page)
    board.press("Save")
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.goto(f"/matches/{game.id}/")
    board.settled().press("Play Owl")
    expect(board.part("greeting")).to_contain_text("I have thought about this all night.")
    seat = Match.objects.get(seats__player=guest, status="playing").maker
    assert seat.opponent.computer == "expert"
    expect(page.locator(f'[data-child="{seat.side}1"] small')).to_have_text("Kofi")
    expect(board.piece(f"{seat.side}1").locator('use[href="#art-hat-hard"]')).to_be_attached()
