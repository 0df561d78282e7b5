"""One page for tokens, bots and webhooks."""

import re

import pytest

from games.models import Delivery, Receiver
from games.notices.deliveries import receivers
from tests.support.clubs import make_club
from tests.support.matches import make_child, make_guest, make_player
from tests.support.pages import browser_of, words_of
from tests.support.routes import NEVER_CALLED

PAGE = "/account/programmers/"
FORMS = {"tokens": {"label": "mine"}, "bots": {"name": "acorn"}, "webhooks": {"url": NEVER_CALLED}}


@pytest.mark.parametrize(
    ("make", "allowed"),
    [
        (make_player, ["tokens", "bots", "webhooks"]),
        (make_guest, ["webhooks"]),
        (make_child, ["tokens"]),
        (lambda: make_club("Mia")[1][0].player, []),
    ],
    ids=["person", "guest", "child", "pupil"],
)
def test_each_kind_of_account_is_shown_and_given_only_what_it_may_have(db, make, allowed):
    player = make()
    client = browser_of(player)
    page = client.get(PAGE)
    assert re.findall(r'<section class="card" id="(\w+)"', page.text) == allowed
    assert page.status_code == (200 if allowed else 302)
    assert (PAGE in client.get("/account/").text + client.get("/account/notices/").text) == bool(allowed)
    for section, form in FORMS.items():
        assert (client.get(f"/account/{section}/").url == f"{PAGE}#{section}") == (section in allowed)
        client.post(f"/account/{section}/", form)
    made = {"tokens": player.api_tokens, "bots": player.bots, "webhooks": receivers.webhooks_of(player)}
    assert [section for section, rows in made.items() if rows.exists()] == allowed


def test_a_webhook_is_added_tested_and_removed_and_each_button_may_be_pressed_twice(ada, ben):
    client = browser_of(ada)
    refused = client.post("/account/webhooks/", {"url": "example.org/hook"})
    assert "should begin with https://" in words_of(refused) and 'value="example.org/hook"' in refused.text
    pages = [client.post("/account/webhooks/", {"url": f"{NEVER_CALLED}/secret-path"}).text for _ in range(2)]
    webhook = Receiver.objects.get()
    assert all(webhook.secret in page for page in pages)
    assert not re.search("whsec_|secret-path", client.get(PAGE).text)
    for act in ("test", "remove"):
        browser_of(ben).post(f"/account/webhooks/{webhook.pk}/{act}/")
    assert receivers.webhooks_of(ada).exists() and not Delivery.objects.exists()
    for act, left in (("test", 1), ("remove", 0)):
        for _ in range(2):
            assert client.post(f"/account/webhooks/{webhook.pk}/{act}/").status_code == 302
        assert Delivery.objects.count() == Receiver.objects.count() == left
