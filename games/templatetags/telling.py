"""Gives templates and scripts the wording in games/telling."""

from functools import cache

from django import template
from django.utils.html import json_script
from django.utils.translation import get_language

from games.bots import LEVELS
from games.telling import bonuses, characters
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


@register.filter
def level_name(level: str) -> str:
    return str(characters.NAMES[level])


@register.filter
def level_style(level: str) -> str:
    return str(characters.STYLES[level])


@register.simple_tag
def first_levels() -> tuple[str, ...]:
    return LEVELS
