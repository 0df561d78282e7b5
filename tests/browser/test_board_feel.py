"""What moves and sounds, and in which order."""

from playwright.sync_api import expect

from tests.browser.board_games import HOMES, Remote, start_game
from tests.browser.board_page import BoardPage

# Notes, frame by frame, whether red1 is drawn as caught in his portrait and on the field.
WATCH_RED1 = """
window.shown = [];
requestAnimationFrame(function look() {
  const portrait = document.querySelector('[data-child="red1"]')?.dataset.state;
  const piece = document.querySelector('[data-piece="red1"]')?.dataset.art;
  const now = [portrait === "caught", !!piece?.endsWith("caught")].join();
  if (piece && now !== shown.at(-1)) shown.push(now);
  requestAnimationFrame(look);
});
"""
WATCH_EFFECTS = """
window.effects = new Set();
const {animate} = Element.prototype, {start} = OscillatorNode.prototype;
Element.prototype.animate = function (...given) {
  for (const kind of [".dice", ".child", ".burst", ".sparks", ".winners", ".confetti"])
    if (this.closest(kind)) effects.add(kind);
  return animate.apply(this, given);
};
OscillatorNode.prototype.start = function (...given) {
  effects.add("sound");
  return start.apply(this, given);
};
"""


def open_watched(visit, game, script, **options):
    page = visit(None, game.seat("red").player, **options)
    page.add_init_script(script)
    page.goto(f"/matches/{game.id}/")
    return BoardPage(page)


def played_out(board, game):
    """Waits for the playback without skipping it."""
    expect(board.table).to_have_attribute("data-version", str(game.match.red_version))


def test_the_portraits_do_not_give_away_a_catch_before_it_is_played(visit):
    game = start_game()
    game.end_turn()
    retreats = game.move("blue1", (9, 3), (8, 3), (8, 2), halt=False)["retreat"]["options"]
    game.act({"type": "retreat", "to": retreats[0]})
    game.end_turn()

    board = open_watched(visit, game, WATCH_RED1)
    played_out(board, game)

    assert board.page.evaluate("shown") == ["false,false", "true,true"]


def win_watched(site, visit, *, sound, **options):
    """Red snatches and runs home. Returns the effects that the page made."""
    game = start_game()
    board = open_watched(visit, game, WATCH_EFFECTS, **options)
    played_out(board, game)
    if sound:
        board.press("Sound")
        board.page.evaluate("effects.delete('sound')")
    for start, end in (((16, 2), HOMES["blue"]), ((8, 2), (7, 2))):
        Remote(site, game.place(red1=start), "red").act("move", child="red1", path=[end])
        played_out(board, game)
    expect(board.part("result")).to_contain_text("You win!")
    return set(board.page.evaluate("[...effects]"))


def test_dice_tumble_children_walk_and_the_win_is_celebrated_aloud(site, visit):
    effects = win_watched(site, visit, sound=True)
    assert effects == {".dice", ".child", ".burst", ".sparks", ".winners", ".confetti", "sound"}


def test_with_reduced_motion_nothing_moves_and_sound_is_off_unless_asked_for(site, visit):
    assert win_watched(site, visit, sound=False, reduced_motion="reduce") == set()


def test_the_result_folds_away_from_the_field_and_keeps_its_buttons(visit):
    game = start_game()
    game.resign("blue")
    board = BoardPage.open(visit, game, "red", phone=True).settled()
    height = board.part("result").bounding_box()["height"]

    board.press("Show more of the field")
    assert board.part("result").bounding_box()["height"] < height * 0.6
    expect(board.part("rematch")).to_be_visible()

    board.press("Show more of the field")
    expect(board.part("result-text")).to_be_visible()
