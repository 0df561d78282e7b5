"""Logging in with a mailed code."""

import re

import pytest
from django.core import mail
from django.test import Client

from tests.support.matches import make_guest, make_player
from tests.support.pages import browser_of, words_of

ASK, ENTER, NEXT = "/accounts/code/", "/accounts/code/enter/", "?next=/matches/abc/"


def ask(client, login="ada"):
    response = client.post(ASK + NEXT, {"login": login})
    assert response.url == ENTER + NEXT
    return re.search(r"[A-Z2-9]{4}-[A-Z2-9]{4}", mail.outbox[-1].body)[0] if mail.outbox else None


def enter(client, code, **more):
    client.post(ENTER + NEXT, {"code": code, **more})
    return client.session.get("_auth_user_id")


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f" {code.replace('-', ' ')}\u00a0\n"])
def test_a_code_leads_to_where_the_player_was_going_however_it_is_typed(ada, client, typed):
    assert ASK + NEXT in client.get("/accounts/login/" + NEXT).text
    code = ask(client, ada.email.upper())
    assert mail.outbox[-1].to == [ada.email] and code not in mail.outbox[-1].subject
    assert ENTER + NEXT in client.get("/accounts/login/" + NEXT).text
    assert client.post(ENTER + NEXT, {"code": typed(code)}).url == "/matches/abc/"
    assert client.session["_auth_user_id"] == str(ada.pk)
    assert client.post(ENTER + NEXT, {"code": code}).url == "/matches/abc/"


def test_nobody_learns_who_has_an_account_or_a_confirmed_address(db):
    make_player("new", confirmed=False)
    pages = []
    for login in ("nobody", "nobody@example.org", "new"):
        client = Client()
        assert ask(client, login) is None and enter(client, "AAAA-AAAA") is None
        pages.append(words_of(client.get(ENTER)))
    ask(client := Client(), make_player().username)
    assert set(pages) == {words_of(client.get(ENTER))}


@pytest.mark.parametrize("why", ["other browser", "newer code", "late", "new password", "five wrong", "used"])
def test_a_code_does_not_work(clock, ada, client, why):
    code = ask(client)
    if why == "other browser":
        ask(client := Client())
    elif why == "newer code":
        ask(client)
    elif why == "late":
        clock.run(minutes=15, seconds=1)
    elif why == "new password":
        ada.set_password("another walk in the woods")
        ada.save()
    elif why == "five wrong":
        assert not any(enter(client, "AAAA-AAAA") for _ in range(5))
    else:
        assert enter(client, code)
        client.post("/accounts/logout/")
    assert enter(client, code) is None


def test_one_player_is_mailed_five_codes_in_ten_minutes_at_most_by_name_or_by_address(clock, ada):
    for login in ("ada", "ADA", ada.email) * 4:
        Client().post(ASK, {"login": login})
    assert len(mail.outbox) == 5
    assert "several codes" in Client().post(ASK, {"login": "ada"}).text


def test_a_guest_is_asked_whether_his_matches_come_along(ada):
    client = browser_of(guest := make_guest("Robin"))
    code = ask(client)
    assert "Was that you?" in client.get(ENTER).text
    assert enter(client, code, guest=guest.pk) == str(ada.pk)
    assert not type(guest).objects.filter(pk=guest.pk, is_active=True).exists()
