"""An account needs no email address: a recovery code stands in for the reset mail."""

import re
from io import StringIO

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client

from accounts import recovery
from accounts.models import User
from accounts.tokens import issue_token
from tests.support.api import user_for_token
from tests.support.matches import PASSWORD, Game, make_player
from tests.support.pages import browser_of, form_in, link_in_last_mail, log_in, sign_up, words_of

CODE = re.compile(r"\b\w{4}-\w{4}-\w{4}-\w{4}\b")
NEW_PASSWORD = "another path through the trees"


@pytest.fixture
def code(db, client):
    """Zoë has signed up in `client` with no address."""
    return CODE.search(client.get(sign_up(client, email="", next="/lobby/").url).text)[0]


def recover(code, name="zoë", password=NEW_PASSWORD, browser=None):
    form = {"name": name, "code": code, "password": password}
    return (browser or Client()).post("/accounts/recover/", form, follow=True)


def test_signing_up_without_an_address_shows_a_code_once_and_leads_on(db, client):
    assert "no mail tells you of your turn" in words_of(client.get("/accounts/signup/"))
    page = sign_up(client, email=" ", next="/lobby/").url
    shown = client.get(page)
    code = CODE.search(shown.text)[0]
    assert 'href="/lobby/">I have written it down' in shown.text and "no-store" in shown["Cache-Control"]
    assert not CODE.search(client.get(page).text) and mail.outbox == []
    assert code not in str([*User.objects.values(), dict(client.session)])
    assert "confirm your address" not in client.get("/matches/").text
    assert sign_up(Client(), "another", email="").status_code == 302


@pytest.mark.parametrize(
    "typed", [str, str.lower, lambda code: f" {code.replace('-', ' ')}.\n", lambda code: code.replace("-", "–")]
)
def test_the_code_sets_a_password_once_and_ends_every_other_way_in(client, code, typed):
    zoe, browser = User.objects.get(), Client()
    token = issue_token(user=zoe, label="an intruder's")
    zoe.emailaddress_set.create(email="intruder@example.org")
    page = recover(typed(code), " ZOË ", browser=browser)
    assert CODE.search(page.text)[0] != code and browser.get("/account/").status_code == 200
    assert client.get("/account/").status_code == 302 and user_for_token(token) is None
    assert not zoe.emailaddress_set.exists()
    assert log_in(Client(), "zoë", NEW_PASSWORD) and not log_in(Client(), "zoë")
    assert "do not belong together" in words_of(recover(code))
    assert "Your password is changed" in words_of(recover(CODE.search(page.text)[0]))


def test_a_wrong_try_spends_nothing_and_tries_are_limited(code, ada):
    for name, typed in (("ada", code), ("ada", "-"), ("nobody", code), ("zoë", "AAAA-AAAA-AAAA-AAAA")):
        assert "do not belong together" in words_of(recover(typed, name))
    assert "too short" in words_of(recover(code, password="short"))
    for _ in range(10):
        log_in(Client(), "zoë", "a wrong guess")
    assert "Your password is changed" in words_of(recover(code)) and log_in(Client(), "zoë", NEW_PASSWORD)
    assert ["too many tries" in words_of(recover("wrong")) for _ in range(4)] == [False, False, False, True]


def test_a_new_code_takes_the_password_and_a_new_password_brings_a_new_code(client, code):
    assert not CODE.search(client.post("/accounts/recovery-code/", {"password": "wrong"}).text)
    second = CODE.search(client.post("/accounts/recovery-code/", {"password": PASSWORD}).text)[0]
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    third = CODE.search(client.post("/accounts/password/change/", change, follow=True).text)[0]
    works = [recovery.recover(user=User.objects.get(), typed=one, password=PASSWORD) for one in (code, second, third)]
    assert works == [False, False, True]


def test_an_address_is_added_later_and_its_reset_ends_the_code(client, code):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "zoe@example.org", "action_add": ""})
    client.post(link_in_last_mail("zoe@example.org"))
    browser = Client()
    browser.post("/accounts/password/reset/", {"email": "zoe@example.org"})
    browser.post(browser.get(link_in_last_mail()).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert log_in(Client(), "zoe@example.org", NEW_PASSWORD) and "do not belong together" in words_of(recover(code))


def test_createplayer_needs_no_address(db):
    call_command("createplayer", "zoë", stdout=(printed := StringIO()))
    call_command("createplayer", "another", stdout=StringIO())
    assert user_for_token(printed.getvalue().splitlines()[-1]).username == "zoë"
    assert "Your password is changed" in words_of(recover(CODE.search(printed.getvalue())[0]))


def test_the_banner_is_never_over_a_board_and_stays_dismissed_until_the_address_changes(ben):
    newcomer = make_player(confirmed=False)
    browser, banner = browser_of(newcomer), "No turn mail can come"
    assert banner not in browser.get(f"/matches/{Game.start(newcomer, ben).id}/").text
    page = browser.get("/lobby/")
    assert 'formaction="/accounts/hide-banner/"' in page.text
    assert browser.post("/accounts/hide-banner/", form_in(page, "Dismiss")[1]).url == "/lobby/"
    assert banner not in browser_of(newcomer).get("/lobby/").text
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    browser.post("/accounts/email/", {"email": "right@example.org", "action_add": ""})
    assert banner in browser.get("/lobby/").text


def test_an_address_that_may_be_mistyped_withholds_no_code(db, client):
    code = CODE.search(client.get(sign_up(client, email="typo@example.org").url).text)[0]
    assert "Your password is changed" in words_of(recover(code))


def test_a_player_with_no_way_back_is_given_a_code_when_he_logs_in(ada):
    def first_page(name):
        return Client().post("/accounts/login/", {"login": name, "password": PASSWORD}, follow=True).text

    make_player("zoë", confirmed=False)
    assert [bool(CODE.search(first_page(name))) for name in ("ada", "zoë", "zoë")] == [False, True, False]


@pytest.mark.parametrize("can_send_mail", [True, False])
def test_createplayer_prints_a_code_where_no_mail_can_be_sent(db, settings, can_send_mail):
    settings.CAN_SEND_MAIL = can_send_mail
    call_command("createplayer", "zoë", email="zoe@example.org", stdout=(printed := StringIO()))
    assert ("recovery code" in printed.getvalue()) != can_send_mail


def test_a_recovery_whose_answer_is_lost_can_be_sent_again(code):
    assert Client().post("/accounts/recover/", {"name": "zoë", "code": code, "password": "lost on its way"}).url
    assert CODE.search(recover(code).text)[0] != code and log_in(Client(), "zoë", NEW_PASSWORD)


def test_reloading_a_new_code_keeps_it_and_an_old_page_revives_none(client, code):
    def ask(key):
        return CODE.findall(client.post("/accounts/recovery-code/", {"password": PASSWORD, "once": key}).text)

    first, reloaded, [second], old = ask("a"), ask("a"), ask("b"), ask("a")
    assert first == reloaded and second not in first and old == []
    assert "Your password is changed" in words_of(recover(second))
