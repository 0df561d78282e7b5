"""Decides whose turn it is to do a piece of background work. Every queue is a table with a column of due times.

A worker claims a row by moving its due time forward. That is its lease: if the worker dies, the row falls due again.
"""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import Case, Model, QuerySet, Value, When
from django.utils import timezone

from games.models.match import Match
from games.models.notices import Delivery, Mail, Notice, Receiver
from games.models.reviews import Review
from games.models.rule_sets import Trial

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Queue(Generic[Row]):
    model: type[Row]
    column: str = "due_at"
    lease: timedelta = timedelta()
    first_retry: timedelta = timedelta()
    growth: int = 2
    slowest_retry: timedelta = timedelta()

    def due(self, now: datetime | None = None) -> QuerySet[Row]:
        """The rows that have waited longest come first."""
        return self._rows(**{f"{self.column}__lte": now or timezone.now()}).order_by(self.column, "pk")

    def from_both_ends(self, rows: QuerySet[Row, Any], *, oldest: int, newest: int) -> list[Any]:
        """The first of these due rows. If there are more, the last go before them, so news waits for no backlog."""
        first = list(rows[:oldest])
        return first if len(first) < oldest else [*rows.reverse()[:newest], *first]

    def claim(self, rows: QuerySet[Row], most: int | None = None) -> list[Row]:
        """Leases the first of these rows that no other worker is claiming at this moment."""
        # An idle poll must not open a transaction, which on SQLite makes every move wait.
        if not rows[:most].exists():
            return []
        with transaction.atomic():
            claimed = list(rows.select_for_update(skip_locked=True, no_key=True)[:most])
            changes = {self.column: timezone.now() + self.lease, **self._token(uuid.uuid4())}
            self._rows(pk__in=[row.pk for row in claimed]).update(**changes)
        for row in claimed:
            vars(row).update(changes)
        return claimed

    def renew(self, rows: Sequence[Row]) -> None:
        until = timezone.now() + self.lease
        # Writing at every step would cost more than the work.
        if aging := [row for row in rows if abs(until - getattr(row, self.column)) >= self.lease / 4]:
            self._held(aging).update(**{self.column: until})
            for row in aging:
                setattr(row, self.column, until)

    def release(self, rows: Sequence[Row], due: datetime | None, **changes: object) -> bool:
        """Returns False, and changes nothing, if another worker has taken the rows over or staff have stopped them."""
        return bool(rows and self._held(rows).update(**{self.column: due}, **self._token(None), **changes))

    def back_off(self, failures: int) -> timedelta:
        return min(self.first_retry * int(self.growth ** min(max(failures - 1, 0), 12)), self.slowest_retry)

    def hasten(self, now: datetime, **which: object) -> None:
        """For a clock that was put back. Work that then comes up too early is put off again by its worker."""
        soonest: Case | datetime = now
        if self._token(None):
            # A message that is being sent keeps a whole lease, so that it is not sent twice.
            soonest = Case(When(lease=None, then=Value(now)), default=Value(now + self.lease))
        self._rows(**{f"{self.column}__gt": now}).filter(**which).update(**{self.column: soonest})

    def _rows(self, **which: object) -> QuerySet[Row]:
        return self.model._default_manager.filter(**which)

    def _token(self, token: uuid.UUID | None) -> dict[str, Any]:
        """Where doing the work twice does harm, the table has a `lease` column that names the claim."""
        return {"lease": token} if hasattr(self.model, "lease") else {}

    def _held(self, rows: Sequence[Row]) -> QuerySet[Row]:
        tokens = {"lease__in": {vars(row)["lease"] for row in rows}} if self._token(None) else {}
        return self._rows(pk__in=[row.pk for row in rows], **tokens)


COMPUTER_TURNS = Queue(Match, "computer_due", lease=timedelta(seconds=10))
# The lease is longer than the coach is given to answer.
REVIEWS = Queue(Review, lease=timedelta(seconds=130))
TRIALS = Queue(Trial, lease=timedelta(seconds=130))
MAIL = Queue(Mail, lease=timedelta(minutes=1), first_retry=timedelta(seconds=4), slowest_retry=timedelta(minutes=15))
# The lease is twice the longest call.
RECEIVERS = Queue(Receiver, "waits_until", timedelta(seconds=30), timedelta(seconds=5), 3, timedelta(hours=1))
# These two need no lease. A notice is dispatched in one transaction, and a delivery goes under its receiver's lease.
NOTICES, DELIVERIES = Queue(Notice), Queue(Delivery)
# Nor do orders, which play a turn in one transaction.
ORDERS = Queue(Match, "orders_due")
