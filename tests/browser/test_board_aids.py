"""The fog aids, and a board that can be read in the thick of a match."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.hexes import distance
from games.engine.reach import reach
from games.matches import reading
from games.matches.beside_play import marks
from games.models import Match
from tests.browser.board_games import Remote, start_fight, start_game
from tests.browser.board_page import STILL, BoardPage
from tests.support.matches import make_player

DRAWN = re.compile("^M")
BUSHES = [(9, 1), (9, 2), (9, 3)]
# The share of the field's pixels on which something else lies, found as a finger would find it.
COVERED = """(stage) => {
  const style = new CSSStyleSheet();
  style.replaceSync(".stage :is(.bulletin, .arrow > i) { pointer-events: auto }");
  document.adoptedStyleSheets = [style];
  const {left, top, right, bottom} = stage.getBoundingClientRect();
  const points = [];
  for (let x = left + 2; x < right; x += 4) for (let y = top + 2; y < bottom; y += 4) points.push([x, y]);
  return points.filter((point) => !document.elementFromPoint(...point).matches(".board")).length / points.length;
}"""
STRIPED = """(path, hexes) => hexes.filter(([q, r]) => path.isPointInFill(new DOMPoint(52 * (q + r / 2), 45 * r)))"""
CUT_OFF = """(elements) => elements.filter((element) => {
  const {left, top, right, bottom, width} = element.getBoundingClientRect();
  return width && (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5);
}).map((element) => element.textContent)"""


def striped(board, hexes):
    return [tuple(at) for at in board.page.locator(".whereabouts").evaluate(STRIPED, hexes)]


def hidden_in_bushes():
    """Red's second turn. Blue's Nora has run into one end of three bushes, and on to the other."""
    game = start_game(bushes=BUSHES).pass_turns(1)
    game.move("blue1", *reversed(BUSHES))
    return game.pass_turns(1)


@pytest.fixture(scope="module")
def fight(site):
    return start_fight(make_player("W" * 40))


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 664), (667, 340)])
def test_a_phone_shows_the_chase_and_what_is_at_stake_with_little_over_the_field(visit, axe, fight, width, height):
    board = BoardPage.open(visit, fight, "red", phone=True, viewport={"width": width, "height": height}).settled()
    view = reading.engine_view(fight.seat("red"))
    thief = next(enemy for enemy in view.enemies if enemy.carrying)
    chaser = min(view.team, key=lambda child: distance(child.at, thief.at))
    expect(board.advice).to_contain_text("step on the thief")
    assert board.locate(thief.at)["clear"] and board.locate(chaser.at)["clear"]

    board.plan(chaser.id, min(set(reach(view, chaser.id)) - {thief.at}, key=lambda at: (distance(at, thief.at), at)))
    expect(board.page.locator(".route-tag.danger")).to_contain_text("100%")
    expect(board.advice).to_contain_text("25 of 25 throws")
    expect(board.part("news").get_by_role("button", name="points from home")).to_have_count(2)
    expect(board.part("news").get_by_role("button")).to_have_count(6)
    assert board.page.locator(".match-table button").evaluate_all(CUT_OFF) == []
    if width == 390:
        covered = board.part("stage").evaluate(COVERED)
        print(f"Overlays cover {covered:.1%} of the field.")
        assert 0.05 < covered <= 0.15
        axe(board.page)


def test_an_arrow_and_the_small_map_lead_to_what_is_outside_the_window(visit):
    game = start_game()
    board, flag = BoardPage.open(visit, game, "red", phone=True).settled(), game.view("red")["field"]["flags"]
    assert not board.locate(flag["blue"])["clear"]
    board.page.locator('[data-arrow="flag-blue"]').tap()
    assert board.locate(flag["blue"])["clear"]
    expect(board.page.locator('[data-arrow="flag-blue"]')).to_be_hidden()
    board.part("small-map").click(position={"x": 4, "y": 10})
    assert board.locate(flag["red"])["clear"]


def test_a_tap_on_a_head_picks_the_child_and_after_a_halt_the_camera_is_back_on_him(visit):
    game = start_game(trees=[(9, 3), (9, 4), (9, 2), (8, 4), (8, 5), (9, 1), (9, 0), (7, 6)])
    board = BoardPage.open(visit, game, "red", phone=True).settled()
    spot = board.locate((5, 5))
    board.page.touchscreen.tap(spot["x"] + 3, spot["y"] - spot["width"] * 0.7)
    expect(board.page.locator('[data-child="red2"]')).to_have_attribute("aria-pressed", "true")
    board.move("red2", (11, 8))
    expect(board.advice).to_contain_text("stopped")
    assert board.locate(game.match.position.child("red2").at)["clear"]


def test_by_keyboard_the_stripes_show_where_he_may_be_and_shrink_as_the_bushes_are_searched(visit):
    game = hidden_in_bushes()
    board, keys = (board := BoardPage.open(visit, game, "red").settled()), board.page.keyboard
    expect(board.page.locator(".doubts")).to_have_attribute("d", re.compile("^(M[^M]+){3}$"))
    keys.press("4")
    expect(board.advice).to_contain_text("Blue’s Nora may be on 3 hexes. The nearest is 1 hex ")
    assert striped(board, [*BUSHES, (10, 2)]) == BUSHES
    for key in ("1", "ArrowRight"):
        keys.press(key)
    expect(board.part("cursor-words")).to_contain_text("Blue’s Nora may be here.")
    keys.press("Enter")
    expect(board.advice).to_contain_text("So might an unseen one.")
    board.confirm()
    expect(board.page.locator(".doubts")).to_have_attribute("d", re.compile("^(M[^M]+){2}$"))
    assert striped(board, BUSHES) == [BUSHES[0], BUSHES[2]]
    board.open_tab("seen")
    expect(board.part("deductions")).to_contain_text("may be on 2 hexes")


def test_stepping_back_shows_earlier_turns_takes_no_move_and_ends_when_the_match_goes_on(visit, site):
    game = start_game()
    game.move("red1", (8, 3))
    game.pass_turns(2).move("red1", (8, 4))
    board, keys = (board := BoardPage.open(visit, game, "red").settled().connected()), board.page.keyboard
    keys.press("[")
    keys.press("[")
    expect(board.advice).to_contain_text("Looking back at turn 1.")
    expect(board.advice).to_contain_text("Mina ran")
    board.expect_at("red1", (8, 3))
    board.pick((8, 3))
    expect(board.part("end-turn")).to_have_attribute("aria-disabled", "true")
    expect(board.page.locator(".reach-near")).not_to_have_attribute("d", DRAWN)
    keys.press("Escape")
    board.expect_at("red1", (8, 4))
    board.press(board.part("look-back"))
    expect(board.part("past-turn")).to_have_text("Turn 2")
    Remote(site, game, "red").act("end_turn")
    expect(board.advice).to_contain_text("Waiting for")
    expect(board.part("look-back-bar")).to_be_hidden()


def test_a_pin_and_a_walk_planned_while_waiting_are_there_on_another_device_and_nothing_is_played(visit):
    game = start_game()
    laptop = BoardPage.open(visit, game, "blue").settled()
    laptop.pick((8, 7))
    laptop.press("Pin this hex")
    expect(laptop.page.locator(".pins")).to_have_attribute("d", DRAWN)
    laptop.select("blue2")
    with laptop.page.expect_response("**/goal*"):
        laptop.pick((3, 8))
    expect(laptop.advice).to_contain_text("21 of 36 throws (58%) reach your goal.")
    expect(laptop.part("confirm")).to_have_attribute("aria-disabled", "true")
    laptop.page.close()

    game.end_turn()
    phone = BoardPage.open(visit, game, "blue", phone=True).settled()
    expect(phone.advice).to_contain_text("Not sent yet: 7 of 11 points.")
    expect(phone.page.locator(".pins")).to_have_attribute("d", DRAWN)
    assert game.match.position.child("blue2").at == (10, 5)
    phone.confirm().expect_at("blue2", (3, 8))
    expect(phone.advice).not_to_contain_text("Not sent yet")


def test_back_drops_a_kept_walk_but_not_after_a_look_at_another_child(visit):
    game = start_game()
    marks.keep_plan(match_id=game.id, player=game.seat("blue").player, turn=2, child="blue2", via=[(3, 8)])
    board = BoardPage.open(visit, game, "blue").settled()
    expect(board.advice).to_contain_text("reach your goal.")
    board.select("blue1")
    board.press("Back")
    expect(board.advice).to_contain_text("Waiting for")
    board.page.reload()
    expect(board.advice).to_contain_text("reach your goal.")
    with board.page.expect_response("**/goal*"):
        board.press("Back")
    assert game.seat("blue").plan is None


def test_a_match_without_aids_shows_none_and_asks_for_none(visit):
    game = hidden_in_bushes()
    Match.objects.filter(pk=game.id).update(aids=False)
    board = BoardPage.open(visit, game, "red").settled()
    board.press(board.page.locator('[data-child="blue1"]'))
    expect(board.advice).to_contain_text("Blue’s Nora: last seen last turn")
    board.plan("red1", (9, 2))
    expect(board.part("look-back")).to_be_hidden()
    expect(board.page.locator(".doubts[d^=M], .whereabouts[d^=M], .route-tag.danger")).to_have_count(0)


def test_long_names_stay_inside_the_draw_offer_the_result_and_the_dice_page(visit, site):
    game = start_game(players=(make_player("M" * 40), make_player())).pass_turns(2)
    board = (
        BoardPage.open(visit, game, "blue", phone=True, viewport={"width": 320, "height": 568}).settled().connected()
    )
    Remote(site, game, "red").post("/draw", answer="offer")
    expect(board.part("draw-offer")).to_be_visible()
    assert board.page.locator(".bulletin, .bulletin *").evaluate_all(CUT_OFF) == []
    Remote(site, game, "blue").act("resign")
    expect(board.part("result")).to_be_visible()
    assert board.page.locator(".result, .result :is(h2, p, a)").evaluate_all(CUT_OFF) == []
    for page in ("dice", "replay"):
        board.page.goto(f"/matches/{game.id}/{page}/")
        assert board.page.evaluate("document.documentElement.scrollWidth") == 320, page


def test_the_tutorial_fits_a_phone_on_its_side(visit):
    page = visit("/tutorial/hunt/", phone=True, viewport={"width": 667, "height": 340}, **STILL)
    board = BoardPage(page, touch=True).settled(1)
    assert page.locator("main :is(a, button)").evaluate_all(CUT_OFF) == []
    board.move("red1", (6, 11))
    expect(page.get_by_role("link", name="Next: Bring it home")).to_be_visible()
    assert page.locator("main :is(a, button)").evaluate_all(CUT_OFF) == []
