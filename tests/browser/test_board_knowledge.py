"""The board shows all that its player perceived, and nothing else."""

import re

from playwright.sync_api import expect

from games.engine import SIDES, view_for
from games.engine.record import replay_record
from games.engine.wire import view_to_json
from tests.browser.board_games import start_game
from tests.browser.board_page import BoardPage
from tests.support.matches import RECORDS, load_record, make_player

# Notes each hex on which blue1 is drawn, from before the page's own scripts run.
WATCH_BLUE1 = """
window.walked = [];
new MutationObserver(() => {
  const at = document.querySelector('[data-piece="blue1"]')?.dataset.at;
  if (at && at !== walked.at(-1)) walked.push(at);
}).observe(document, {subtree: true, childList: true, attributes: true});
"""
FOLD = """async (moments) => {
  const {advance, sceneAfter} = await import("/static/js/game/scene.js");
  let scene = sceneAfter(moments[0].you, []);
  return moments.map(({events}) => {
    scene = events.reduce(advance, scene);
    return {children: Object.values(scene.children), stolen: scene.stolen};
  });
}"""


def test_a_child_who_only_ran_through_view_is_seen_running_days_later(visit):
    game = start_game(bushes=[(9, 3), (7, 6)])
    game.end_turn()
    game.move("blue1", (9, 3))
    game.end_turn()
    game.end_turn()
    game.move("blue1", (9, 4), (8, 5), (8, 6), (7, 6), halt=False)
    game.end_turn()
    page = visit(None, game.seat("red").player)
    page.add_init_script(WATCH_BLUE1)
    page.goto(f"/matches/{game.id}/")
    board = BoardPage(page)

    expect(board.table).to_have_attribute("data-version", str(game.match.red_version))
    assert page.evaluate("walked.splice(0)") == ["9,4", "8,5", "8,6"]
    expect(board.piece("blue1")).to_have_count(0)
    board.expect_at("last-blue1", (8, 6))
    expect(board.piece("when-blue1")).to_have_text("last turn")
    expect(page.locator(".trail")).to_have_count(1)
    line = board.part("log").get_by_role("button", name=re.compile("ran .* the bushes.* out of sight"))
    line.click()
    expect(page.locator(".pointed")).to_have_attribute("d", re.compile("^M"))

    board.press("Watch their last turn again")
    page.wait_for_function("() => walked.length === 3")
    page.reload()
    board.expect_at("last-blue1", (8, 6))
    assert page.evaluate("walked") == []


def test_the_page_is_the_same_over_a_bush_that_hides_an_enemy(visit):
    players, bush, elsewhere = (make_player(), make_player()), (9, 2), (14, 7)
    board, pictures = BoardPage(visit(None, players[0], reduced_motion="reduce")), []
    for game in [
        start_game(players=players, bushes=[bush, elsewhere]).place(blue1=hiding_place)
        for hiding_place in (bush, elsewhere)
    ]:
        board.page.goto(f"/matches/{game.id}/")
        shade = board.settled().page.locator(".shade")
        own_view = shade.get_attribute("d")

        def picture(game=game):
            return board.part("stage").inner_html().replace(str(game.id), "")

        board.pick(bush)
        expect(board.advice).to_contain_text("Bush")
        described = picture()
        board.select("red1")
        board.page.mouse.move(*board.reveal((9, 1)))
        board.page.mouse.move(*board.reveal(bush))
        expect(board.page.locator(".hint text")).to_have_text("1")
        hovered = picture()
        board.pick(bush)
        expect(shade).not_to_have_attribute("d", own_view)
        pictures.append([described, hovered, picture()])
        # Or the second page would lack the first one's tip.
        board.page.evaluate("localStorage.clear()")
    assert pictures[0] == pictures[1]


def test_the_events_fold_into_the_very_children_that_the_view_has(visit):
    page = BoardPage.open(visit, start_game(), "red").page

    def summary(known):
        facts = ("at", "state", "carrying", "recovers_on")
        return {child["id"]: [child.get(fact) for fact in facts] for child in known["children"]}, known["stolen"]

    for path in sorted(RECORDS.glob("*.json")):
        changes = [change for _, change in replay_record(load_record(path.stem))]
        for side in SIDES:
            scenes = page.evaluate(FOLD, [{"you": side, "events": change.events[side]} for change in changes])
            views = [view_to_json(view_for(change.state, side)) for change in changes]
            assert list(map(summary, scenes)) == list(map(summary, views)), f"{path.stem} as {side}"
