"""Every word that a player meets on a page is marked for translation."""

import re
from pathlib import Path

import pytest
from django.template import Context, Template

from accounts.models import User
from games.matches import reading
from games.matches.starting import challenges
from games.models.match import computer_as_shown
from tests.support.matches import Game, make_challenge, make_player
from tests.support.pages import browser_of
from tests.support.pseudo_language import CODE, plain, pseudo_language, texts_of, unmarked
from tests.views.every_page import every_page

pytestmark = pytest.mark.once
ROOT = Path(__file__).parents[2]
# The admin stays English, and mail has tests of its own.
NOT_PAGES = ("admin/", "mail/", "account/email/")
PAGE_TEMPLATES = {
    name: path.read_text()
    for path in (ROOT / "templates").rglob("*.*")
    if not (name := path.relative_to(ROOT / "templates").as_posix()).startswith(NOT_PAGES)
}
MESSAGE = re.compile(r"{% blocktranslate .*?{% endblocktranslate %}", re.S)
# The same in every language: addresses, names of other services and of languages, and time zones with their menu.
NOT_WORDS = re.compile(
    r"\w+@example\.org|\b(UTC|JSON|Discord|Slack|ntfy)\b|<select name=\"time_zone\".*?</select>"
    r"|<button name=\"language\" value=\"[^\"].*?</button>",
    re.S,
)


def unmarked_in(html):
    return {plain(text) for text in texts_of(NOT_WORDS.sub("", html)) if unmarked(text)}


def unmarked_in_source(template):
    """This also reaches the branches of a template that no page of the walk takes."""
    without_classes = re.sub(r"{% block \w+_class %}.*?{% endblock %}", "", template)
    return unmarked_in(re.sub(r"{%.*?%}|{{.*?}}|{#.*?#}", "", MESSAGE.sub("", without_classes)))


def test_every_page_is_wholly_in_the_readers_language(clock, settings):
    settings.RATE_LIMITS = {}
    missed, rendered = {}, set()
    with pseudo_language():
        for page, response in every_page():
            assert f'<html lang="{CODE}"' in response.text, page
            missed |= dict.fromkeys(unmarked_in(response.text), page)
            rendered |= {template.name for template in getattr(response, "templates", [])}
    assert missed == {}
    must_be_met = {name for name in PAGE_TEMPLATES if name.startswith(("site/", "games/", "learn/", "accounts/"))}
    must_be_met |= {name for name in PAGE_TEMPLATES if name.startswith(("clubs/", "league/", "tournaments/"))}
    assert must_be_met - rendered == set()


def test_no_branch_of_a_template_has_unmarked_words():
    assert {name: words for name, text in PAGE_TEMPLATES.items() if (words := unmarked_in_source(text))} == {}


def test_no_template_builds_english_by_itself():
    english = re.compile(r"\|(pluralize|yesno|capfirst|lower|upper|title)\b|\|date:(?!.c.)")
    lines = (line for text in PAGE_TEMPLATES.values() for line in text.splitlines() if "sprite=" not in line)
    assert [line for line in lines if english.search(line)] == []


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Forgotten</p>",
        '<p>{% translate "Marked" %} Forgotten</p>',
        "<p>{% blocktranslate with word='Forgotten' %}Marked {{ word }}{% endblocktranslate %}</p>",
        '<meta name="description" content="Forgotten">',
        *(f'<input {attribute}="Forgotten">' for attribute in ("title", "alt", "placeholder", "aria-label")),
    ],
)
def test_an_unmarked_word_is_caught(markup):
    with pseudo_language():
        page = Template('{% load i18n %}<h1>{% translate "Marked" %}</h1>' + markup).render(Context())
    (caught,) = unmarked_in(page)
    assert "Forgotten" in caught


def test_an_unmarked_word_in_a_branch_is_caught():
    assert unmarked_in_source('{% if a %}{% translate "Marked" %}{% else %}Forgotten{% endif %}') == {"Forgotten"}


def test_a_name_inside_a_sentence_stays_text(ada, ben, client):
    challenge, finished = make_challenge(player=ada), Game.start(ada, ben)
    finished.resign("red")
    User.objects.filter(pk=ada.pk).update(username="<i>%(name)s")
    dice, replay = f"/matches/{finished.id}/dice/", f"/matches/{finished.id}/replay/"
    for address in (challenge.get_absolute_url(), dice, replay, "/players/ben/", "/players/?q=ada"):
        page = client.get(address).text
        assert "&lt;i&gt;%(name)s" in page and "<i>%" not in page, address


def test_the_computers_name_is_translated_on_pages_and_not_in_the_api(db):
    player = make_player("ада")
    match = make_challenge(player=player, computer="easy", side="red")
    match = challenges.accept(match_id=match.pk, player=player)
    with pseudo_language():
        assert computer_as_shown("easy") in browser_of(player).get("/matches/").text
        assert reading.seat_view(match.sides["red"])["players"]["blue"]["name"] == "Computer (easy)"
