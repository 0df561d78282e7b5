"""What a player typed is kept, and is posted once."""

from playwright.sync_api import expect

from games.matches.beside_play import notes
from games.matches.starting import practice
from games.models import ChatLine, Match, Seat
from tests.browser.board_games import Remote, start_game
from tests.browser.board_page import STILL, BoardPage, forgive
from tests.support.matches import Game
from tests.support.servers import wait_for


def open_notes(board):
    board.settled().open_tab("notes")
    expect(board.part("notes")).to_be_enabled()
    return board


def lose_answer(route):
    route.fetch()
    route.abort()


def write_elsewhere(game, text):
    notes.write_notes(match_id=game.id, player=game.seat("red").player, text=text)


def test_two_open_pages_keep_both_texts_and_say_so(visit):
    game = start_game()
    write_elsewhere(game, "plan")
    first, second = (open_notes(BoardPage.open(visit, game, "red")) for _ in range(2))

    first.part("notes").fill("plan\ngo left")
    wait_for(lambda: game.seat("red").notes == "plan\ngo left", "the first page to save")
    second.part("notes").fill("plan\ngo right")
    expect(second.part("notes-status")).to_contain_text("both texts are kept. Saved.")
    assert game.seat("red").notes == "plan\ngo left\n\n--- From another copy of these notes ---\ngo right"
    first.open_tab("notes")
    expect(first.part("notes")).to_have_value(game.seat("red").notes)
    forgive(second.page, "409")


def test_typing_goes_on_in_its_own_line_after_a_newer_text_has_come(visit):
    game = start_game()
    write_elsewhere(game, "\nold")
    board = open_notes(BoardPage.open(visit, game, "red"))
    write_elsewhere(game, "guard")
    board.part("notes").press("Control+Home")
    board.page.keyboard.type("g")
    expect(board.part("notes-status")).to_contain_text("both texts are kept")
    board.page.keyboard.type("o left")
    expect(board.part("notes")).to_have_value("guard\n\n--- From another copy of these notes ---\ngo left\nold")
    forgive(board.page, "409")


def test_notes_that_could_not_be_saved_follow_a_turn_that_is_taken_back(visit):
    source = start_game()
    source.resign("blue")
    player = source.seat("red").player
    game = Game(practice.try_from(source=source.match, player=player, turn=1).pk)
    game.move("red1", (8, 1))
    write_elsewhere(game, "plan")
    board = open_notes(BoardPage(visit(f"/matches/{game.id}/", player, **STILL)))
    board.page.route(f"**/{game.id}/notes", lambda route: route.abort())
    board.part("notes").fill("plan: go left")
    board.press(board.part("take-back"))
    again = Seat.objects.filter(player=player, match__kind="practice").exclude(match=game.id)
    wait_for(lambda: [seat.notes for seat in again.all()] == ["plan: go left"], "the new match to have the notes")
    forgive(board.page, "ERR_FAILED|404")


def test_a_new_chat_line_keeps_its_start_when_the_last_one_is_answered_late(visit):
    game = start_game()
    board = BoardPage.open(visit, game, "red").settled().connected()
    box, held = board.part("chat-text"), []
    board.open_tab("chat")
    board.page.route("**/chat", lambda route: held.append(route), times=1)
    box.fill("hi")
    board.press("Send")
    box.fill("")
    box.press_sequentially("his flag")
    held[0].continue_()
    expect(board.part("chat").locator("span")).to_have_text(["hi"])
    expect(box).to_have_value("his flag")


def test_a_copy_left_in_the_browser_never_replaces_newer_text(visit):
    game = start_game()
    board = open_notes(BoardPage.open(visit, game, "red"))
    page = board.page
    page.route("**/notes", lose_answer)
    board.part("notes").fill("left")
    expect(board.part("notes-status")).to_contain_text("Not saved yet")
    page.goto("about:blank")
    page.unroute("**/notes")
    write_elsewhere(game, "left, then right")

    page.goto(f"/matches/{game.id}/")
    expect(open_notes(board).part("notes")).to_have_value("left, then right")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('notes'))") == []

    # Release 1.0.0 left bare text.
    page.evaluate("(key) => localStorage.setItem(key, 'an old thought')", f"stf-notes-{game.id}-red")
    page.reload()
    expect(open_notes(board).part("notes-status")).to_contain_text("both texts are kept. Saved.")
    assert game.seat("red").notes.splitlines()[::3] == ["left, then right", "an old thought"]
    forgive(page, "ERR_FAILED")


def test_a_chat_line_survives_a_reload_and_is_posted_once(visit):
    game = start_game()
    # The page must not learn by reading that the line arrived.
    board = BoardPage.open_in_outage(visit, game, "red").settled().connected()
    page, box = board.page, board.part("chat-text")
    board.open_tab("chat")
    box.fill("good luck ")
    page.route("**/chat", lose_answer, times=1)
    board.press("Send")
    expect(board.part("chat-status")).to_contain_text("did not answer")

    page.reload()
    board.settled().open_tab("chat")
    expect(box).to_have_value("good luck ")
    page.route("**/chat", lambda route: route.continue_())
    board.press("Send")
    expect(box).to_have_value("")
    assert game.match.chat.count() == 1

    page.unroute_all()
    page.route("**/chat", lose_answer, times=1)
    box.fill("good luck")
    board.press("Send")
    expect(board.part("chat").locator("span")).to_have_text(["good luck"] * 2)
    expect(box).to_have_value("")
    expect(board.part("chat-status")).to_be_empty()
    forgive(page, "ERR_FAILED")


def test_a_long_chat_opens_at_its_end_and_gives_earlier_lines_on_request(visit, site):
    game = start_game()
    ChatLine.objects.bulk_create(ChatLine(match=game.match, number=n, side="blue", text=n) for n in range(1, 121))
    Match.objects.filter(pk=game.id).update(details_version=120)
    board = BoardPage.open(visit, game, "red").settled().connected()
    lines = board.part("chat").locator("span")
    board.open_tab("chat")
    expect(lines).to_have_text([str(n) for n in range(71, 121)])
    expect(lines.last).to_be_in_viewport()

    board.press("Earlier lines")
    expect(lines).to_have_count(100)
    Remote(site, game, "blue").post("/chat", text="121")
    board.press("Earlier lines")
    expect(lines).to_have_text([str(n) for n in range(1, 122)])
    expect(board.part("earlier-lines")).to_be_hidden()
