"""A guest on a shared computer, and on a second device."""

import re

import pytest
from django.test import Client

from accounts.models import User
from games.matches.beside_play import notes
from games.matches.starting import challenges
from games.notices.deliveries import receivers
from games.people import complaints
from tests.support.clubs import make_club
from tests.support.matches import Game, make_challenge, make_guest, share_device
from tests.support.pages import browser_of, log_in, sign_up, words_of
from tests.support.routes import NEVER_CALLED

pytestmark = pytest.mark.once


@pytest.fixture
def robin(ben):
    guest = make_guest("Robin")
    guest.game = Game(challenges.accept(match_id=make_challenge(player=ben, size="small").pk, player=guest).pk)
    notes.write_notes(match_id=guest.game.id, player=guest, text="North")
    complaints.report(player=guest, other=ben, text="Rude")
    receivers.add_webhook(player=guest, url=NEVER_CALLED)
    return guest


def name_in(browser):
    return browser.get("/api/v1/me").json().get("name")


def code_of(guest):
    return re.search(r'value="((?:\w{4}-){4}\w{4})"', browser_of(guest).get("/account/").text)[1]


@pytest.mark.parametrize("page", ["login", "signup", "recover", "guest"])
def test_each_way_in_asks_about_the_guest_with_no_answer_chosen(robin, page):
    asked = browser_of(robin).get(f"/accounts/{page}/")
    assert "This browser has played as Robin (guest) . Was that you?" in words_of(asked)
    assert not re.search('name="guest"[^>]*checked', asked.text)
    assert "Was that you" not in Client().get(f"/accounts/{page}/").text


@pytest.mark.parametrize("answer", [{}, {"guest": "no"}, {"guest": 10**6}])
@pytest.mark.parametrize("way_in", ["login", "sign-up", "card"])
def test_someone_else_takes_nothing_and_the_guest_goes_on_afterwards(robin, ada, way_in, answer):
    browser = browser_of(robin)
    match way_in:
        case "login":
            log_in(browser, "ada", **answer)
        case "sign-up":
            sign_up(browser, **answer)
        case "card":
            browser.post("/card/", {"code": make_club("Mia")[1][0].code, **answer})
    other = User.objects.get(pk=browser.session["_auth_user_id"])
    assert other != robin and not (other.seats.exists() or other.reports_made.exists() or other.receivers.exists())
    browser.post("/accounts/logout/")
    assert "Go on as Robin (guest)" in words_of(browser.get("/accounts/guest/"))
    browser.post("/accounts/guest/", {"earlier": robin.pk})
    assert browser.get(f"/api/v1/matches/{robin.game.id}/notes").json()["text"] == "North"


def test_signing_up_as_the_guest_turns_his_webhooks_off_and_ends_his_code(robin):
    code, browser, phone = code_of(robin), browser_of(robin), browser_of(robin)
    sign_up(browser, guest=robin.pk)
    assert [hook["on"] for hook in browser.get("/api/v1/webhooks").json()["items"]] == [False]
    assert "No guest has that code" in words_of(Client().post("/accounts/guest/", {"code": code}))
    assert (name_in(browser), name_in(phone)) == ("zoë", None)


@pytest.mark.parametrize("typed", [str, lambda code: f" {code.lower().replace('-', ' ')}\n", "http://x/#{}".format])
def test_his_code_opens_his_matches_in_another_browser_and_the_first_stays_open(robin, typed):
    laptop, phone, link = browser_of(robin), Client(), f"/matches/{robin.game.id}/"
    login_page = phone.get(link, follow=True)
    assert "This match has begun" in words_of(login_page)
    way_in = re.search(r'href="([^"]*)">I have played as a guest', login_page.text)[1]
    assert phone.post(way_in, {"code": typed(code_of(robin))}).url == link
    assert name_in(phone) == name_in(laptop) == "Robin (guest)"


def test_no_other_code_opens_them(robin, client):
    code, others = code_of(robin), code_of(make_guest())
    for wrong in (others[:17] + code[17:], code[:-1], "0" * 20, "9" * 20):
        client.post("/accounts/guest/", {"code": wrong})
        assert name_in(client) is None


def test_a_second_guest_of_his_own_comes_along(robin):
    in_the_app = make_guest()
    match, app = share_device(player=in_the_app, size="small"), browser_of(in_the_app)
    app.post("/accounts/guest/", {"code": code_of(robin), "guest": in_the_app.pk})
    assert {seat.match_id for seat in robin.seats.all()} == {match.pk, robin.game.id}


def test_every_guest_of_a_shared_computer_can_go_on(robin, ada):
    browser = browser_of(robin)
    for next_guest in ("Wren", None):
        log_in(browser, "ada", guest="no")
        browser.post("/accounts/logout/")
        if next_guest:
            browser.post("/matches/one-device/", {"as_guest": 1, "size": "small", "nickname": next_guest})
    assert "Go on as Wren (guest) Go on as Robin (guest)" in words_of(browser.get("/accounts/guest/"))
    browser.post("/accounts/guest/", {"earlier": robin.pk})
    assert name_in(browser) == "Robin (guest)"
