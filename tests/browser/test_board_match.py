"""Whole turns and a whole match, by mouse and by touch."""

import re

from playwright.sync_api import expect

from tests.browser.board_games import HOMES, THROWS, start_game, strip
from tests.browser.board_page import STILL, BoardPage
from tests.browser.test_site_flows import sign_up
from tests.support.matches import Game
from tests.support.servers import wait_for


def place_of(game, child):
    return game.match.load_state().child(child).at


def test_two_people_sign_up_and_click_their_way_to_a_flag_win(visit, axe):
    pages = {name: visit("/accounts/signup/", **STILL) for name in ("juniper", "barnaby")}
    for name, page in pages.items():
        sign_up(page, name)
        expect(page.get_by_text("No turn mail can come")).to_be_visible()
    host, invitee = pages.values()
    host.goto("/matches/new/")
    host.get_by_role("button", name="Make the challenge").click()
    expect(host.get_by_role("button", name="Copy")).to_be_visible()
    invitee.goto(host.url)
    invitee.get_by_role("button", name="Accept", exact=True).click()
    for page in pages.values():
        expect(BoardPage(page).table).to_be_visible()
    game = Game(host.url.split("/")[-2]).restage(field=strip(), throws=THROWS)
    red, blue = (BoardPage(pages[game.seat(side).player.username]) for side in ("red", "blue"))
    for board in (red, blue):
        board.page.reload()

    def turn_of(board, side):
        return board.settled(game.match.version_of(side))

    turn_of(red, "red").move("red2", (10, 5))
    expect(red.advice).to_contain_text("Now retreat")
    expect(red.part("end-turn")).to_be_disabled()
    red.retreat((9, 5)).buy("rapid_runner")
    expect(blue.part("news")).to_contain_text("Red’s Rapid Runner: 1 turn")
    expect(blue.piece("blue2")).to_have_attribute("data-art", re.compile("-caught"))
    red.end_turn()

    turn_of(blue, "blue").move("blue1", HOMES["red"], (2, 2), halt=False).end_turn()
    expect(turn_of(red, "red").part("news")).to_contain_text("Your flag is stolen")
    expect(red.piece("flag-red")).to_have_count(0)
    expect(red.part("points")).to_have_text("9")
    red.move("red1", HOMES["blue"], halt=False).end_turn()
    expect(red.piece("red1")).to_have_attribute("data-art", re.compile("-carrying"))

    turn_of(blue, "blue").move("blue1", (8, 2), halt=False).end_turn()
    turn_of(red, "red").move("red3", (8, 2)).move("red1", (14, 2), halt=False).end_turn()
    red.expect_at("flag-red", HOMES["red"])
    expect(turn_of(blue, "blue").part("team")).to_contain_text("out until a double or Rescue")
    blue.end_turn()
    turn_of(red, "red").move("red1", (6, 3), halt=False)

    expect(red.part("result")).to_contain_text("You win!")
    expect(turn_of(blue, "blue").part("result")).to_contain_text("brought the flag home")
    assert game.view("red")["result"] == {"winner": "red", "reason": "flag"}
    expect(blue.page.get_by_role("link", name="Replay")).to_have_attribute("href", f"/matches/{game.id}/replay/")
    axe(red.page)

    red.press("Rematch")
    blue.press("Join the rematch")
    expect(blue.page).to_have_title(re.compile("Your turn"))
    assert Game(game.view("red")["rematch"]).seat("red").player == game.seat("blue").player


def test_on_a_phone_no_tap_on_the_field_commits_and_confirm_stays_put(visit, axe):
    game = start_game(trees=[(8, 4)], bushes=[(7, 5)])
    board = BoardPage.open(visit, game, "red", phone=True, color_scheme="dark").settled()
    confirm = board.part("confirm").bounding_box()

    board.pick((8, 2))
    board.pick((8, 4))
    expect(board.advice).to_contain_text("A tree is in the way.")
    for _ in range(2):
        board.pick((7, 5))
        expect(board.advice).to_contain_text("Not sent yet: 3 of 12 points")
    assert game.match.action_count == 1
    assert board.part("confirm").bounding_box() == confirm
    axe(board.page)
    board.confirm()
    assert place_of(game, "red1") == (7, 5)
    expect(board.piece("red1")).to_have_attribute("data-art", re.compile("-hiding"))

    board.press(board.page.locator('[data-bonus="rescue"]'))
    expect(board.page.get_by_role("dialog")).to_contain_text("costs 3 command points, and you have 1")
    axe(board.page)
    board.answer("Close")

    touch = board.page.context.new_cdp_session(board.page)

    def slide(*frames):
        for number, fingers in enumerate([*frames, []]):
            kind = "touchStart" if number == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    before = board.locate((7, 5))
    slide(*([(150 - gap, 300), (190 + gap, 300)] for gap in (0, 15, 30, 40)))
    pinched = board.locate((7, 5))
    assert pinched["width"] > 1.8 * before["width"]
    slide([(200, 300)], [(170, 300)], [(120, 300)])
    assert round(board.locate((7, 5))["x"] - pinched["x"]) in range(-83, -77)

    board.press("Fit the field")
    wait_for(lambda: all(0 < board.locate(at)["x"] < 360 for at in [(0, 0), (16, 9)]), "the field to fit", seconds=20)
    bar = board.part("bonuses").bounding_box()
    assert 725 < bar["y"] + bar["height"] <= 740
    assert board.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_plan_takes_a_goal_and_waypoints_and_can_be_taken_back(visit):
    game = start_game(fences=[(7, 4)], throws=[(4, 3)])
    board = BoardPage.open(visit, game, "red").settled()
    shade = board.page.locator(".shade")
    own_view = shade.get_attribute("d")

    board.select("red2")
    board.pick((16, 3))
    expect(board.advice).to_contain_text("7 points now, and 4 more to the goal.")
    expect(board.part("warning")).to_be_empty()
    board.page.mouse.dblclick(*board.reveal((7, 4)))
    expect(board.advice).to_contain_text("3 of 7 points. Enemies get there with 33 of 36 throws")
    expect(shade).not_to_have_attribute("d", own_view)
    board.press("Waypoint")
    board.pick((7, 6))
    expect(board.advice).to_contain_text("5 of 7 points. No second child")
    board.press("Back")
    expect(board.advice).to_contain_text("Waypoint set: 3 of 7 points")

    width = board.locate((7, 4))["width"]
    board.page.mouse.move(*board.reveal((7, 4)))
    board.page.mouse.wheel(0, -200)
    board.page.wait_for_function(
        "(width) => 52 * document.querySelector('.board-terrain').getScreenCTM().a > 1.2 * width", arg=width
    )

    # With the whole throw spent and nothing to buy, the page ends the turn.
    board.pick((3, 8))
    expect(board.advice).to_contain_text("7 of 7 points")
    board.pick((3, 8))
    expect(board.advice).to_contain_text("Waiting for")
    steps = [tuple(event["at"]) for event in game.events("red") if event["type"] == "step"]
    assert (len(steps), steps[1], steps[-1]) == (6, (7, 4), (3, 8))


def test_a_halted_walk_says_why_and_offers_the_rest(visit):
    game = start_game().place(blue3=(19, 0), red3=(4, 6))
    board = BoardPage.open(visit, game, "red").settled()

    board.move("red1", (13, 2))
    assert place_of(game, "red1") == (9, 2)
    expect(board.advice).to_contain_text("stopped: an enemy came into sight. Confirm to go on (4 of 11 points)")
    board.confirm()
    assert place_of(game, "red1") == (13, 2)
