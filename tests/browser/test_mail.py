"""From a real mail to the site: the turn mail's button, and its links to the preferences and to unsubscribe."""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.models import Mail
from games.notices import preferences
from tests.browser.board_page import STILL, BoardPage
from tests.support.matches import PASSWORD, Game, make_player
from tests.support.servers import wait_for
from tests.support.smtp import Received


@pytest.fixture
def mailed(site):
    """A match in which it is blue's turn, and the mail that the running site has sent about it."""
    red, blue = make_player(), make_player()
    preferences.choose(player=blue, switches={"mail.challenged": False})
    game = Game.start(red, blue)
    game.end_turn()
    # Spares the test the delay.
    earlier = {name: F(name) - timedelta(minutes=3) for name in ("created_at", "due_at")}
    wait_for(lambda: Mail.objects.filter(player=blue, kind="turn").update(**earlier), "the queued mail")

    def find():
        kept = (path.read_bytes() for path in (site.folder / "data/mail").glob("*.eml"))
        return next((Received(raw) for raw in kept if f"To: {blue.email}".encode() in raw), None)

    return game, wait_for(find, "the turn mail")


def open_mail(visit, mail, **options):
    page = visit(None, **options)
    # Only a mail reader can show a cid: picture.
    page.set_content(mail.html.replace('src="cid:', 'data-src="cid:'))
    return page


def test_the_link_in_a_turn_mail_leads_through_the_login_to_my_turn(visit, mailed):
    game, mail = mailed
    assert mail.subject == f"Your turn against {game.seat('red').name}"
    page = open_mail(visit, mail, **STILL)
    page.get_by_role("link", name="Take your turn").click()
    page.locator("[name=login]").fill(game.seat("blue").name)
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()

    page.wait_for_url(f"**/matches/{game.id}/")
    board = BoardPage(page).settled()
    board.move("blue1", (14, 29)).end_turn()
    view = game.view("blue")
    assert (view["turn"], view["children"][0]["at"]) == (3, [14, 29])


def test_i_unsubscribe_logged_out_and_then_choose_a_digest(visit, axe, mailed):
    game, mail = mailed
    player = game.seat("blue").player
    page = open_mail(visit, mail, phone=True)
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="unsubscribe").click()
    page.get_by_role("button", name="Unsubscribe").click()
    expect(page.get_by_role("heading", name="You are unsubscribed")).to_be_visible()

    page = visit("/account/mail/", player, phone=True)
    by_mail, turn = page.get_by_role("group", name="By mail"), page.get_by_label("Mail: It is my turn")
    expect(by_mail.get_by_label("Nothing")).to_be_checked()
    expect(by_mail.get_by_text("My own choice")).to_be_hidden()
    expect(turn).to_be_hidden()
    page.get_by_text("Choose one by one").click()
    expect(turn).not_to_be_checked()
    axe(page)
    by_mail.get_by_label("Only when I am needed").check()
    expect(turn).to_be_checked()
    page.get_by_label("Mail: Time is running out").uncheck()
    expect(by_mail.get_by_role("radio", name="My own choice")).to_be_checked()
    page.get_by_label("Daily digest").check()
    page.get_by_label("Send the digest at").select_option("19:00")
    page.get_by_label("Mail: A match is over").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    saved = preferences.preferences_of(player)
    assert (saved.turns, saved.digest_hour) == ("digest", 19)
    assert [saved.switches[f"mail.{topic}"] for topic in ("turn", "match_over", "reminder")] == [True, True, False]
