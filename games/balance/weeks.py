"""How many matches were begun and how many people played, week by week. A week that is over is counted only once."""

from datetime import UTC, date, datetime, time, timedelta

from django.db.models import F
from django.utils import timezone

from games.engine import SIDES, other
from games.models import Match, Seat, Week
from games.models.terms import MatchKind

WEEKS_SHOWN = 12
RECOUNTED_EVERY = timedelta(hours=1)
WEEK = timedelta(days=7)


def mondays() -> list[date]:
    today = timezone.now().astimezone(UTC).date()
    return [today - timedelta(days=today.weekday()) - back * WEEK for back in reversed(range(WEEKS_SHOWN))]


def latest() -> list[Week]:
    return list(Week.objects.filter(monday__in=mondays()).order_by("monday"))


def count_a_week() -> int:
    now, counted_at = timezone.now(), {week.monday: week.counted_at for week in latest()}
    for monday in reversed(mondays()):
        start, last = datetime.combine(monday, time(), UTC), counted_at.get(monday)
        if last is None or (last < start + WEEK and abs(now - last) >= RECOUNTED_EVERY):
            Week.objects.update_or_create(monday=monday, defaults={**_counts(start, start + WEEK), "counted_at": now})
            return 1
    return 0


def _counts(start: datetime, end: datetime) -> dict[str, int]:
    """A player was active if he ended a turn. Both sides know when that happens, so it is no secret of a live match."""
    made = Match.objects.filter(created_at__gte=start, created_at__lt=end, started_at__isnull=False)
    next_turn = {"match__turns__started_at__range": (start, end), "match__turns__number__gt": 1}
    # Practice copies old turns, which began before its own start.
    own_turns = {"match__turns__started_at__gte": F("match__started_at"), "player__is_bot": False}
    red, blue = (
        Seat.objects.filter(side=side, match__turns__side=other(side), **next_turn, **own_turns).values("player")
        for side in SIDES
    )
    return {"matches": made.exclude(kind=MatchKind.PRACTICE).count(), "players": red.union(blue).count()}
