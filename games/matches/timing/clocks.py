"""Sets and moves the deadline of a turn."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine import Side
from games.errors import Refusal
from games.matches import remarks
from games.matches.access import playing_seat
from games.matches.happenings import DeadlineMoved, FellSilent, TimeGiven, announce
from games.matches.timing import outages
from games.models import Match, Seat
from games.models.terms import DAY
from games.wording import gettext_noop, ngettext_lazy

# A match with no clock must still end if its player never comes back.
ABANDONED_AFTER = timedelta(days=90)
# Between two players, both are warned this long before.
WARNING = timedelta(days=30)
MOST_TIME_BY_GIFTS = timedelta(days=30)


def stops_for_vacation(match: Match) -> bool:
    """Only slow clocks stop, and none in a tournament, because all the other entrants would have to wait too."""
    return match.clock.is_slow and not match.is_in_a_round


def gift_seconds(match: Match) -> int | None:
    if match.is_in_a_round:
        return None
    return match.clock_seconds and (DAY if match.clock.is_slow else 60)


def end_turn(match: Match) -> None:
    """In a match with banks, the side to move keeps the time that it has left, and gets the increment."""
    if match.banks and match.deadline and match.turn_started_at:
        left = max(match.deadline - outages.clock_time(match.turn_started_at), timedelta())
        match.banks = {**match.banks, match.to_move: left.total_seconds() + (match.increment_seconds or 0)}


def start_turn(match: Match) -> None:
    seconds = match.banks[match.to_move] if match.banks else match.clock_seconds
    allowed = ABANDONED_AFTER if seconds is None else timedelta(seconds=seconds)
    allowed -= WARNING * match.is_open_ended
    if stops_for_vacation(match) and match.mover.is_on_vacation:
        match.deadline, match.frozen_time = None, allowed
    else:
        # Count from `turn_started_at`, not from now: a jump of the clock between the two would be given back twice.
        match.deadline, match.frozen_time = (match.turn_started_at or timezone.now()) + allowed, None


def calls_off_at(match: Match) -> datetime | None:
    """For a match with no clock whose players have been warned."""
    return match.deadline if match.is_open_ended and match.warned_in_turn == match.turn > 0 else None


def warn_of_silence(match: Match) -> None:
    """The warning's time counts from now, so that it is never cut short."""
    match.warned_in_turn, match.deadline = match.turn, timezone.now() + WARNING
    remarks.details_changed(match)
    match.save(update_fields=["warned_in_turn", "deadline", *remarks.FIELDS])
    announce(FellSilent(match))


def time_left(match: Match) -> timedelta:
    return match.deadline - timezone.now() if match.deadline else match.frozen_time or timedelta()


def give_time(*, match_id: str, player: User, deadline: datetime | None = None, side: Side | None = None) -> Seat:
    """`deadline` is the one that the giver was looking at, so that a gift sent twice is made once."""
    with transaction.atomic():
        seat = playing_seat(match_id=match_id, player=player, side=side, lock=True)
        match, seconds = seat.match, gift_seconds(seat.match)
        if match.is_in_a_round:
            raise Refusal("not_possible", gettext_noop("No time can be given in a tournament."))
        if not seconds:
            raise Refusal("not_possible", gettext_noop("This match has no clock."))
        if match.to_move == seat.side:
            raise Refusal(
                "not_possible", gettext_noop("You can give time only while your opponent's clock is running.")
            )
        if deadline and deadline != (match.deadline and match.deadline.replace(microsecond=0)):
            raise Refusal(
                "stale", gettext_noop("The clock has changed since you last saw it, so no more time was given.")
            )
        if time_left(match) + timedelta(seconds=seconds) > MOST_TIME_BY_GIFTS:
            raise Refusal(
                "not_possible",
                ngettext_lazy(
                    "A turn cannot be given more than %(count)s day.",
                    "A turn cannot be given more than %(count)s days.",
                    MOST_TIME_BY_GIFTS.days,
                ),
            )
        remarks.add(match, "time_given", seat.side, seconds=seconds)
        _add_time(match, timedelta(seconds=seconds), by_staff=False)
    return seat


def extend(*, match: Match, by: timedelta) -> None:
    """Adds to the running turn of a locked match, for staff."""
    remarks.add(match, "time_extended", match.to_move, seconds=int(by.total_seconds()))
    _add_time(match, by, by_staff=True)


def _add_time(match: Match, by: timedelta, *, by_staff: bool) -> None:
    if match.deadline:
        _set_clock(match, deadline=match.deadline + by)
    else:
        _set_clock(match, frozen_time=time_left(match) + by)
    announce(TimeGiven(match, int(by.total_seconds()), by_staff))


def freeze(*, match: Match) -> None:
    remarks.details_changed(match)
    _set_clock(match, frozen_time=time_left(match))


def thaw(*, match: Match) -> None:
    move_deadline(match=match, to=timezone.now() + time_left(match))


def move_deadline(*, match: Match, to: datetime) -> None:
    remarks.details_changed(match)
    _set_clock(match, deadline=to)


def _set_clock(match: Match, deadline: datetime | None = None, frozen_time: timedelta | None = None) -> None:
    match.deadline, match.frozen_time = deadline, frozen_time
    match.save(update_fields=["deadline", "frozen_time", *remarks.FIELDS])
    announce(DeadlineMoved(match))
