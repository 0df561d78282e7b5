"""Notices outages and jumps of the server's clock, so that neither changes how much time a player has left.

The site is up while both a web process and a worker beat. Clocks are enforced only up to the last such moment, and that
moment moves past an outage in the same transaction that extends the deadlines, so nobody can lose to one. A clock that
is put forward looks like an outage. One that is put back takes the deadlines back with it.
"""

import logging
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from games.matches import sql
from games.matches.timing import time_shifts
from games.models import Pulse

logger = logging.getLogger(__name__)
Role = Literal["web", "worker"]
BEAT_SECONDS = 1
# A gap this long means that a beat was missed, and is given back to the clocks that it could decide.
MISSED_BEAT = timedelta(seconds=2 * BEAT_SECONDS)
# From this length on, everything that is due at some time is moved.
SHORTEST_OUTAGE = timedelta(seconds=10)


def up_until() -> datetime | None:
    """Never in the future, where the pulse is from the moment that the clock is put back until the next beat."""
    pulse = Pulse.objects.first()
    return min(pulse.web_at, pulse.worker_at, timezone.now()) if pulse else None


def is_up() -> bool:
    """False during an outage, and after it until its time has been given back."""
    moment = up_until()
    return moment is not None and timezone.now() - moment < SHORTEST_OUTAGE


def clock_time(turn_started_at: datetime) -> datetime:
    """The moment up to which a turn is charged: now, unless its deadline is still to be moved by a beat."""
    pulse, now = Pulse.objects.first(), timezone.now()
    last = min(pulse.web_at, pulse.worker_at) if pulse else now
    has_missed_beats, was_put_back = now - last >= MISSED_BEAT, last - now >= SHORTEST_OUTAGE
    began_just_now = timedelta() <= now - turn_started_at < MISSED_BEAT
    return max(last if has_missed_beats or (was_put_back and not began_just_now) else now, turn_started_at)


def beat(role: Role) -> None:
    if role == "web" and sql.moves_are_held_up():
        return
    now = timezone.now()
    # Nearly always no beat has been missed, and then one statement does it. It may have waited long for its lock.
    if not sql.beat_if_steady(role, since=now - MISSED_BEAT, now=now) or timezone.now() - now > MISSED_BEAT / 4:
        _beat_after_a_gap(role)


@transaction.atomic
def _beat_after_a_gap(role: Role) -> None:
    first_beat = {"web_at": timezone.now(), "worker_at": timezone.now()}
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults=first_beat)
    now, before = timezone.now(), min(pulse.web_at, pulse.worker_at)
    put_back = max(pulse.web_at, pulse.worker_at) - now
    if put_back >= SHORTEST_OUTAGE:
        # Both, or a process that has died would count as alive until the clock had caught up.
        pulse.web_at, pulse.worker_at = min(pulse.web_at, now), min(pulse.worker_at, now)
    setattr(pulse, f"{role}_at", max(now, getattr(pulse, f"{role}_at")))
    if now - before >= MISSED_BEAT > now - min(pulse.web_at, pulse.worker_at):
        # The gap ends now, and not at the last beat of the other role, which has gone on meanwhile.
        pulse.web_at, pulse.worker_at = max(pulse.web_at, now), max(pulse.worker_at, now)
    pulse.save()
    after = min(pulse.web_at, pulse.worker_at)
    if after - before >= SHORTEST_OUTAGE and (count := time_shifts.forward(before, after)):
        seconds = (after - before).total_seconds()
        logger.info("The site was down for %d s; gave that time back in %d matches", seconds, count)
    # A gap may close in two steps, one for each role, and the first may be short.
    if now - before >= MISSED_BEAT and before < after < before + SHORTEST_OUTAGE:
        time_shifts.forward_briefly(before, after)
    if before - after >= SHORTEST_OUTAGE:
        time_shifts.back(before, after)
    if put_back >= SHORTEST_OUTAGE:
        logger.warning("The clock was put back by %d s, or two machines disagree by that", put_back.total_seconds())
        time_shifts.out_of_the_future(now)
        time_shifts.hasten_messages(now)


@transaction.atomic
def mend_future_times() -> None:
    """For a clock that was ahead too briefly for any beat to see it."""
    _beat_after_a_gap("worker")
    time_shifts.out_of_the_future(timezone.now())
