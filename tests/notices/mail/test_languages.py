"""Who gets which language, on pages, in the API, and in mail and notices."""

import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import translation

from accounts.models import User
from games.display.spans import span
from games.matches.starting import challenges
from games.notices.deliveries import sending
from tests.support.api import Api
from tests.support.catalogs import TRANSLATED, said_in
from tests.support.matches import Game, make_challenge, make_guest, make_player
from tests.support.notices import drain
from tests.support.pages import browser_of, sign_up
from tests.support.receivers import Device

pytestmark = pytest.mark.once
ISOLATED = "\u2068{}\u2069".format


def language_of(client, path="/rules/", accept=""):
    return re.search(r'<html lang="([\w-]+)"', client.get(path, headers={"Accept-Language": accept}).text)[1]


@pytest.mark.parametrize(
    ("accept", "language"), [("es-MX,en;q=0.5", "es"), ("it,fr-CA;q=0.8", "fr"), ("en-US,de", "en-gb"), ("ja", "en-gb")]
)
def test_pages_follow_the_browser(db, client, accept, language):
    assert language_of(client, accept=accept) == language


@pytest.mark.parametrize("make", [make_player, make_guest])
def test_a_choice_holds_on_every_device_until_it_is_given_up(db, make):
    player = make()
    here, there = browser_of(player), browser_of(player)
    assert here.post("/language/", {"language": "ar", "next": "/lobby/"})["Location"] == "/lobby/"
    assert language_of(there, accept="de") == "ar" and 'dir="rtl"' in there.get("/").text
    refused = Api(player).client.get("/api/v1/tournaments/x", headers={"Accept-Language": "de"}).json()
    assert refused == {
        "code": "not_found",
        "message": said_in("ar", "There is no such tournament, or it is not yours to see."),
    }
    assert here.post("/language/", {"language": "", "next": "https://example.org/"})["Location"] == "/"
    assert [language_of(one, accept="de") for one in (here, there)] == ["de", "de"]


def test_a_visitors_choice_comes_with_him_when_he_signs_up(db, client):
    client.post("/language/", {"language": "fr"})
    sign_up(client)
    assert language_of(client) == "fr" == User.objects.get().language


def test_a_choice_left_in_a_browser_becomes_nobodys_choice(db):
    first, second = make_player(), make_player()
    shared, phone = browser_of(first), browser_of(first)
    shared.post("/language/", {"language": "fr"})
    phone.post("/language/", {"language": ""})
    shared.get("/")
    assert language_of(phone, accept="de") == "de"
    shared.force_login(second)
    shared.get("/")
    assert language_of(browser_of(second), accept="es") == "es"


def test_the_admin_stays_english(db):
    assert language_of(browser_of(make_player(is_staff=True, language="ar")), "/admin/") == "en-gb"


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_page_carries_only_its_own_language(game, ada, language):
    browser = browser_of(ada)
    assert 'id="translations"' not in browser.get(f"/matches/{game.id}/").text
    page = browser.get(f"/matches/{game.id}/", headers={"Accept-Language": language}).text
    carried = json.loads(re.search(r'id="translations"[^>]*>(.*?)</script>', page)[1])
    assert carried["catalog"]["Resign?"] == said_in(language, "Resign?") and carried["forms"]
    assert not any(said_in(other, "Resign?") in page for other in TRANSLATED if other != language)


def test_mail_and_push_are_in_the_readers_language_whoever_causes_them(post, clock, listener):
    ana, layla = make_player("ana", language="es"), make_player("ليلى")
    browser_of(layla).get("/", headers={"Accept-Language": "ar"})
    with translation.override("de"):
        game = Game.start(ana, layla)
        phone = Device(f"{listener.url}/push").subscribe(layla)
        post(minutes=10)
        game.end_turn()
        (hers,) = post(minutes=10)
        drain(sending.Sender())
        game.end_turn()
        (his,) = post(minutes=10)
    headline = said_in("ar", "Your turn against %(name)s", name=ISOLATED("ana"))
    assert hers.subject == headline == phone.read(listener.posted[-1])["title"] and 'dir="rtl"' in hers.html
    assert his.subject == said_in("es", "Your turn against %(name)s", name=ISOLATED("ليلى"))
    assert "marzo" in his.text and "مارس" in hers.text


def test_a_reset_link_is_in_its_readers_language_and_not_the_askers(post):
    player = make_player(language="fr")
    Client().post("/accounts/password/reset/", {"email": player.email}, headers={"Accept-Language": "de"})
    (mail,) = post(minutes=1)
    assert '<html lang="fr"' in mail.html


def test_a_set_phrase_reaches_each_in_his_own_language_and_typed_text_stays(db):
    ana, guest, ben = make_player(language="es"), make_guest(), make_player(language="de")
    User.objects.filter(pk=guest.pk).update(language="ar")
    match = challenges.accept(match_id=make_challenge(player=ana, listed=True).pk, player=guest)
    chat = f"/matches/{match.pk}/chat"
    for _ in range(2):
        Api(ana).post(chat, {"text": Api(ana).get(f"/matches/{match.pk}").json()["phrases"][1], "key": "k"})
    for reader, language in ((ana, "es"), (guest, "ar")):
        assert [line["text"] for line in Api(reader).get(chat).json()["items"]] == [said_in(language, "Good luck!")]
    free = f"/matches/{Game.start(ana, ben).id}/chat"
    Api(ana).post(free, {"text": "Good luck!"})
    assert Api(ben).get(free).json()["items"][0]["text"] == "Good luck!"


def test_codes_events_and_records_are_the_same_in_every_language(ada):
    match = challenges.accept(match_id=make_challenge(player=ada, computer="easy", side="red").pk, player=ada)
    Game(match.pk).resign("red")
    client = Api(ada).client
    for tail in ("events", "record"):
        answers = (
            client.get(f"/api/v1/matches/{match.pk}/{tail}", headers={"Accept-Language": one}) for one in ("en", "ar")
        )
        assert len({answer.content for answer in answers}) == 1


def test_plurals_and_numbers_follow_the_language(game, ada):
    with translation.override("ar"):
        assert [span(timedelta(days=days)) for days in (3, 11, 100)] == ["3 أيام", "11 يومًا", "100 يوم"]
        assert re.fullmatch("يوم(ان|ين)", span(timedelta(days=2)))
    User.objects.filter(pk=ada.pk).update(language="de")
    assert "10.000" in Api(ada).put(f"/matches/{game.id}/notes", {"text": "x" * 10_001}).json()["message"]
