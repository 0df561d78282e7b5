"""The background work. Each job has a thread of its own, so that slow mail never delays a clock."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from django.db import connection

from games.services import computer, deadlines, outbox, uptime, vacation

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    # Does what is due now. If it returns a count above zero, there may be more, and it is called again at once.
    step: Callable[[], int | None]
    pause_seconds: float


WEB_JOBS = (Job("web pulse", partial(uptime.beat, "web"), uptime.BEAT_SECONDS),)
JOBS = (
    Job("worker pulse", partial(uptime.beat, "worker"), uptime.BEAT_SECONDS),
    Job("deadlines", deadlines.enforce_deadlines, 1),
    Job("vacations", vacation.end_spent_vacations, 30),
    Job("mail", outbox.send_due_mail, 1),
    Job("computer", computer.take_due_turns, 0.25),
)


def start(jobs: Iterable[Job]) -> None:
    """Every job's work is in the database, so its thread may die with the process at any moment."""
    for job in jobs:
        threading.Thread(target=_repeat, args=(job,), name=job.name, daemon=True).start()


def _repeat(job: Job) -> None:
    failing = False
    while True:
        try:
            more, failing = job.step(), False
        except Exception:
            if not failing:
                logger.exception("The job '%s' failed, and is being retried", job.name)
            more, failing = 0, True
        # Hands a pooled connection back, and drops a broken one.
        if failing or connection.vendor != "sqlite":
            connection.close()
        if not more:
            time.sleep(job.pause_seconds)
