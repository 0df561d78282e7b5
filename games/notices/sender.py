"""The worker's loop for a channel: start what is due, and record each outcome when it comes."""

from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Generic, TypeVar

Work = TypeVar("Work")
LONGEST_WAIT_SECONDS = 0.1


class BaseSender(Generic[Work]):
    """One worker's messages on their way. A step never waits long for them, however slow the other end is."""

    def __init__(self) -> None:
        self.under_way: dict[Future[Any], Work] = {}

    def start_due(self) -> int:
        """Adds to `under_way`, and returns how many rows it dealt with."""
        raise NotImplementedError

    def record(self, work: Work, outcome: Future[Any]) -> None:
        raise NotImplementedError

    def record_all(self, done: Collection[Future[Any]]) -> None:
        for outcome in done:
            self.record(self.under_way[outcome], outcome)
            # It is forgotten only now, so that the next step records it if the database is away.
            del self.under_way[outcome]

    def renew_leases(self) -> None:
        """For a channel whose messages can take longer than a lease."""

    def step(self) -> int:
        """Above zero, there is more to do."""
        self.renew_leases()
        busy = self.start_due()
        return busy + self._record_outcomes(0 if busy else LONGEST_WAIT_SECONDS)

    def finish(self) -> None:
        """Takes no more, and waits for what is on its way."""
        while self._record_outcomes(LONGEST_WAIT_SECONDS):
            self.renew_leases()

    def _record_outcomes(self, wait_seconds: float) -> int:
        count = len(self.under_way)
        self.record_all(wait(self.under_way, wait_seconds, FIRST_COMPLETED).done)
        return count
