"""The match page keeps up with the server, and with the other player."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from games.matches.timing import vacation
from tests.browser.board_games import Remote, start_game
from tests.browser.board_page import STILL, BoardPage, forgive
from tests.support.servers import wait_for

MARKUP = "<b>hello</b> & <img src=x>"


def test_steps_arrive_live_and_the_page_catches_up_after_a_restart(visit, site):
    game = start_game()
    red, blue = Remote(site, game, "red"), BoardPage.open(visit, game, "blue").settled().connected()
    icon = blue.page.locator("#favicon")
    expect(blue.page).to_have_title(re.compile("^Waiting for"))
    red.act("move", child="red1", path=[[9, 2], [9, 3]])
    blue.expect_at("red1", (9, 3))

    site.stop()
    try:
        expect(blue.part("offline")).to_be_visible()
        game.move("red1", (8, 4))
        game.end_turn()
    finally:
        site.start()
    blue.expect_at("red1", (8, 4))
    expect(blue.part("offline")).to_be_hidden()
    expect(blue.page).to_have_title(re.compile("Your turn against"))
    expect(icon).to_have_attribute("href", re.compile("your-turn"))
    blue.settled(game.match.blue_version).move("blue3", (11, 0)).expect_at("blue3", (11, 0))
    forgive(blue.page, "ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket")


def test_a_socket_that_goes_silent_is_replaced_and_its_move_is_made_once(visit):
    game = start_game()
    page = visit(None, game.seat("red").player, **STILL)
    deaf = []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda frame: socket in deaf or socket.send(frame))
        sockets.append(socket)

    sockets = []
    page.route_web_socket("**/ws/**", relay)
    page.clock.install()
    page.goto(f"/matches/{game.id}/")
    board = BoardPage(page).settled().connected()
    board.plan("red1", (9, 2))
    deaf += sockets
    board.press("Confirm")
    wait_for(lambda: page.evaluate("true") and game.match.action_count == 2, "the move to arrive")
    for _ in range(2):
        page.clock.fast_forward(5000)

    board.expect_at("red1", (9, 2))
    wait_for(lambda: page.evaluate("true") and len(sockets) > len(deaf), "a new socket")
    board.connected()
    assert game.match.action_count == 2
    forgive(page, "409")


def test_a_double_click_and_an_old_tab_never_move_twice(visit):
    game = start_game()
    board = BoardPage.open(visit, game, "red").settled()
    # This tab's socket opens and then says nothing, and its heartbeat stands still.
    old = BoardPage(visit(None, game.seat("red").player, **STILL))
    old.page.add_init_script("window.WebSocket = class { static OPEN = 1; close() {} }")
    old.page.clock.install(time=0)
    old.page.clock.pause_at(3600)
    old.page.goto(f"/matches/{game.id}/")
    for tab in (old, board):
        tab.plan("red1", (9, 2))

    board.part("confirm").dblclick()
    board.expect_at("red1", (9, 2))
    old.expect_at("red1", (8, 2))
    old.press("Confirm")
    expect(old.part("warning")).to_contain_text("nothing was done twice")
    old.expect_at("red1", (9, 2))
    assert game.match.action_count == 2
    forgive(old.page, "409")


def test_a_tap_needs_no_server_and_a_preview_that_the_end_of_the_match_overtakes_leaves_no_warning(visit, site):
    game, held, answers = start_game(), [], []
    page = visit(None, game.seat("red").player, **STILL)

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: held.append((server, frame)) if '"plan"' in frame else server.send(frame))
        server.on_message(lambda frame: (socket.send(frame), answers.append(frame)))

    page.route_web_socket("**/ws/matches/**", relay)
    page.goto(f"/matches/{game.id}/")
    board = BoardPage(page).settled().connected()
    board.plan("red1", (9, 2), (9, 4))
    expect(board.part("confirm")).to_be_enabled()
    Remote(site, game, "blue").act("resign")
    expect(board.part("result-title")).to_have_text("You win!")

    for server, frame in held:
        server.send(frame)
    wait_for(lambda: page.evaluate("true") and any('"match_over"' in frame for frame in answers), "the refusal")
    board.open_tab("seen")
    expect(board.part("warning")).to_be_empty()


def test_chat_notes_more_time_and_a_draw(visit, site, axe):
    game = start_game()
    red, blue = Remote(site, game, "red"), BoardPage.open(visit, game, "blue", phone=True).settled().connected()
    page = blue.page

    red.post("/chat", text=MARKUP)
    expect(blue.part("open-panel")).to_have_accessible_name(re.compile("new message"))
    blue.open_tab("chat")
    expect(blue.part("chat").locator("span")).to_have_text([MARKUP])
    expect(blue.part("open-panel")).not_to_have_accessible_name(re.compile("new message"))
    blue.part("chat-text").fill("e for end, 1 for one")
    page.keyboard.press("Enter")
    expect(blue.part("chat").locator("span")).to_have_text([MARKUP, "e for end, 1 for one"])
    expect(blue.part("chat-text")).to_have_value("")
    axe(page)

    blue.open_tab("notes")
    page.route("**/notes", lambda route: route.abort() if route.request.method == "PUT" else route.continue_())
    blue.part("notes").fill(MARKUP)
    expect(blue.part("notes-status")).to_contain_text("Not saved yet")
    page.unroute("**/notes")
    page.reload()
    wait_for(lambda: game.seat("blue").notes == MARKUP, "the notes to be saved after all")
    blue.settled().open_tab("notes")
    expect(blue.part("notes")).to_have_value(MARKUP)
    blue.open_tab("dice")
    expect(blue.part("throws").get_by_role("img")).to_have_accessible_name("6 and 6")

    deadline = game.match.deadline
    expect(blue.part("clock")).to_have_text(re.compile(r"2\sd 23\sh|3\sd 0\sh"))
    blue.open_tab("more")
    expect(blue.part("deadline")).to_have_text(re.compile(r"turn must end by \w{3},? \d+ \w+,? \d\d:\d\d \w+"))
    axe(page)
    blue.press("Give 1 day more")
    expect(blue.part("clock")).to_have_text(re.compile(r"3\sd 23\sh|4\sd 0\sh"))
    assert game.match.deadline >= deadline + timedelta(days=1)

    blue.open_tab("more")
    blue.press("Offer a draw")
    expect(blue.part("draw-offer")).to_contain_text("You offered a draw")
    red.post("/draw", answer="decline")
    expect(blue.part("draw-offer")).to_be_hidden()
    red.post("/draw", answer="offer")
    blue.press("Accept")
    blue.answer("Agree")
    expect(blue.part("result")).to_contain_text("agreed to a draw")
    forgive(page, "ERR_FAILED")


def test_resigning_asks_first_and_a_vacation_is_shown(visit):
    game = start_game()
    vacation.start(player=game.seat("red").player)
    blue = BoardPage.open(visit, game, "blue").settled()
    expect(blue.part("clock")).to_have_text("on vacation")

    blue.open_tab("more")
    blue.press("Resign")
    blue.answer("Keep playing")
    assert game.view("blue")["result"] is None
    blue.press("Resign")
    blue.answer("Resign")
    expect(blue.part("result")).to_contain_text("You resigned.")
