"""An address counts for nothing until it is confirmed, and recovery ends every way in."""

import pytest
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from accounts.tokens import issue_token
from tests.support.api import user_for_token
from tests.support.matches import PASSWORD, make_player
from tests.support.pages import browser_of, form_in, link_in_last_mail, log_in, sign_up, words_of
from tests.support.sockets import next_frame, open_socket

TYPO = "typo@example.org"
NEW_PASSWORD = "over the fence"
TWICE = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
LOCKED = "Too many failed login attempts"


def mail_to(address):
    return [one for one in mail.outbox if one.to == [address]]


def give_address(player, address=TYPO):
    """Returns the browser in which she did, and the link that was mailed."""
    browser = browser_of(player)
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    browser.post("/accounts/email/", {"action_add": "", "email": address})
    return browser, link_in_last_mail(to=address)


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def reset(player):
    ask_for_reset(player.email)
    browser = Client()
    browser.post(browser.get(link_in_last_mail()).url, TWICE)


def change_password(player, **more):
    browser_of(player).post("/accounts/password/change/", {"oldpassword": PASSWORD, **TWICE, **more})


@pytest.fixture(params=["reset", "change", "operator"])
def recover(request, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    return {
        "reset": reset,
        "change": lambda player: change_password(player, revoke_tokens="on"),
        "operator": lambda player: call_command("changepassword", player.username),
    }[request.param]


@pytest.fixture(params=["at sign-up", "as a change"])
def mistyped(request, ada):
    """Someone has given an address that is not theirs."""
    if request.param == "at sign-up":
        sign_up(Client(), email=TYPO)
    else:
        give_address(ada)
    mail.outbox.clear()


def test_an_unconfirmed_address_gets_advice_and_no_link_and_the_page_gives_nothing_away(mistyped, ben):
    pages = {words_of(ask_for_reset(address)) for address in (TYPO, "nobody@example.org", ben.email)}
    assert len(pages) == 1
    [advice], [to_nobody] = mail_to(TYPO), mail_to("nobody@example.org")
    assert advice.body == to_nobody.body and "http" not in advice.body and "Confirm your address" in advice.body
    assert "recovery code" in advice.body and "recovery code" in pages.pop()


def test_the_owner_of_a_mistyped_address_signs_up_with_it_and_it_is_then_his_alone(mistyped, client):
    assert sign_up(client, "olive", TYPO).status_code == 302
    client.post(link_in_last_mail())
    ask_for_reset(TYPO)
    assert len(mail.outbox) == 2 and "for the player olive" in mail.outbox[-1].body
    phone = Client()
    assert log_in(phone, TYPO) and phone.session["_auth_user_id"] == str(User.objects.named("olive").pk)
    assert "already has an account" in words_of(sign_up(Client(), "third", TYPO))


def test_a_mistyped_address_does_not_stop_createplayer(mistyped):
    call_command("createplayer", "olive", email=TYPO)
    assert EmailAddress.objects.get(email=TYPO, verified=True).user.username == "olive"


def test_an_address_that_waits_to_take_over_is_no_login(ada):
    give_address(ada)
    assert not log_in(Client(), TYPO)


def test_an_unconfirmed_address_that_two_have_given_is_a_login_for_neither(client):
    for name in ("one", "two"):
        sign_up(Client(), name, TYPO)
    refused = client.post("/accounts/login/", {"login": TYPO, "password": PASSWORD})
    assert "log in with your name" in words_of(refused) and log_in(client, "two")


def test_only_the_player_herself_confirms_a_change_of_address(ada, ben):
    _, link = give_address(ada)
    for stranger in (Client(), browser_of(ben)):
        assert "Log in to confirm" in words_of(stranger.post(link))
    assert User.objects.get(pk=ada.pk).email == ada.email

    login_page = stranger.post(*form_in(stranger.get(link), "Switch account"), follow=True)
    action, hidden = form_in(login_page, "Log in")
    confirm_page = stranger.post(action, {**hidden, "login": "ada", "password": PASSWORD}, follow=True)
    stranger.post(*form_in(confirm_page, "Confirm"))
    assert User.objects.get(pk=ada.pk).email == TYPO


def test_the_confirmed_address_is_told_of_a_change_when_it_is_asked_and_when_it_is_made(ada):
    browser, link = give_address(ada)
    [asked] = mail_to(ada.email)
    assert TYPO in asked.body and link not in asked.body
    browser.post(link)
    _, made = mail_to(ada.email)
    assert f"now goes to {TYPO}" in made.body


def test_a_confirmed_address_cannot_be_removed_on_the_quiet(ada):
    browser = browser_of(ada)
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    browser.post("/accounts/email/", {"action_remove": "", "email": ada.email})
    assert EmailAddress.objects.get().verified


def test_an_unconfirmed_address_is_told_nothing_and_outlasts_a_new_password():
    newcomer = make_player(confirmed=False)
    change_password(newcomer)
    assert log_in(Client(), newcomer.username, NEW_PASSWORD)
    assert not mail.outbox and EmailAddress.objects.exists()


def test_the_account_page_shows_a_corrected_address_as_not_confirmed():
    newcomer = make_player(confirmed=False)
    browser, _ = give_address(newcomer, "right@example.org")
    assert "Address right@example.org Not confirmed Change" in words_of(browser.get("/account/"))
    assert User.objects.get().email == "right@example.org" and not mail_to(newcomer.email)


def test_recovery_ends_every_way_in_and_is_told(ada, ben, recover):
    token, bens_token = issue_token(user=ada, label="stolen"), issue_token(user=ben, label="his")
    intruder, confirm_link = give_address(ada)
    ask_for_reset(ada.email)
    reset_link = link_in_last_mail()
    recover(ada)
    assert mail_to(ada.email)[-1].subject == "Your Steal the Flag password has changed"
    assert user_for_token(token) is None and user_for_token(bens_token) == ben
    assert intruder.get("/account/").url.startswith("/accounts/login/")
    owner = Client()
    assert log_in(owner, "ada", NEW_PASSWORD)
    for link in (confirm_link, reset_link):
        assert "no longer works" in words_of(owner.get(link, follow=True))


def test_a_reset_closes_the_sockets_of_logins_and_tokens(start_server, ada):
    server, session = start_server(), browser_of(ada).session.session_key
    with (
        open_socket(server, "/ws/me/", session=session) as by_login,
        open_socket(server, "/ws/me/", token=issue_token(user=ada, label="stolen")) as by_token,
    ):
        reset(ada)
        for socket in (by_login, by_token):
            with pytest.raises(ConnectionClosed) as closed:
                next_frame(socket, "none such")
            assert closed.value.rcvd.code == 4401


def test_whoever_knows_the_password_may_keep_the_tokens(ada):
    box = 'name="revoke_tokens"'
    assert box not in browser_of(ada).get("/accounts/password/change/").text
    token = issue_token(user=ada, label="my bot")
    assert browser_of(ada).get("/accounts/password/change/").context["form"]["revoke_tokens"].value()
    change_password(ada)
    assert log_in(Client(), "ada", NEW_PASSWORD) and user_for_token(token) == ada


def test_an_intruder_cannot_void_a_reset_link_by_giving_an_address(ada):
    intruder, _ = give_address(ada)
    ask_for_reset(ada.email)
    link = link_in_last_mail()
    intruder.post("/accounts/email/", {"action_add": "", "email": "another@example.org"})
    assert 'name="password1"' in Client().get(link, follow=True).text


def test_a_new_password_does_not_undo_a_suspension_that_came_meanwhile(ada):
    User.objects.update(suspended_at=timezone.now())
    get_adapter().set_password(ada, NEW_PASSWORD)
    assert User.objects.get().suspended_at


def test_wrong_passwords_are_counted_by_account_wherever_they_are_typed(ada, ben):
    browser = browser_of(ada)

    def login(typed, host="testserver"):
        return lambda guess: Client().post("/accounts/login/", {"login": typed, "password": guess}, HTTP_HOST=host)

    doors = [
        *(login("ada"), login(" ADA"), login(ada.email), login(ada.email.upper())),
        *(login("ada", "localhost:1"), login("ada", "localhost:2"), login(ada.email, "127.0.0.1")),
        lambda guess: browser.post("/accounts/reauthenticate/", {"password": guess}),
        lambda guess: browser.post("/accounts/password/change/", {"oldpassword": guess, **TWICE}),
        lambda guess: browser.post("/account/delete/", {"password": guess}),
    ]
    assert [LOCKED in words_of(door("a wrong guess")) for door in doors] == [False] * 10
    assert [LOCKED in words_of(door(PASSWORD)) for door in doors] == [True] * 10
    assert log_in(Client(REMOTE_ADDR="192.0.2.1"), "ben")
    assert not log_in(Client(REMOTE_ADDR="192.0.2.1"), "ada")
    reset(ada)
    assert log_in(Client(REMOTE_ADDR="192.0.2.1"), "ada", NEW_PASSWORD)


def test_whoever_receives_a_mistyped_first_address_cannot_confirm_it(client):
    sign_up(client, email=TYPO)
    link = link_in_last_mail()
    assert "Log in to confirm" in words_of(Client().post(link))
    ask_for_reset(TYPO)
    assert "http" not in mail.outbox[-1].body and not EmailAddress.objects.get().verified
    client.post(link)
    assert EmailAddress.objects.get().verified
