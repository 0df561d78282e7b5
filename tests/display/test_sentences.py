"""Nothing that the engine can report is left without words."""

import re
from pathlib import Path

import pytest
from django.utils import translation

from accounts.models import User
from games import engine
from games.display import bonuses, endings, events
from games.display.sentences import for_browser
from games.models import Match, Seat
from games.models.results import ALL_REASONS
from games.templatetags.game_words import translations
from tests.support.pseudo_language import pseudo_language, unmarked


def test_every_type_of_event_has_a_sentence():
    source = "".join(path.read_text() for path in Path(engine.__file__).parent.glob("*.py"))
    types = set(re.findall(r'\.(?:announce\(|tell\(\s*[\w().]+,)\s*"(\w+)"', source))
    # The start is not told, and the end is told as an ending.
    assert types == {*events.EVENTS, "start", "over"}


@pytest.mark.parametrize("reason", ALL_REASONS)
@pytest.mark.parametrize("side", ["red", "blue"])
def test_every_ending_has_its_words(reason, side):
    match = Match(reason=reason, winner="red" if reason in endings.WINS else "")
    match.sides = {one: Seat(match=match, side=one, player=User(username="ada")) for one in ("red", "blue")}
    assert endings.sentence(match.sides[side]).endswith(".")
    assert endings.headline(match.sides[side]).endswith("against ada")
    assert endings.label(match.sides[side])
    assert endings.for_staff(reason) != reason


def test_every_bonus_has_a_name_and_an_effect():
    assert {bonus: each.name for bonus, each in engine.bonuses.SHIPPED.items()} == bonuses.NAMES
    assert bonuses.EFFECTS.keys() == engine.BONUSES.keys()


def texts_in(entry):
    if isinstance(entry, dict | list):
        return [text for each in (entry.values() if isinstance(entry, dict) else entry) for text in texts_in(each)]
    return [entry] if isinstance(entry, str) else []


def test_the_browser_gets_every_sentence_translated():
    with pseudo_language():
        texts = texts_in(for_browser())
    assert len(texts) > 100
    assert unmarked(re.sub(r"%\(\w+\)s", "", " ".join(texts))) == []


def test_the_browser_gets_a_plural_as_the_counts_at_which_its_form_changes():
    assert for_browser()["span"]["day"] == [[0, "%(count)s days"], [1, "%(count)s day"], [2, "%(count)s days"]]


@pytest.mark.parametrize(("language", "start"), [("de", "101111"), ("fr", "001111"), ("ar", "012333333334")])
def test_the_scripts_get_the_plural_form_of_each_count(language, start):
    with translation.override(language):
        forms = re.search(r'"forms": "(\d+)"', translations())[1]
    assert forms.startswith(start) and len(forms) == 200
