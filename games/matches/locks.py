"""The one order in which the site locks rows, so that no two transactions can wait for each other:

1. the queue of quick pairing, or the pulse
2. a club
3. tournaments
4. players, and then their vacations
5. matches
6. ratings
7. notices, and then their receivers
8. whatever else belongs to one of these

Rows of one kind are locked by their primary keys, and all that a transaction will need are locked before it changes the
first. SQLite has one lock for the whole database, so there these functions only read.
"""

import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
# The id of PostgreSQL's advisory lock. Any number will do that no other program uses in the same database.
PAIRING_QUEUE = 0x57F_0001
# How many matches one step of a long piece of work begins or ends.
MATCHES_A_STEP = 8
# SQLite has no queue: a waiting move tries again every 0.1 s, so a rest must be longer than that.
WORK_SECONDS, REST_SECONDS = 0.1, 0.11
# Long pieces of work take turns, or one would use the other's rests.
_long_work = threading.Lock()


def hold(rows: QuerySet[Row], *, to_delete: bool = False) -> None:
    """Locks the rows until the transaction ends. With `to_delete`, no new row can refer to them either."""
    list(rows.order_by("pk").select_for_update(no_key=not to_delete, of=["self"]).values_list("pk"))


def in_order(rows: QuerySet[Row]) -> QuerySet[Row]:
    """Wraps `rows` for an `update` or `delete`, which by itself would lock them in any order and could deadlock."""
    locked = rows.order_by("pk").select_for_update(no_key=True, of=["self"])
    return rows.model._base_manager.filter(pk__in=locked.values("pk"))


def queue_for_pairing() -> None:
    """Lets one quick pairing run at a time. It is an advisory lock, because an empty lobby has no row to lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [PAIRING_QUEUE])


def in_short_steps(step: Callable[[], object]) -> None:
    """For work that would hold up moves. Calls `step`, each time in a transaction, until it returns something false."""
    steps, goes_on = 0, True
    while goes_on:
        with _long_work if _holds_up_every_write() else nullcontext():
            rest_at = time.monotonic() + WORK_SECONDS
            while goes_on and time.monotonic() < rest_at:
                with transaction.atomic():
                    steps, goes_on = steps + 1, bool(step())
            if goes_on or steps > 1:
                let_moves_in()


def let_moves_in() -> None:
    """Call it between two transactions that are not short."""
    time.sleep(REST_SECONDS * _holds_up_every_write())


def _holds_up_every_write() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block
