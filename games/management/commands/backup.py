import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection


class Command(BaseCommand):
    help = "Copies the SQLite database to a new file, whole and consistent, even while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: back it up with pg_dump.")
        copy_sqlite(Path(connection.settings_dict["NAME"]), file)
        self.stdout.write(f"Wrote {file}. It holds the dice of live matches, so keep it private.")


def copy_sqlite(source: Path, target: Path) -> None:
    """A plain copy of the file would miss what is still in its write-ahead log."""
    if not source.is_file():
        raise CommandError(f"There is no database at {source}.")
    try:
        os.close(os.open(target, os.O_CREAT | os.O_EXCL, 0o600))
    except OSError as error:
        raise CommandError(f"Cannot make {target}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
    except sqlite3.Error as error:
        target.unlink()
        raise CommandError(f"Cannot copy {source}: {error}.") from None
