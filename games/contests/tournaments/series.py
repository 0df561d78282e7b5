"""Recurring tournaments: scheduling one, and when it comes round."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.preferences import time_zones
from games import policy
from games.contests.tournaments import making
from games.errors import Malformed, Refusal
from games.matches.typed_text import checked_title
from games.models import Tournament


def scheduled() -> QuerySet[Tournament]:
    """The next tournament of each series."""
    return Tournament.objects.filter(status=Tournament.Status.OPEN, repeats_every__isnull=False)


def schedule(plan: making.Plan, *, days: int, first: datetime | None, zone: str) -> Tournament:
    """`first` is in the series' zone unless it has its own. Without it, the first start is in `days` days."""
    if days > making.LONGEST_WAIT.days:
        raise Malformed(f"It can come every {making.LONGEST_WAIT.days} days at most.")
    if same := scheduled().filter(name=checked_title(plan.name)).first():
        raise Refusal("not_possible", f"{same.name} is scheduled already. Stop it first to change it.")
    every = timedelta(days=days)
    first = first or next_start(timezone.now(), every, zone)
    first = first if first.tzinfo else first.replace(tzinfo=ZoneInfo(zone or "UTC"))
    return making.save_new(replace(plan, next_round_at=first, repeats_every=every, repeats_from=first, time_zone=zone))


def zone_for(name: str) -> ZoneInfo:
    """The zone of that name, or with no name the one that most players live in."""
    players = User.objects.filter(policy.able_to("be_trusted")).exclude(policy.of_kind("bot")).exclude(time_zone="")
    zones = players.values("time_zone").annotate(count=Count("pk")).order_by("-count", "time_zone")
    name = name or next((zone["time_zone"] for zone in zones[:1]), "")
    return ZoneInfo(name if name in time_zones() else "UTC")


def next_start(first: datetime, every: timedelta, zone_name: str) -> datetime:
    """The first start after now. It is counted from `first`, so an hour that the clocks skip moves only one start."""
    local, now = first.astimezone(zone_for(zone_name)), timezone.now()
    # Adding to a local time keeps its time of day.
    local += every * max((now - first) // every - 1, 0)
    while local.astimezone(UTC) <= now:
        local += every
    return local.astimezone(UTC)
