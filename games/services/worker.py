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
STUCK_SECONDS = 900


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


class Runner(threading.Thread):
    """Repeats a job. Its work is in the database, so the thread may die with the process at any moment."""

    def __init__(self, job: Job) -> None:
        super().__init__(name=job.name, daemon=True)
        self.job = job
        self._step_began_at = time.monotonic()

    def is_stuck(self) -> bool:
        return time.monotonic() - self._step_began_at > self.job.pause_seconds + STUCK_SECONDS

    def run(self) -> None:
        failing = False
        while True:
            self._step_began_at = time.monotonic()
            try:
                more = self.job.step()
            except Exception:
                if not failing:
                    logger.exception("The job '%s' failed, and is being retried", self.name)
                more, failing = 0, True
            else:
                if failing:
                    logger.info("The job '%s' works again", self.name)
                failing = False
            # Hands a pooled connection back, and drops a broken one.
            if failing or connection.vendor != "sqlite":
                connection.close()
            if not more:
                time.sleep(self.job.pause_seconds)


def start(jobs: Iterable[Job]) -> list[Runner]:
    runners = [Runner(job) for job in jobs]
    for runner in runners:
        runner.start()
    return runners
