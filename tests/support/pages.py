"""The site's pages, fetched in this process."""

import html
import json
import re

from django.core import mail
from django.test import Client

from tests.support.matches import PASSWORD


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def words_of(response):
    """What a reader sees, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link_in_last_mail(to=None):
    last = [one for one in mail.outbox if to in (None, *one.to)][-1]
    return re.search(r"https?://\S+/accounts/\S+", last.body)[0]


def sign_up(client, name="zoë", email="zoe@example.org", **more):
    typed = {"username": name, "email": email, "password1": PASSWORD, "is_for": "adult"}
    return client.post("/accounts/signup/", typed | more)


def log_in(client, login, password=PASSWORD, **more):
    client.post("/accounts/login/", {"login": login, "password": password, **more})
    return "_auth_user_id" in client.session


def form_in(response, button):
    """Where the form with this button posts, and its hidden fields."""
    form = next(form for form in re.findall(r"<form.*?</form>", response.text, re.S) if f">{button}</button>" in form)
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    return re.search(r'action="([^"]*)"', form)[1], {name: html.unescape(value) for name, value in hidden}


def download_of(player):
    return json.loads(browser_of(player).get("/account/data/").getvalue())
