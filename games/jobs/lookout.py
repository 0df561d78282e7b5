"""Asks in one statement which jobs have work, so that an idle site runs none of their queries."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any, cast

from django.db import connection
from django.db.models import DateTimeField, Expression, QuerySet
from django.utils import timezone

# Given the time, the rows that a job would have to deal with. It may name too many, but must miss none.
Work = Callable[[datetime], QuerySet[Any]]


class _Now(Expression):
    """Stands for the time in a query that is compiled only once, because compiling takes far longer than running."""

    def __init__(self, offset: timedelta = timedelta()) -> None:
        super().__init__(DateTimeField())
        self.offset = offset

    def __add__(self, span: Any) -> Any:
        return _Now(self.offset + span)

    def __sub__(self, span: Any) -> Any:
        return _Now(self.offset - span)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def which_have_work(works: Sequence[Work]) -> list[bool]:
    now, compiled = timezone.now(), list(map(_compiled, works))
    values = [
        connection.ops.adapt_datetimefield_value(now + value.offset) if isinstance(value, _Now) else value
        for _, values in compiled
        for value in values
    ]
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f"EXISTS ({sql})" for sql, _ in compiled), values)
        return list(map(bool, cursor.fetchone()))


@cache
def _compiled(work: Work) -> tuple[str, Sequence[Any]]:
    return work(cast(datetime, _Now())).order_by().values("pk").query.sql_with_params()
