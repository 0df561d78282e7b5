import email
import email.policy
import re

from playwright.sync_api import expect

from games.models import Match
from tests.support.matches import PASSWORD, Game, make_challenge, make_player
from tests.support.servers import wait_for

DAY = 86400
STILL = {"reduced_motion": "reduce"}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign_up(page, name):
    page.get_by_label("An adult").check()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
    page.get_by_role("link", name="I have written it down").click()


def expect_board(page):
    expect(page.locator(".board:not(.still)")).to_be_visible()


def confirmation_link(site, address):
    for path in (site.folder / "data/mail").glob("*.eml"):
        message = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        if message["To"] == address:
            return re.search(r"http\S+/confirm-email/\S+", message.get_body("plain").get_content())[0]
    return None


def test_a_friend_signs_up_through_an_invitation_and_the_waiting_page_moves_on(visit, site):
    host = visit("/matches/new/", make_player(), permissions=["clipboard-read", "clipboard-write"])
    host.get_by_label("Small").check()
    host.get_by_role("button", name="Make the challenge").dblclick()
    expect(host.get_by_text("works only on this machine")).to_be_visible()
    press(host, "Copy")
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    link = host.evaluate("navigator.clipboard.readText()")

    friend = visit(link, phone=True, timezone_id="Europe/Lisbon")
    friend.get_by_role("link", name="Sign up to accept").click()
    sign_up(friend, "invited")
    expect(friend.get_by_text("No turn mail can come")).to_be_visible()
    friend.goto(wait_for(lambda: confirmation_link(site, "invited@example.org"), "the confirmation mail"))
    press(friend, "Confirm")
    expect(friend).to_have_url(link)
    expect(friend.get_by_text("No turn mail can come")).to_be_hidden()
    expect(friend.get_by_text("SHA-256")).to_be_hidden()
    expect(friend.locator("#commitment")).to_be_hidden()
    friend.get_by_text("How the dice are kept fair").click()
    commitment = friend.locator("#commitment").inner_text()
    press(friend, "Accept")
    expect_board(friend)
    expect_board(host)

    match = Match.objects.get(commitment=commitment)
    assert (match.size, match.maker.player.seats.count()) == ("small", 1)
    assert [seat.nonce_by_server for seat in match.sides.values()] == [False, False]
    assert match.invitee.player.time_zone == "Europe/Lisbon"


def test_one_click_on_the_front_page_starts_a_match_against_the_computer(visit):
    page = visit("/", **STILL)
    press(page, "Puppy")
    expect_board(page)
    guest = Game(page.url.split("/")[-2]).match.maker.player
    page.goto("/matches/")
    press(page, "Wolf")
    expect_board(page)
    seats = guest.seats.order_by("pk")
    assert [(seat.opponent.computer, seat.nonce_by_server) for seat in seats] == [("normal", False), ("hard", False)]


def test_a_challenge_appears_in_the_lobby_and_only_the_first_to_accept_gets_it(visit):
    maker, first = make_player(), make_player()
    pages = [visit("/lobby/", player) for player in (first, make_player())]
    posting = visit("/lobby/", maker)
    posting.get_by_role("link", name="Post a challenge").click()
    posting.get_by_label("Rated").check()
    posting.get_by_label("7 days").check()
    press(posting, "Make the challenge")
    for page in pages:
        page.get_by_role("link", name=re.compile(rf"{maker.username}\b.*7\sdays a turn · rated")).click()
        expect(page.get_by_role("button", name="Accept")).to_be_visible()
    press(pages[0], "Accept")
    expect_board(pages[0])
    press(pages[1], "Accept")
    expect(pages[1].get_by_text("Someone else accepted")).to_be_visible()
    assert maker.seats.get().opponent.player == first


def test_the_list_updates_live_and_next_match_goes_to_the_most_urgent(visit):
    me, slow_rival, quick_rival = make_player(), make_player(), make_player()
    Game.start(me, slow_rival, clock=7 * DAY)
    urgent = Game.start(quick_rival, me, clock=DAY)
    page = visit(None, me)
    # With no timers, only the socket can bring the news.
    page.add_init_script("window.setInterval = () => 0")
    page.goto("/matches/")
    mine = page.get_by_role("region", name="Your turn").get_by_role("link")
    expect(mine).to_have_count(1)
    mine.focus()

    rival = visit("/account/", quick_rival)
    token = rival.locator("[name=csrfmiddlewaretoken]").first.input_value()
    action = {"version": urgent.view("red")["version"], "action": {"type": "end_turn"}}
    assert rival.request.post(f"/api/v1/matches/{urgent.id}/actions", data=action, headers={"X-CSRFToken": token}).ok
    expect(mine).to_contain_text([quick_rival.username, slow_rival.username])
    expect(mine.last).to_be_focused()
    expect(page).to_have_title(re.compile(r"^\(2\) My matches"))
    expect(mine.first.locator("img")).to_have_js_property("naturalWidth", 208)
    page.get_by_role("link", name="Next match").click()
    expect(page).to_have_url(f"/matches/{urgent.id}/")


def test_the_maker_sees_a_challenge_declined(visit):
    maker, invitee = make_player(), make_player()
    url = make_challenge(player=maker, opponent=invitee.username, size="small").get_absolute_url()
    waiting, asked = visit(url, maker), visit(url, invitee)
    press(asked, "Decline")
    expect(asked.get_by_text("Challenge declined")).to_be_visible()
    expect(waiting.get_by_text("This challenge is closed")).to_be_visible()


def test_the_theme_switch_overrides_the_device_and_is_remembered(visit):
    page = visit("/leaderboard/", phone=True, color_scheme="dark")
    switch = page.get_by_role("button", name="Dark theme")
    expect(switch).to_have_attribute("aria-pressed", "true")
    switch.click()
    press(page, "Menu")
    page.get_by_role("link", name="Lobby").click()
    expect(page).to_have_url("/lobby/")
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_the_front_page_plays_its_raid_unless_motion_is_unwanted(visit):
    page = visit("/", **STILL)
    expect(page.get_by_text("Throw two dice")).to_be_visible()
    press(page, "Play")
    expect(page.get_by_text("Throw two dice")).to_be_hidden()
    press(page, "Pause")


def test_a_pasted_invitation_outlasts_the_tutorial_and_a_second_login_tab(visit):
    invitation = make_challenge(player=make_player(), size="small").get_absolute_url()
    page = visit(f"{invitation}).", **STILL)
    page.get_by_role("main").get_by_role("link", name="tutorial").click()
    page.get_by_role("link", name="Leave", exact=True).click()
    page.get_by_role("link", name="Log in to accept").click()
    other_tab, name = page.context.new_page(), make_player().username
    other_tab.goto("/accounts/login/")
    for tab in (other_tab, page):
        tab.get_by_label("Name or email").fill(name)
        tab.get_by_label("Password").fill(PASSWORD)
        press(tab, "Log in")
        expect(tab.get_by_role("link", name="My account")).to_be_visible()
    press(page, "Accept")
    expect_board(page)
