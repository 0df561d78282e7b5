"""The ways in that need no account, on a phone."""

import re

from playwright.sync_api import expect

from accounts.models import User
from games.engine import BONUSES, Rules
from games.engine.hexes import distance
from games.engine.reach import reach
from games.matches import reading
from games.matches.starting import challenges
from games.models import Match
from tests.browser.board_games import HOMES, THROWS, strip
from tests.browser.board_page import STILL, BoardPage, forgive
from tests.support.matches import PASSWORD, Game, make_player

COUNT_TAPS = (
    """addEventListener("pointerdown", () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1, true)"""
)
EVERYTHING_ON_THE_PAGE = """() => [
  document.body.innerHTML.replace(/data-csrf="[^"]*"|<div><.div>/g, ""),
  document.title, location.href, JSON.stringify([history.state, window.name, {...localStorage}, {...sessionStorage}]),
].join("\\n")"""


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).locator("visible=true").first.tap()


def match_on(page):
    expect(page.locator('[data-part="table"]')).to_be_attached()
    return Game(page.url.split("/")[-2])


def test_a_first_visit_leads_to_a_move_in_four_taps(visit):
    page = visit(None, phone=True, **STILL)
    page.add_init_script(COUNT_TAPS)
    page.goto("/")
    expect(page.get_by_role("button", name="Rabbit")).to_be_in_viewport(ratio=1)
    tap(page, "Rabbit")
    game, board = match_on(page), BoardPage(page, touch=True)
    # If the computer moves first, its turn plays by itself.
    expect(board.table).to_have_attribute("data-turn", "yours", timeout=60_000)
    expect(board.table).to_have_attribute("data-busy", "")
    seat = game.match.maker
    child = f"{seat.side}1"
    board.select(child)
    ways = reach(reading.engine_view(seat), child)
    spot = next(
        spot
        for spot in map(board.locate, ways)
        if spot["clear"] and spot != board.locate(reading.engine_view(seat).team[0].at)
    )
    page.touchscreen.tap(spot["x"], spot["y"])
    expect(board.advice).to_contain_text("Not sent yet")
    board.confirm()
    assert game.match.actions.filter(side=seat.side, data__type="move").count() == 1
    assert page.evaluate("sessionStorage.taps") == "4" and seat.player.is_guest and not seat.nonce_by_server


