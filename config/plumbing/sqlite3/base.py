"""Django's SQLite backend, with connections that a web process can use again.

Under ASGI each request opens a connection, and SQLite then reads the whole schema, which takes longer than a move.
"""

import sqlite3
from contextlib import suppress
from typing import Any, ClassVar

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    # A command keeps none, because it may replace the file, which must then be closed.
    most_spare: ClassVar[int] = 0
    _spare: ClassVar[list[sqlite3.Connection]] = []

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        with suppress(IndexError):
            return self._spare.pop()
        return super().get_new_connection(conn_params)

    def _close(self) -> None:
        is_sound = not (self.errors_occurred or self.in_atomic_block or self.connection.in_transaction)
        if is_sound and len(self._spare) < self.most_spare:
            self._spare.append(self.connection)
        else:
            super()._close()  # type: ignore[misc]
