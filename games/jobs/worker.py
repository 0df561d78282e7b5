"""The background work. Each job has a thread of its own, so that slow mail never delays a clock."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from django.db import connection

from accounts import sessions
from games.balance import real_matches, trials, weeks
from games.contests.league import pairing as league
from games.contests.tournaments import rounds
from games.jobs import lookout
from games.jobs.backups import nightly
from games.matches import orders
from games.matches.beside_play import online
from games.matches.starting import quick_pairing
from games.matches.timing import deadlines, outages, presence, vacation
from games.models.leases import COMPUTER_TURNS, MAIL, NOTICES, ORDERS, REVIEWS, TRIALS
from games.notices import dispatch, outbox
from games.notices.deliveries import sending as deliveries
from games.notices.mail import sending as mail
from games.opponents import computer
from games.people import guests, suspensions
from games.study import reviews

logger = logging.getLogger(__name__)
STUCK_SECONDS = 900
# How long a process that is told to stop waits for the steps that are under way.
FINISH_SECONDS = 3
# Threads share one interpreter. Beside a web server, a job that gives way rests this many times as long as it works.
REST_FOR_WORK = 5
LOOK_SECONDS = 0.25


@dataclass(frozen=True)
class Job:
    name: str
    # Does what is due now. If it returns a count above zero, there may be more, and it is called again at once.
    step: Callable[[], int | None]
    pause_seconds: float
    # If it has any of these, it is not called after a pause until one of them finds a row.
    work: tuple[lookout.Work, ...] = ()
    # Finishes the work that is under way when the process stops.
    last_step: Callable[[], None] = lambda: None
    # It can have a long queue, and nobody is waiting at a screen for it.
    gives_way: bool = False
    # Its steps are write transactions. Back to back, they would keep moves from SQLite's lock, from any process.
    only_writes: bool = False
    # How much longer than STUCK_SECONDS a step may take.
    extra_seconds: float = 0


def _while_up(step: Callable[[], int]) -> Callable[[], int]:
    """For what expires. It waits after an outage or a jump of the clock, until the lost time has been given back."""
    return lambda: step() if outages.is_up() else 0


_mail, _deliveries = mail.Sender(), deliveries.Sender()
WEB_PULSE = Job("web pulse", partial(outages.beat, "web"), outages.BEAT_SECONDS)
WEB_JOBS = (WEB_PULSE,)
JOBS = (
    Job("worker pulse", partial(outages.beat, "worker"), outages.BEAT_SECONDS),
    Job("deadlines", deadlines.enforce_deadlines, 1, (presence.pressing_matches, presence.timed_rounds)),
    Job("quick pairing", quick_pairing.pair_the_waiting, 1, (lambda now: quick_pairing.waiting(),)),
    Job("orders", orders.play_due_turns, 0.25, (ORDERS.due,)),
    Job("old presence", presence.prune, 600),
    Job("old marks of being online", online.prune, 600),
    Job("tournaments", rounds.advance_tournaments, 1, (rounds.due,)),
    Job("leagues", league.advance_leagues, 5, (league.running,)),
    Job("vacations", _while_up(vacation.end_spent_vacations), 30),
    Job("suspensions", _while_up(suspensions.end_served_suspensions), 60),
    Job("idle guests", _while_up(guests.clear_idle_guests), 60, only_writes=True),
    Job("expired sessions", _while_up(sessions.clear_expired), 60, only_writes=True),
    Job("backups", nightly.Nightly().step, 60, extra_seconds=nightly.LONGEST_SECONDS),
    Job("future times", outages.mend_future_times, 30),
    # A batch costs little more than a single notice, so they are left to gather.
    Job("notices", lambda: dispatch.dispatch_notices() >= dispatch.BATCH, 0.5, (NOTICES.due,), gives_way=True),
    Job("mail", _mail.step, 1, (MAIL.due,), last_step=_mail.finish, gives_way=True),
    Job("push and webhooks", _deliveries.step, 0.25, (deliveries.ready,), last_step=_deliveries.finish, gives_way=True),
    Job("old notices", outbox.prune, 3600, only_writes=True),
    *(Job(name, step, 0.25, (COMPUTER_TURNS.due,)) for name, step in computer.pool().items()),
    Job("reviews", reviews.make_due_review, 1, (REVIEWS.due,)),
    Job("trials of rule sets", trials.play_a_match, 1, (TRIALS.due,)),
    Job("sums for the balance", real_matches.catch_up, 5, (real_matches.behind,), only_writes=True),
    Job("weeks", weeks.count_a_week, 600, gives_way=True),
)


class Runner(threading.Thread):
    """Repeats a job. Its work is in the database, so the thread may die with the process at any moment."""

    def __init__(self, job: Job) -> None:
        super().__init__(name=job.name, daemon=True)
        self.job = job
        self.failures_in_a_row = 0
        self.stopping, self.woken = threading.Event(), threading.Event()
        # While it sleeps until it has work: from when on to look for some.
        self.looks_from: float | None = None
        self._step_began_at = time.monotonic()

    def is_stuck(self) -> bool:
        is_late = (
            time.monotonic() - self._step_began_at > self.job.pause_seconds + self.job.extra_seconds + STUCK_SECONDS
        )
        return is_late and self.looks_from is None

    def wake(self) -> None:
        self._step_began_at, self.looks_from = time.monotonic(), None
        self.woken.set()

    def _sleep_until_there_is_work(self) -> None:
        self.woken.clear()
        # The next look may be up to LOOK_SECONDS away, which is part of the pause.
        self.looks_from = time.monotonic() + self.job.pause_seconds - LOOK_SECONDS
        if not self.stopping.is_set():
            self.woken.wait()

    def run(self) -> None:
        while not self.stopping.is_set():
            self._step_began_at, worked = time.monotonic(), time.thread_time()
            try:
                more = self.job.step()
            except Exception:
                if not (self.failures_in_a_row or self.stopping.is_set()):
                    logger.exception("The job '%s' failed, and is being retried", self.name)
                more = 0
                self.failures_in_a_row += 1
            else:
                if self.failures_in_a_row:
                    logger.info("The job '%s' works again", self.name)
                self.failures_in_a_row = 0
            # Hands a pooled connection back, and drops a broken one.
            if self.failures_in_a_row or connection.vendor != "sqlite":
                connection.close()
            if not more and self.job.work and not self.failures_in_a_row:
                self._sleep_until_there_is_work()
            elif not more:
                self.stopping.wait(self.job.pause_seconds)
            elif self.job.only_writes:
                self.stopping.wait((time.monotonic() - self._step_began_at) * REST_FOR_WORK)
            elif self.job.gives_way and any(runner.job is WEB_PULSE for runner in running()):
                self.stopping.wait((time.thread_time() - worked) * REST_FOR_WORK)
        self.job.last_step()


def _wake_those_with_work(runners: Sequence[Runner]) -> None:
    sleepers = [one for one in runners if (since := one.looks_from) is not None and since <= time.monotonic()]
    works = list(dict.fromkeys(work for runner in sleepers for work in runner.job.work))
    has_rows = dict(zip(works, lookout.which_have_work(works), strict=True)) if works else {}
    for runner in sleepers:
        if any(map(has_rows.get, runner.job.work)):
            runner.wake()
        else:
            runner.looks_from = time.monotonic() + runner.job.pause_seconds - LOOK_SECONDS / 2


def start(jobs: Iterable[Job]) -> list[Runner]:
    runners = [Runner(job) for job in jobs]
    if sleepers := [runner for runner in runners if runner.job.work]:
        runners.append(Runner(Job("lookout", partial(_wake_those_with_work, sleepers), LOOK_SECONDS)))
    for runner in runners:
        runner.start()
    return runners


def running() -> list[Runner]:
    return [thread for thread in threading.enumerate() if isinstance(thread, Runner)]


def stop() -> None:
    """No job of this process takes another step."""
    for runner in running():
        runner.stopping.set()
        runner.woken.set()


def finish() -> None:
    """Stops, and lets a mail that is on its way be marked as sent."""
    stop()
    give_up_at = time.monotonic() + FINISH_SECONDS
    for runner in running():
        runner.join(max(give_up_at - time.monotonic(), 0))