def test_a_guest_follows_a_link_signs_up_in_mid_match_and_plays_on(visit, axe):
    host = visit("/matches/new/", phone=True, **STILL)
    host.add_init_script("navigator.share = async (what) => { window.shared = what.url; }")
    host.get_by_label("nickname").fill("Sam")
    tap(host, "Make the challenge")
    expect(host.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    tap(host, "Share…")
    friend = visit(host.evaluate("shared"), phone=True, **STILL)
    friend.get_by_label("nickname").fill("Wren")
    tap(friend, "Play as a guest")
    game = match_on(friend)
    match_on(host)
    game.restage(field=strip(), throws=THROWS)
    red, blue = (BoardPage(host if game.seat(side).is_maker else friend, touch=True) for side in ("red", "blue"))
    for board in (red, blue):
        board.page.reload()
    red.settled().move("red1", (8, 1))
    expect(blue.part("opponent")).to_contain_text("(guest)")
    expect(red.page.get_by_role("link", name="Sign up").locator("visible=true")).to_have_count(0)

    red.open_tab("more")
    tap(red.page, "Sign up", "link")
    red.page.get_by_label("An adult").check()
    red.page.get_by_label("Name", exact=True).fill("midmatch")
    red.page.get_by_label("Password").fill(PASSWORD)
    red.page.get_by_label("Yes, bring those matches along").check()
    tap(red.page, "Sign up")
    expect(red.page.get_by_role("textbox", name="Recovery code")).to_have_value(re.compile(r"(\w{4}-){3}\w{4}"))
    # A request that the old page sent while he signed up still had the guest's cookie.
    forgive(red.page, "401")
    axe(red.page)
    tap(red.page, "I have written it down", "link")
    red.settled().expect_at("red1", (8, 1))
    red.move("red1", (9, 0)).end_turn()
    expect(blue.part("opponent")).to_contain_text("midmatch")
    assert game.match.to_move == "blue" and game.seat("red").player == User.objects.named("midmatch")

    game.resign("red")
    expect(blue.part("result")).to_contain_text("Sign up or log in to keep your matches")


def test_two_at_one_device_play_to_the_end_and_no_curtain_holds_a_secret(visit, axe):
    page = visit("/", phone=True, **STILL)
    tap(page, "Two on one device", "link")
    tap(page, "Play")
    # Red hides a child in the bush, and then lets blue fetch the flag.
    # No bonus can be bought, so a move that spends all its points ends the turn.
    rules = Rules(costs=dict.fromkeys(BONUSES, 50))
    game = match_on(page).restage(field=strip(bushes=[(9, 0)]), throws=THROWS, rules=rules)
    board, address, curtains = BoardPage(page, touch=True), page.url, []

    def curtain_for(side):
        expect(page.get_by_role("heading", name=f"{side.title()}’s turn")).to_be_visible()
        page.wait_for_load_state()
        shown = page.evaluate(EVERYTHING_ON_THE_PAGE)
        assert page.locator("[data-piece], .board-world, dialog:not(.notices)").count() == 0
        for part in ("log", "announcer", "cursor-words", "seen", "headline", "team"):
            assert board.part(part).inner_html() == "", part
        assert not re.search(r"(red|blue)[123]|\[\d+, ?\d+\]|stf-", shown)
        curtains.append(side)
        return shown

    def lift(side):
        shown = curtain_for(side)
        page.reload()
        assert curtain_for(side) == shown
        tap(page, "Lift the curtain")
        expect(board.table).to_be_visible()
        board.settled(game.match.version_of(side))
        in_view = {child["id"] for child in game.view(side)["children"] if child["at"]}
        drawn = page.locator("[data-piece]").evaluate_all("all => all.map((piece) => piece.dataset.piece)")
        assert {name for name in drawn if re.fullmatch(r"(red|blue)\d", name)} == in_view
        return board

    page.reload()
    axe(page)
    lift("red").move("red1", (9, 0))
    page.goto("/rules/")
    page.go_back()
    lift("red").press(board.part("end-turn"))
    board.answer("End turn")

    lift("blue")
    expect(board.piece("red1")).to_have_count(0)
    expect(board.part("log")).to_contain_text("Red’s Mina")
    board.move("blue1", HOMES["red"], (2, 2), halt=False)
    expect(board.advice).to_contain_text("Your turn is over")
    tap(page, "Pass the device")
    for _ in range(12):
        side = game.match.to_move
        lift(side)
        if side == "red":
            expect(board.part("news")).to_contain_text("Your flag is stolen")
        else:
            view = reading.engine_view(game.seat("blue"))
            open_ground = set(reach(view, "blue1")) - {enemy.at for enemy in view.enemies}
            board.move("blue1", min(open_ground, key=lambda at: distance(at, HOMES["blue"])), halt=False)
        if game.match.status == "finished":
            break
        if game.match.to_move != side:
            tap(page, "Pass the device")
        else:
            board.press(board.part("end-turn"))
            if page.get_by_role("dialog").count():
                board.answer("End turn")
        expect(page.get_by_role("button", name="Lift the curtain")).to_be_visible()

    expect(board.part("result")).to_contain_text("Blue wins")
    assert (game.match.winner, game.match.reason, page.url) == ("blue", "flag", address)
    assert curtains.count("blue") >= 4 and curtains.count("red") >= 4
    tap(page, "Replay", "link")
    expect(page.get_by_role("heading", name=re.compile("Red against Blue"))).to_be_attached()


def test_quick_pairing_meets_a_stranger_with_banks_and_set_phrases(visit):
    for stale in Match.objects.filter(listed=True):
        challenges.decline(match_id=stale.pk, player=stale.maker.player)
    watcher = visit(None, make_player(), phone=True, **STILL)
    # With no timers, only the socket can bring the news.
    watcher.add_init_script("if (location.pathname === '/lobby/') window.setInterval = () => 0")
    watcher.goto("/lobby/")
    guest = visit("/lobby/", phone=True, **STILL)
    tap(guest, re.compile(r"10\smin \+ 10\ss"))
    tap(guest, "Rabbit")
    match_on(guest)
    expect(watcher.get_by_role("link", name=re.compile(r"A guest.*10\smin"))).to_be_visible()
    tap(watcher, re.compile(r"10\smin \+ 10\ss"))
    game = match_on(watcher)
    tap(guest, "Go to the board", "link")
    expect(guest).to_have_url(f"/matches/{game.id}/")

    boards = [BoardPage(page, touch=True).settled() for page in (guest, watcher)]
    expect(boards[0].page.locator(".clock.runs")).to_have_text(re.compile(r"9:\d\d"))
    expect(boards[0].page.locator(".clock:not(.runs)")).to_have_text("10:00")
    for board in boards:
        board.open_tab("chat")
        expect(board.part("chat-text")).to_be_hidden()
    tap(guest, "Good luck!")
    expect(boards[1].part("chat")).to_contain_text("Good luck!")
