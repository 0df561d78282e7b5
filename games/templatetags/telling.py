"""Gives templates and scripts the wording in games/telling."""

from django import template
from django.utils.html import json_script

from games.telling import bonuses

register = template.Library()


@register.simple_tag
def sentences() -> str:
    """The table that static/js/game/sentences.js reads. A page that tells of a match needs it once."""
    return json_script({"bonus_name": bonuses.NAMES, "bonus_effect": bonuses.EFFECTS}, "sentences")


@register.filter
def bonus_name(bonus: str) -> str:
    return str(bonuses.NAMES[bonus])


@register.filter
def bonus_effect(bonus: str) -> str:
    return str(bonuses.EFFECTS[bonus])
