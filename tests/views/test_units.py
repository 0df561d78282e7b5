"""A number stays on one line with its unit."""

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.functional import lazy
from django.utils.safestring import mark_safe

from games.display import clocks
from games.templatetags.page_words import unbroken
from tests.support.matches import make_challenge
from tests.support.pages import browser_of


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_pages_join_a_clocks_numbers_to_their_units_and_plain_text_does_not(ada, language):
    challenge = make_challenge(player=ada, size="small", clock=600, increment=10, listed=True)
    client = browser_of(ada)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    with translation.override(language):
        bank, days = clocks.label(600, 10), clocks.label(3 * 86400)
    with translation.override("en"):
        assert clocks.label(600, 10) == "10 min + 10 s"
    for path in ("/lobby/", "/matches/new/", "/matches/", challenge.get_absolute_url()):
        page = client.get(path).text
        assert bank.replace("10 ", "10\xa0") in page and days.replace("\xa0", " ") not in page, path


def test_markup_that_is_safe_stays_markup_and_any_other_stays_text():
    assert unbroken(lazy(mark_safe, str)("<b>8 days</b>")) == "<b>8\xa0days</b>"
    assert unbroken("<b>8 days") == "&lt;b&gt;8\xa0days"
