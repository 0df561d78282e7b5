"""Prepared statements through libpq's blocking calls.

psycopg sends a query and polls for its answer, and gives up Python's interpreter lock about eight times on the way.
With many moves at once, taking the lock back costs more than the query. A blocking call gives it up only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg import abc, errors, pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult


@dataclass(frozen=True)
class Statement:
    name: bytes
    # It remembers how to convert each parameter and column.
    converter: abc.Transformer


class PreparedCursor:
    """Has as much of a cursor as Django's query log and error handling need. Keep one for each connection."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection = connection
        self._statements: dict[str, Statement] = {}
        self._rows: list[Any] = []

    def execute(self, sql: str, values: Sequence[Any]) -> None:
        """`sql` has a `%s` for each value, and the server works out its type from where it stands."""
        server = self._connection.pgconn
        if not self._connection.autocommit and server.transaction_status == pq.TransactionStatus.IDLE:
            self._checked(server.exec_(b"BEGIN"))
        statement = self._statements.get(sql) or self._prepare(sql, len(values))
        texts = statement.converter.dump_sequence(values, [PyFormat.TEXT] * len(values))
        result = self._checked(server.exec_prepared(statement.name, texts))  # type: ignore[arg-type]
        statement.converter.set_pgresult(result)
        self._rows = statement.converter.load_rows(0, result.ntuples, tuple)

    def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return rows

    def commit(self) -> None:
        if self._connection.pgconn.transaction_status != pq.TransactionStatus.IDLE:
            self._checked(self._connection.pgconn.exec_(b"COMMIT"))

    def _prepare(self, sql: str, count: int) -> Statement:
        name = f"statement{len(self._statements)}".encode()
        numbered = sql % tuple(f"${number + 1}" for number in range(count))
        self._checked(self._connection.pgconn.prepare(name, numbered.encode()))
        self._statements[sql] = Statement(name, Transformer(self._connection))
        return self._statements[sql]

    def _checked(self, result: PGresult) -> PGresult:
        if result.status in (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK):
            return result
        if self._connection.closed:
            raise psycopg.OperationalError(result.get_error_message())
        raise errors.error_from_result(result)
