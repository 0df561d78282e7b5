"""A slow match on a phone, from a friend's link to its end, by following the mails."""

import re
from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.engine.goals import FLAG, Goal, stretch
from games.matches import orders, reading
from games.models import Mail
from games.notices import preferences
from tests.browser.board_games import Remote, start_game
from tests.browser.board_page import STILL, BoardPage, set_hidden
from tests.browser.test_play_at_once import match_on, tap
from tests.support.matches import Game, make_player
from tests.support.servers import wait_for
from tests.support.smtp import Received


class MailApp:
    """A player's mailbox, and its own browser, in which he is not logged in at first."""

    def __init__(self, site, visit, player):
        self.folder, self.player, self.read, self.taps = site.folder / "data/mail", player, set(), 0
        self.page = visit(None, phone=True, **STILL)
        self.page.expose_function("countTap", self._count_tap)
        self.page.add_init_script(
            'location.pathname.startsWith("/matches/") && addEventListener("pointerdown", () => countTap(), true)'
        )

    def _count_tap(self):
        self.taps += 1

    def next_mail(self):
        def find():
            # Spares the test the delays.
            rows, earlier = Mail.objects.filter(player=self.player, lease=None), timedelta(minutes=3)
            rows.update(**{name: F(name) - earlier for name in ("created_at", "due_at", "finished_at")})
            for path in sorted(set(self.folder.glob("*.eml")) - self.read):
                if f"To: {self.player.email}".encode() in (raw := path.read_bytes()):
                    self.read.add(path)
                    return Received(raw)
            return None

        return wait_for(find, "a mail")

    def follow(self, mail):
        self.page.goto(re.search(r"Take your turn: (\S+)", mail.text)[1])
        if "/accounts/login/" in self.page.url:
            tap(self.page, "Mail me a code instead", "link")
            self.page.get_by_label("Name or email").fill(self.player.username)
            tap(self.page, "Mail me a code")
            self.page.get_by_label("Code").fill(re.search(r"\b[A-Z2-9]{4}-[A-Z2-9]{4}\b", self.next_mail().text)[0])
            tap(self.page, "Log in")
        board = BoardPage(self.page, touch=True)
        expect(board.table).to_have_attribute("data-turn", "yours")
        # A playback is watched, or skipped without a tap being counted.
        return board.settled()


def from_a_link(visit):
    """Ada invites Ben with the form's defaults. She plays red, and her first turn is mailed."""
    ada, ben = make_player(), make_player()
    preferences.choose(player=ada, switches={"mail.accepted": False})
    host = visit("/matches/new/", ada, phone=True, **STILL)
    expect(host.get_by_role("radio", name="No clock")).to_be_checked()
    tap(host, "Make the challenge")
    link = host.locator("input[readonly]").input_value()
    host.close()
    seats = Game(link.split("/")[-2]).match.seats
    if seats.get(player=ada).side == "blue":
        for old, new in (("red", "none"), ("blue", "red"), ("none", "blue")):
            seats.filter(side=old).update(side=new)
    friend = visit(link, ben, phone=True, **STILL)
    tap(friend, re.compile("Accept"))
    game = match_on(friend).restage()
    friend.close()
    assert not game.match.clock
    return game


def with_goal_and_orders(board, game):
    turn = game.match.turn
    if not game.view("red")["goal"]:
        board.select("red1")
        board.press(board.page.locator('[data-arrow="flag-blue"]'))
    is_safe = game.view("red")["orders"]["stopped_in_turn"] != turn
    while game.match.turn == turn and not game.match.result:
        version = board.settled(game.match.red_version).version
        expect(board.advice).to_contain_text(re.compile("Not sent yet|stopped:"))
        runs_on = board.part("confirm").inner_text() == "Run on"
        give_orders(board) if is_safe else confirm(board)
        board.settled(version + 1)
        if is_safe:
            break
        if runs_on and not any(event["type"] in ("seen", "snatch") for event in game.events("red", version)):
            expect(board.table).not_to_have_attribute("data-turn", "yours")
        elif game.match.turn == turn and not game.view("red")["children"][0]["can_move"] and not game.match.result:
            board.end_turn()
    if not is_safe and not game.match.result:
        give_orders(board)
        expect(board.advice).to_contain_text("Your orders will play your next turn.")


def confirm(board):
    """A click, because two taps as quick as a test's would count as one double tap."""
    version = board.version
    board.part("confirm").click()
    board.settled(version + 1)


def give_orders(board):
    board.press("Run on without me")
    board.answer("Give orders")


