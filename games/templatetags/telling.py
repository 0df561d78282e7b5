"""Gives templates and scripts the wording in games/telling."""

from functools import cache

from django import template
from django.utils.html import json_script
from django.utils.translation import get_language

from games.telling import bonuses
from games.telling.sentences import for_browser

register = template.Library()


@register.simple_tag
def sentences() -> str:
    """The table that static/js/game/sentences.js reads. A page that tells of a match needs it once."""
    return _script_in(get_language())


@cache
def _script_in(language: str) -> str:
    return json_script(for_browser(), "sentences")


@register.filter
def bonus_name(bonus: str) -> str:
    return str(bonuses.NAMES[bonus])


@register.filter
def bonus_effect(bonus: str) -> str:
    return str(bonuses.EFFECTS[bonus])
