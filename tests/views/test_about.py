"""The owner's pages, the banner, and robots.txt."""

import re
from urllib.robotparser import RobotFileParser

import pytest
from django.test import Client

from games.models import SiteText
from games.people import personal_data
from tests.admin.office import promote
from tests.support.pages import browser_of, words_of

EDIT = "/admin/games/sitetext/1/{}/"
HOSTILE = '<script>alert(1)</script> [a](javascript:alert(1)) ![b](https://example.org/b.png) <img src=x> {{ user }} [c](https://example.org/"onclick="x)'


@pytest.fixture
def owner(ada):
    return browser_of(promote(ada))


def test_the_privacy_page_lists_every_holding_from_the_first_start_even_on_a_closed_site(db, settings):
    settings.CLOSED, settings.ACCESS_LOG, settings.BACKUPS = True, False, True
    page = words_of(Client().get("/privacy/"))
    assert all(str(holding.what) in page for holding in personal_data.HOLDINGS)
    assert "Notices and mail for 30 days" in page and "Backups" in page and "log of each request" not in page
    settings.ACCESS_LOG, settings.BACKUPS = True, False
    page = words_of(Client().get("/privacy/"))
    assert "Backups" not in page and "log of each request" in page


@pytest.mark.parametrize("page", ["about", "privacy", "conduct"])
def test_the_owners_text_is_formatted_and_stays_safe(owner, page):
    owner.post(EDIT.format(page), {page: f"# Who\r\n**We** are [here](https://example.org).\r\n\r\n{HOSTILE}"})
    shown = re.search(r"<main.*</main>", Client().get(f"/{page}/").text, re.S)[0]
    assert "<h2>Who</h2>" in shown and '<strong>We</strong> are <a href="https://example.org">here</a>' in shown
    assert not re.search('<script|<img|href="javascript|"onclick', shown) and "{{ user }}" in shown
    assert "at most 20000 characters" in words_of(owner.post(EDIT.format(page), {page: "x" * 20_001}))


def test_an_old_form_does_not_overwrite_a_newer_text(owner):
    owner.post(EDIT.format("about"), {"about": "x" * 200})
    mark = re.search(r'name="standing" value="(\w+)"', owner.get(EDIT.format("about")).text)[1]
    owner.post(EDIT.format("about"), {"about": "x" * 201})
    refused = owner.post(EDIT.format("about"), {"about": "mine", "standing": mark})
    assert "has changed since" in words_of(refused) and "mine" in refused.text and len(SiteText.load().about) == 201


def test_the_banner_shows_between_its_dates_in_the_owners_zone_until_it_is_dismissed(clock, owner, ada, game):
    ada.time_zone = "Europe/Berlin"
    ada.save()
    times = {"banner_from": "2027-03-15T14:00", "banner_until": "2027-03-15T16:00"}
    assert "must come after" in words_of(
        owner.post(EDIT.format("banner"), {**times, "banner": "x", "banner_from": "2027-04-01T00:00"})
    )
    owner.post(EDIT.format("banner"), {**times, "banner": f"Down at **six** {HOSTILE}"})
    visitor = Client()
    assert "Down at" not in visitor.get("/").text
    clock.run(hours=1)
    page = visitor.get("/").text
    assert (
        "Down at <strong>six</strong> &lt;script&gt;" in page
        and "Down at" not in owner.get(f"/matches/{game.id}/").text
    )
    visitor.cookies["dismissed_banner"] = re.search(r'data-dismiss-banner="(\w+)"', page)[1]
    assert "Down at" not in visitor.get("/").text
    clock.run(hours=2)
    assert "Down at" not in Client().get("/").text


def test_robots_may_read_about_the_game_and_nothing_of_a_player(db, settings):
    def allowed():
        robots = RobotFileParser()
        robots.parse(Client().get("/robots.txt").text.splitlines())
        return [
            page
            for page in ("/rules/", "/about/", "/players/ada/", "/league/", "/matches/x/")
            if robots.can_fetch("*", page)
        ]

    assert allowed() == ["/rules/", "/about/"]
    settings.CLOSED = True
    assert allowed() == []
