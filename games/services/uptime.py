"""Notices outages, and gives their time back.

The site is up while both a web process and a worker beat. Clocks are enforced only up to the last such moment, and that
moment moves past an outage in the same transaction that extends the deadlines, so nobody can lose to one.
"""

import logging
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import F, Value
from django.utils import timezone

from games.models import Match, Pulse

logger = logging.getLogger(__name__)
BEAT_SECONDS = 2
SHORTEST_OUTAGE = timedelta(seconds=10)


def up_until() -> datetime | None:
    pulse = Pulse.objects.first()
    return min(pulse.web_at, pulse.worker_at) if pulse else None


@transaction.atomic
def beat(role: Literal["web", "worker"]) -> None:
    first_beat = {"web_at": timezone.now(), "worker_at": timezone.now()}
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults=first_beat)
    was_up = min(pulse.web_at, pulse.worker_at)
    setattr(pulse, f"{role}_at", max(timezone.now(), getattr(pulse, f"{role}_at")))
    pulse.save()
    is_up = min(pulse.web_at, pulse.worker_at)
    if is_up - was_up >= SHORTEST_OUTAGE:
        _give_back(was_up, is_up)


def _give_back(start: datetime, end: datetime) -> None:
    running = Match.objects.filter(deadline__gt=start)
    told = {"aside_count": F("aside_count") + 1}
    # A turn that began during the outage lost only the rest of it.
    count = running.filter(turn_started_at__gt=start, turn_started_at__lt=end).update(
        deadline=F("deadline") + (Value(end) - F("turn_started_at")), **told
    )
    count += running.exclude(turn_started_at__gt=start).update(deadline=F("deadline") + (end - start), **told)
    if count:
        logger.info(
            "The site was down for %d s; gave that time back in %d matches", (end - start).total_seconds(), count
        )
