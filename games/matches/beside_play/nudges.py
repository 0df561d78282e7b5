"""In a match with no clock, the player who waits can remind the other of it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import policy
from games.engine import Side
from games.errors import Refusal
from games.matches import remarks
from games.matches.access import playing_seat
from games.matches.happenings import Nudged, announce
from games.models import Match, Seat
from games.wording import gettext_noop, ngettext_lazy

BETWEEN_NUDGES = timedelta(days=3)


def next_allowed(seat: Seat) -> datetime | None:
    """From when the player may nudge in this turn. None if not at all."""
    match = seat.match
    if not match.is_open_ended or match.status != Match.Status.PLAYING or match.to_move == seat.side:
        return None
    return seat.nudged_at + BETWEEN_NUDGES if seat.nudged_at else match.started_at


@transaction.atomic
def nudge(*, match_id: str, player: User, side: Side | None = None) -> Seat:
    seat = playing_seat(match_id=match_id, player=player, side=side, lock=True)
    if not (allowed_from := next_allowed(seat)) or not seat.opponent.player:
        raise Refusal("not_possible", gettext_noop("You can nudge only while you wait, in a match with no clock."))
    policy.require_between(player, seat.opponent.player, "nudge")
    if seat.nudged_at and allowed_from > timezone.now():
        why = ngettext_lazy(
            "You can nudge once in %(count)s day.", "You can nudge once in %(count)s days.", BETWEEN_NUDGES.days
        )
        raise Refusal("not_possible", why)
    seat.nudged_at = timezone.now()
    seat.save(update_fields=["nudged_at"])
    remarks.add(seat.match, "nudged", seat.side)
    seat.match.save(update_fields=remarks.FIELDS)
    announce(Nudged(seat.match))
    return seat
