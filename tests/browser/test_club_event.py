"""A small club's afternoon, from the pasted list to the podium."""

import re

from playwright.sync_api import expect

from games.models import Pairing
from tests.browser.board_games import THROWS, strip
from tests.browser.board_page import STILL, BoardPage
from tests.support.matches import Game, make_player

PASTED = "Name\n1. Mia Park\n\n2. Mia Lee\n3. Tom Jones\n"


def press(page, name):
    main = page.get_by_role("main")
    main.get_by_role("button", name=name, exact=True).or_(main.get_by_role("link", name=name, exact=True)).first.click()


def print_cards(leader, axe):
    leader.get_by_label("The club’s name").fill("Tuesday club")
    press(leader, "Start a club")
    press(leader, "Add children")
    leader.get_by_label("The children’s names").fill(PASTED)
    press(leader, "Read the list")
    axe(leader)
    press(leader, "Mia")
    expect(leader.get_by_label("2. Mia Lee")).to_have_value("Mia L")
    axe(leader)
    press(leader, "Make the accounts and their cards")
    cards = leader.locator(".login-cards li")
    expect(cards).to_have_count(3)
    axe(leader)
    return dict(zip(cards.locator("h2").all_inner_texts(), cards.locator(".code").all_inner_texts(), strict=True))


def game_of(leader, number):
    expect(leader.locator(".tournament-stage")).to_contain_text(f"Round {number} of 3")
    tournament = re.search(r"tournaments/(\w+)", leader.url)[1]
    return Game(Pairing.objects.get(tournament=tournament, round=number, match__isnull=False).match_id)


def test_a_club_event_from_the_pasted_list_to_the_podium(visit, axe):
    leader = visit("/clubs/", make_player(), **STILL)
    codes = print_cards(leader, axe)
    press(leader, "Back to the club")
    press(leader, "New tournament")
    leader.get_by_label("The tournament’s name").fill("Acorn cup")
    for choice in ("Round robin", "No clock"):
        leader.get_by_label(choice).check()
    for button in ("Make the tournament", "Choose the entrants", "Tick everyone", "Save", "Start round 1"):
        press(leader, button)
    game = game_of(leader, 1).restage(field=strip(), throws=THROWS)
    tournament, red, blue = leader.url, game.seat("red").name, game.seat("blue").name
    room = leader.context.new_page()
    room.goto(f"{tournament}room/")
    expect(room.locator(".room-board")).to_contain_text(red)

    # The first match is played on the leader's laptop.
    press(leader, "Play on one device")
    for name in (red, blue):
        leader.get_by_label(f"The code on {name}’s card").fill(codes[name].lower())
    press(leader, "Play")
    press(leader, "Lift the curtain")
    board = BoardPage(leader).settled().connected()
    board.move("red1", (17, 2), (16, 2), halt=False)
    expect(room.locator(".room-board")).to_contain_text(f"{red} has snatched the flag!")
    axe(room)
    game.pass_turns(2).resign("blue")
    expect(room.locator('[data-part="players"]')).to_have_text(f"{red} against {blue}")
    expect(room.locator('[data-piece="blue1"]')).to_be_attached()

    # In the second, a child logs in on a phone, and resigns.
    leader.goto(tournament)
    press(leader, "Start round 2")
    loser = game_of(leader, 2).seat("blue").name
    phone = visit(f"/card/#{codes[loser]}", phone=True, **STILL)
    press(phone, "Log in")
    phone.get_by_role("link", name="Acorn cup").click()
    phone.get_by_role("link", name="Play against").click()
    on_phone = BoardPage(phone, touch=True).settled()
    on_phone.open_tab("more")
    on_phone.press("Resign")
    on_phone.answer("Resign")
    on_phone.part("result").get_by_role("link", name="Tournament").click()

    # The leader sets the result of the third.
    press(leader, "Start round 3")
    game_of(leader, 3)
    press(leader, "Set the result")
    press(leader, "A draw")
    for page in (leader, phone, room):
        expect(page.get_by_role("list", name="Podium").locator("strong")).to_have_count(3)
    axe(phone)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