def by_hand(board, game):
    turn = game.match.turn
    while (match := game.match).turn == turn and not match.result:
        if path := stretch(reading.engine_view(match.mover), Goal("red1", FLAG)).path:
            if not board.page.locator('[data-child="red1"][aria-pressed="true"]').count():
                board.select("red1")
            if "stopped:" not in board.advice.inner_text():
                board.pick(path[-1])
                expect(board.advice).to_contain_text("Not sent yet")
            confirm(board)
        else:
            board.end_turn()


def play_out(site, visit, take_turn):
    """Ben only ends his turns. Returns Ada's mails, and her taps on the board."""
    game = from_a_link(visit)
    app, ben, mails = MailApp(site, visit, game.seat("red").player), Remote(site, game, "blue"), []
    while not game.match.result:
        mails.append(app.next_mail())
        take_turn(app.follow(mails[-1]), game)
        app.page.goto("about:blank")
        while wait_for(lambda: not (match := game.match).orders_due and match, "the orders").to_move == "blue":
            ben.act("end_turn")
    assert game.view("red")["result"] == {"winner": "red", "reason": "flag"}
    assert "you won" in app.next_mail().subject
    return mails, app.taps, game


def test_far_taps_and_orders_save_sittings_and_taps(site, visit):
    mails, taps, game = play_out(site, visit, with_goal_and_orders)
    plain_mails, plain_taps, plain = play_out(site, visit, by_hand)
    print(f"{game.match.turn} turns: {len(mails)} sittings, {taps} taps. By hand: {len(plain_mails)} and {plain_taps}.")
    assert game.match.turn == plain.match.turn == 2 * len(plain_mails) - 1
    assert len(mails) <= len(plain_mails) / 2 and taps < plain_taps
    assert "Your orders stopped" in mails[1].text and "your orders moved" in mails[1].text


def test_two_children_get_orders_which_take_two_presses_and_can_be_dropped(site, visit, axe):
    game = Game.start(make_player(), make_player()).pass_turns(1)
    board = BoardPage.open(visit, game, "red", phone=True).settled().connected()
    board.select("red1")
    board.press(board.page.locator('[data-arrow="flag-blue"]'))
    board.part("orders").dblclick()
    expect(board.page.get_by_role("dialog")).to_contain_text("Mina: to the flag, and then home.")
    assert not game.view("red")["orders"]["goals"]
    board.answer("Add a second child")
    board.select("red2")
    board.pick((5, 8))
    board.press("Run on without me")
    board.page.get_by_label("At any sight of an enemy").check()
    axe(board.page)
    board.answer("Give orders")
    expect(board.part("orders")).to_have_text("Change or drop my orders")
    given = game.view("red")["orders"]
    assert (given["goals"], given["stop"]) == (
        [{"child": "red1", "to": "flag"}, {"child": "red2", "to": [5, 8]}],
        "sighting",
    )

    board.press("Back")
    expect(board.advice).to_contain_text("Your orders will play your next turn.")

    laptop = BoardPage.open(visit, game, "red").settled().connected()
    assert game.view("red")["goal"]
    laptop.press("Change or drop my orders")
    laptop.answer("Drop the orders")
    expect(board.advice).not_to_contain_text("Your orders will play")
    assert game.view("red")["orders"]["stopped"] == "dropped"


def test_orders_that_stop_in_the_middle_of_a_walk_can_be_given_again(visit):
    game = Game.start(make_player(), make_player()).place(blue1=(16, 5))
    orders.give(match_id=game.id, player=game.seat("red").player, goals=[Goal("red1", FLAG)], stop="sighting")
    while not game.view("red")["orders"]["stopped"]:
        game.end_turn()
        wait_for(lambda: not game.match.orders_due, "the orders")
    assert "halted" in [event["type"] for event in game.events("red")]
    board = BoardPage.open(visit, game, "red", phone=True).settled()
    expect(board.part("orders")).to_have_text("Run on without me")
    expect(board.part("orders")).to_be_visible()


def test_each_sees_that_the_other_is_there_until_one_turns_it_off_and_can_nudge(site, visit):
    game = start_game(clock=None)
    red, blue = (BoardPage.open(visit, game, side).settled().connected() for side in ("red", "blue"))
    for board in (red, blue):
        expect(board.part("here")).to_be_visible()
    for is_hidden in (True, False):
        set_hidden(blue.page, is_hidden)
        expect(red.part("here")).to_have_count(0 if is_hidden else 1)
    blue.open_tab("more")
    blue.press("Nudge")
    expect(red.part("announcements")).to_contain_text("sent you a nudge")
    expect(blue.part("nudge")).to_be_hidden()
    blue.part("show-presence").uncheck()
    for board in (red, blue):
        expect(board.part("here")).to_have_count(0)
