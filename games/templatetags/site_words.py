"""Spans of time and results, in words."""

from datetime import timedelta

from django import template

from games.matches import clocks
from games.models import Seat

register = template.Library()
register.filter("time_left", clocks.time_left)

UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))
ENDINGS = {
    "flag": ("Won: brought the flag home", "Lost the flag"),
    "resign": ("Won by resignation", "Resigned"),
    "timeout": ("Won on time", "Lost on time"),
}
NO_WINNER = {"draw": "Drawn by agreement", "turn_limit": "Drawn at the turn limit", "abort": "Called off"}


@register.filter
def span(length: timedelta) -> str:
    """The largest unit and the one after it, rounded down: a deadline must never look later than it is."""
    seconds, parts = max(0, int(length.total_seconds())), list[str]()
    for unit, size in UNITS:
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append(f"{count} {unit}{'s' * (count != 1)}" if count else "")
    return " ".join(parts[:2]).strip() or "under a minute"


@register.filter
def result(seat: Seat) -> str:
    match = seat.match
    if match.annulled:
        return "Annulled"
    return ENDINGS[match.reason][match.winner != seat.side] if match.winner else NO_WINNER[match.reason]


@register.filter
def version(seat: Seat) -> int:
    return seat.match.version_of(seat.colour)


@register.filter
def is_urgent(seat: Seat) -> bool:
    """The player's own clock is running, with under a fifth of it left."""
    match = seat.match
    return match.to_move == seat.side and clocks.time_left(match).total_seconds() < (match.clock_seconds or 0) / 5
