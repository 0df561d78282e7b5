"""Lets a template offer only what would be allowed: `can.organise`, `player|can:"have_profile"`."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.models import User
from games import policy
from games.policy.abilities import ABILITIES

register = template.Library()


@register.filter
def can(player: object, ability: str) -> bool:
    return isinstance(player, User) and policy.can(player, ability)


@register.filter
def label(player: User | None, name: str) -> bool:
    return policy.labels_of(player)[name]


def readers_abilities(request: HttpRequest) -> dict[str, Any]:
    """A context processor. It is lazy, because an error page can be drawn before any middleware has run."""

    def asking(ability: str) -> Any:
        return lambda: policy.can(user if isinstance(user := getattr(request, "user", None), User) else None, ability)

    return {"can": {ability: asking(ability) for ability in ABILITIES}}
