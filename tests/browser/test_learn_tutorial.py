from playwright.sync_api import expect

from games.learn import lessons as places
from games.learn.lesson_field import FIELD
from tests.browser.board_page import STILL, BoardPage, forgive


def go_on(board, link):
    board.press(board.page.get_by_role("link", name=link))
    expect(board.part("coach")).to_have_attribute("data-state", "doing")
    return board.settled(1)


def test_the_whole_tutorial_by_clicking(visit, axe):
    board = BoardPage(visit("/tutorial/", **STILL)).settled(1)
    coach = board.part("coach-advice")
    expect(board.page.locator(".goal[d^=M]")).to_be_attached()

    board.move("red1", places.MEADOW)
    go_on(board, "Next: Split the throw").move("red1", places.TWO_SPOTS["red1"])
    expect(coach).to_contain_text("Leo")
    board.move("red2", places.TWO_SPOTS["red2"])
    go_on(board, "Next: Hide").move("red1", places.BUSH).end_turn()
    expect(coach).to_contain_text("never saw her")
    go_on(board, "Next: Catch and retreat").move("red1", places.STRAY)
    expect(coach).to_contain_text("must retreat")
    board.retreat((places.STRAY[0] - 1, places.STRAY[1]))
    go_on(board, "Next: Snatch the flag").move("red1", FIELD.homes["blue"])
    go_on(board, "Next: Buy a bonus")
    expect(board.piece("blue1")).to_have_count(0)
    board.buy("eagle_eye").expect_at("blue1", places.AMBUSH)
    go_on(board, "Next: Tag a thief").move("red1", places.RUNAWAY)
    go_on(board, "Next: Hunt a thief").page.keyboard.press("4")
    expect(board.page.locator(".whereabouts[d^=M]")).to_be_attached()
    board.move("red1", places.THICKET[0])
    expect(coach).to_contain_text("struck out")
    board.move("red1", places.THICKET[2])
    go_on(board, "Next: Bring it home").move("red1", places.ZONE_EDGE)

    expect(coach).to_contain_text("You win!")
    expect(board.page.get_by_role("link", name="Play the computer")).to_be_focused()
    expect(board.page.get_by_role("link", name="Play a friend")).to_have_attribute("href", "/matches/new/")
    assert board.page.context.cookies() == []
    axe(board.page)


def test_a_learner_on_a_phone_gets_through_after_going_wrong(visit, axe):
    board = BoardPage(visit("/tutorial/hide/", phone=True, color_scheme="dark", **STILL), touch=True).settled(1)
    field_box = board.board.bounding_box()

    board.end_turn()
    expect(board.part("coach-advice")).to_contain_text("Caught!")
    assert board.board.bounding_box() == field_box
    go_on(board, "Try again").move("red1", places.BUSH).end_turn()

    board.press(board.page.get_by_role("link", name="Next: Catch and retreat"))
    expect(board.part("coach-advice")).to_contain_text("onto Blue’s girl")
    axe(board.settled(1).page)


def test_the_rules_are_illustrated(visit, axe):
    page = visit("/rules/", phone=True)
    expect(page.locator("figure .board-terrain")).to_have_count(page.locator("figure").count())
    expect(page.locator('[data-part="figure-catch"] [data-art="girl-caught"]')).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    axe(page)


def test_a_rate_limit_is_named_until_it_is_over(visit):
    board = BoardPage(visit("/tutorial/", **STILL)).settled(1)
    route = board.part("coach").get_attribute("data-route")
    # As a proxy would refuse, with no words of ours.
    board.page.route(f"**{route}", lambda call: call.fulfill(status=429, headers={"Retry-After": "60"}), times=1)
    board.page.clock.install()
    board.select("red1")
    board.pick(places.MEADOW)
    expect(board.part("warning")).to_contain_text("too much at once")
    board.page.clock.fast_forward(60_000)
    expect(board.part("warning")).to_be_empty()
    board.move("red1", places.MEADOW)
    forgive(board.page, "429")
