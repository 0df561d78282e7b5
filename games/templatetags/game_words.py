"""Gives templates and scripts the wording in games/display."""

import gettext
import json
from functools import cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import json_script
from django.utils.translation import get_language
from django.views.i18n import JSONCatalog

from accounts.models import User
from games.bots import LEVELS
from games.display import bonuses, characters, outfits
from games.display.refusals import SOURCE_LANGUAGE
from games.display.sentences import for_browser
from games.models import Match

register = template.Library()


@register.simple_tag
def sentences() -> str:
    """The table that static/js/game/sentences.js reads. A page that tells of a match needs it once."""
    return _script_in(get_language())


@cache
def _script_in(language: str) -> str:
    return _as_script(for_browser(), "sentences")


@register.simple_tag
def translations() -> str:
    """What static/js/shared/gettext.js reads: the scripts' sentences in this one language. English needs none."""
    return "" if get_language() == SOURCE_LANGUAGE else _catalog_in(get_language())


@cache
def _catalog_in(language: str) -> str:
    # Naming an app leaves out the catalogs of all the others.
    answer = json.loads(JSONCatalog().get(HttpRequest(), packages="games").content)
    form_of = gettext.c2py(answer["plural"] or "n != 1")
    forms = "".join(str(form_of(count)) for count in range(200))
    return _as_script({"catalog": answer["catalog"], "forms": forms}, "translations")


def _as_script(data: object, name: str) -> str:
    return json_script(data, name, encoder=UnescapedEncoder)


class UnescapedEncoder(json.JSONEncoder):
    """Leaves non-ASCII text unescaped, because each escaped Arabic letter would take six bytes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "ensure_ascii": False})


@register.filter
def bonus_name(bonus: str) -> str:
    return str(bonuses.NAMES[bonus])


@register.filter
def on_a_throw(flag: str, match: Match) -> str:
    """Names a flag of the dice log: after its bonus, unless the match's rules let another give the same."""
    return str((bonuses.NAMES if match.rules["version"] == 1 else bonuses.ON_A_THROW)[flag])


@register.filter
def level_name(level: str) -> str:
    return str(characters.NAMES[level])


@register.filter
def level_style(level: str) -> str:
    return str(characters.STYLES[level])


@register.simple_tag
def three_of(player: User) -> list[dict[str, object]]:
    """Each child's outfit and `look`, for site/parts/child.html."""
    shown = outfits.shown(player.team, player.outfits)
    return [{**outfit, "look": look} for look, outfit in zip(player.team, shown, strict=True)]


@register.filter
def level_lines(level: str) -> characters.Lines:
    return characters.LINES[level]


@register.simple_tag
def first_levels() -> tuple[str, ...]:
    return LEVELS
