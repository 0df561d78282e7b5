"""Values as staff read them."""

from datetime import datetime

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from games.display import clocks, endings, rule_sets
from games.models import Match


def when(moment: datetime | None) -> str:
    return format_date(timezone.localtime(moment), "j M Y, H:i T") if moment else ""


def counted(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def badge(text: str, tone: str = "") -> str:
    return format_html('<span class="badge {}">{}</span>', tone, text)


def standing_of(match: Match) -> str:
    if match.status == Match.Status.WAITING:
        return "Not yet accepted"
    if match.status == Match.Status.PLAYING:
        return f"Turn {match.turn}, {match.to_move} to move"
    if match.started_at is None:
        return "Never started"
    ending = endings.for_staff(match.reason, has_winner=bool(match.winner))
    winner = next((seat for seat in match.sides.values() if seat.side == match.winner), None)
    if match.annulled:
        return f"No result (before it was annulled: {ending}{f', in favour of {winner.name}' if winner else ''})"
    return f"{winner.name} won: {ending}" if winner else ending.capitalize()


def status_badge(match: Match) -> str:
    if match.annulled:
        return badge("annulled", "error")
    return badge("live", "gold") if match.status == Match.Status.PLAYING else badge(match.status)


def terms_of(match: Match) -> str:
    stakes = (
        "one device" if match.same_device else "rated" if match.rated else "practice" if match.practice else "casual"
    )
    aids = "" if match.aids else ", no fog aids"
    rules = f", {rule_sets.label_of(match.ruleset)}" if match.ruleset else ""
    return f"{match.size}, {stakes}, {clocks.terms(match.clock)}{aids}{rules}"


def pairing_of(match: Match) -> str:
    """The two players' names, red first once play has begun. Until then the sides are secret, so the maker is first."""
    if match.same_device and (holder := match.sides["red"].player):
        return f"{holder.display_name} on one device"
    first, second = (match.sides["red"], match.sides["blue"]) if match.started_at else (match.maker, match.invitee)
    return f"{first.name} v {second.name}"
