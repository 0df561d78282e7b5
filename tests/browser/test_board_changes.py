"""An open board says what has changed, and takes down what no longer holds."""

import re

from playwright.sync_api import expect

from games.engine import Rules
from games.matches.starting import challenges
from games.models import Match
from games.people import account
from games.staff import moderation, sanctions
from tests.admin.office import promote
from tests.browser.board_games import Remote, start_game
from tests.browser.board_page import STILL, BoardPage, forgive
from tests.support.matches import make_player

# Gathers every caption that a playback shows.
CAPTIONS = """() => {
  window.captions = [];
  const note = () => captions.push(document.querySelector('[data-part="headline"]')?.textContent);
  new MutationObserver(note).observe(document, {subtree: true, childList: true});
}"""


def test_questions_and_warnings_go_with_their_cause(visit, site):
    game = start_game()
    red, blue = (Remote(site, game, side) for side in ("red", "blue"))
    board = BoardPage.open_in_outage(visit, game, "red").settled().connected()
    page, dialog, warning = board.page, board.page.get_by_role("dialog"), board.part("warning")

    board.pick((9, 4))
    board.press("Pin this hex")
    expect(warning).to_contain_text("did not answer")
    page.unroute_all()
    blue.post("/draw", answer="offer")
    expect(warning).to_be_empty()

    board.press("Accept")
    expect(dialog).to_be_visible()
    blue.post("/draw", answer="decline")
    expect(dialog).to_have_count(0)
    expect(board.part("announcements")).to_contain_text("withdrew the offer of a draw")

    board.open_tab("more")
    board.press("Offer a draw")
    expect(board.part("draw-offer")).to_be_visible()
    blue.post("/draw", answer="decline")
    expect(board.part("announcements")).to_have_text(f"{game.seat('blue').name} declined the draw.")
    board.press("Offer a draw")
    expect(warning).to_contain_text("once a turn")
    board.press(board.part("end-turn"))
    expect(dialog).to_be_visible()
    red.act("end_turn")
    expect(dialog).to_have_count(0)
    expect(warning).to_be_empty()

    board.press("Resign")
    expect(dialog).to_be_visible()
    blue.act("resign")
    expect(dialog).to_have_count(0)
    forgive(page, "ERR_FAILED|409")


def test_a_bonus_tapped_during_a_walk_is_bought(visit):
    game = start_game()
    board = BoardPage.open(visit, game, "red", reduced_motion="no-preference").settled().connected()
    board.plan("red1", (3, 9))
    board.page.evaluate(
        """() => {
          document.querySelector('[data-part="confirm"]').click();
          document.querySelector('[data-bonus="rapid_runner"]').click();
        }"""
    )
    board.answer("Buy for 1")
    expect(board.part("news")).to_contain_text("Your Rapid Runner")
    expect(board.part("warning")).to_be_empty()

    board.press(board.page.locator('[data-bonus="second_wind"]'))
    expect(board.page.get_by_role("dialog")).to_contain_text("They cannot move in this turn if two children have moved")


def test_the_turn_before_a_passed_turn_is_played_back_and_the_pass_is_told(visit):
    game = start_game(throws=[(4, 3), (6, 5), (2, 1)], rules=Rules(turn_limit=5))
    game.end_turn()
    match = game.match
    state = match.load_state()
    state.child("red2").recovers_on = state.child("red3").recovers_on = 9
    Match.objects.filter(pk=game.id).update(state=state.to_json())
    game.move("blue1", (9, 3), (8, 3), (8, 2), halt=False)
    game.act({"type": "retreat", "to": [8, 3]})
    assert game.end_turn()["turn"] == 4

    page = visit(None, game.seat("red").player, **STILL)
    page.add_init_script(f"({CAPTIONS})()")
    page.goto(f"/matches/{game.id}/")
    board = BoardPage(page)
    expect(board.part("announcements").locator("p")).to_have_text(
        [
            "Your turn was passed, as nothing could be done in it.",
            "The match is a draw after 1 more turn.",
        ]
    )
    assert any("caught Mina" in caption for caption in page.evaluate("captions.filter(Boolean)"))
    expect(board.part("log")).to_contain_text("Your turn was passed")


def test_an_error_in_playback_leaves_the_board_playable(visit, site):
    game = start_game()
    board = BoardPage.open(visit, game, "blue", reduced_motion="no-preference").settled().connected()
    board.page.evaluate(
        """() => {
          document.querySelector('[data-part="dice"] svg').animate = () => { throw new Error("no tumble") };
        }"""
    )
    Remote(site, game, "red").act("end_turn")
    expect(board.advice).to_contain_text("Your turn")
    board.move("blue3", (11, 0))
    assert any("no tumble" in error for error in board.page.errors)
    forgive(board.page, "no tumble")


def test_an_annulled_match_is_no_win_on_the_board_or_in_the_replay(visit):
    game = start_game()
    game.resign("blue")
    board = BoardPage.open(visit, game, "red").settled().connected()
    expect(board.part("result-title")).to_have_text("You win!")

    moderation.annul(actor=promote(make_player()), match=game.match)
    expect(board.part("result-title")).to_have_text("Annulled")
    expect(board.page).to_have_title(re.compile("^Annulled"))
    expect(board.part("log")).to_contain_text("counts for nobody")
    fresh = BoardPage.open(visit, game, "red", reduced_motion="no-preference").settled()
    assert fresh.page.locator(".confetti").count() == 0
    fresh.page.get_by_role("link", name="Replay").click()
    expect(fresh.part("moments")).to_contain_text("counts for nobody")


def test_the_rematch_button_follows_the_offer_and_the_opponent(visit, site):
    game = start_game()
    opponent = game.seat("blue").player
    game.resign("blue")
    board = BoardPage.open(visit, game, "red").settled().connected()
    button, words = board.part("rematch"), board.part("rematch-words")

    Remote(site, game, "blue").post("/rematch")
    expect(button).to_have_text("Join the rematch")
    challenges.decline(match_id=game.match.rematch_id, player=opponent)
    expect(button).to_have_text("Rematch")
    expect(words).to_contain_text("no longer stands")
    Remote(site, game, "red").post("/rematch")
    expect(button).to_have_text("See your offer")

    account.delete_account(player=opponent)
    expect(button).to_be_hidden()
    expect(words).to_contain_text("account is deleted")
    board.open_tab("chat")
    expect(board.part("chat-form")).to_be_hidden()
    expect(board.part("chat-closed")).to_contain_text("account is deleted")


def test_a_suspension_shows_on_both_boards_and_takes_away_the_buttons_that_would_not_work(visit):
    game = start_game()
    waiting = BoardPage.open(visit, game, "blue").settled().connected()
    expect(waiting.part("offer-draw")).not_to_have_attribute("hidden", "")
    sanctions.suspend(actor=promote(make_player()), player=game.seat("red").player)
    expect(waiting.advice).to_contain_text("They have been suspended")
    own = BoardPage.open(visit, game, "red").settled()
    expect(own.advice).to_contain_text("Your account is suspended.")
    expect(own.part("end-turn")).to_be_disabled()
    for button in (waiting.part("offer-draw"), waiting.part("give-time"), own.part("resign")):
        expect(button).to_have_attribute("hidden", "")
    forgive(own.page, "403|WebSocket")
