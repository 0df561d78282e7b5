"""A backup of a SQLite site is its database with one more table, which holds the secret key."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from django.db import connection

from config.plumbing import private_files
from games.jobs.backups.errors import BackupError
from games.models import Match

KEY_TABLE = "backup_secret_key"
# 4 MB. Each step is flushed, because one flush of a whole large copy would keep the disk from the commits of moves.
PAGES_A_STEP = 1024


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def holds_anything(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def size_of_a_copy() -> int:
    with connection.cursor() as cursor:
        return int(
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
        )


def copy(source: Path, target: Path, *, key: str | None = None, after_step: Callable[[], None] = lambda: None) -> None:
    """Copies with SQLite's backup API, because a plain file copy would miss what is still in the write-ahead log."""
    if not holds_anything(source):
        raise BackupError(f"There is no database at {source}.")
    try:
        private_files.create(target)
    except OSError as error:
        raise BackupError(f"Cannot make {target}: {error.strerror}.") from None
    try:
        with (
            target.open("r+b") as written,
            closing(sqlite3.connect(source)) as original,
            closing(sqlite3.connect(target)) as copied,
        ):

            def flush(*progress: int) -> None:
                os.fsync(written.fileno())
                after_step()

            copied.execute("PRAGMA fullfsync=ON")
            # One read transaction for all the steps. Otherwise every move would make the copy begin again.
            original.execute("BEGIN")
            original.execute("SELECT count(*) FROM sqlite_master").fetchone()
            original.backup(copied, pages=PAGES_A_STEP, progress=flush)
            original.rollback()
            # Without a write-ahead log, the copy is a single file that can be read from a read-only disk.
            copied.execute("PRAGMA journal_mode=DELETE")
            if key:
                copied.execute(f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} AS SELECT ? AS secret_key", [key])
    except (sqlite3.Error, OSError) as error:
        target.unlink()
        raise BackupError(f"Cannot copy {source}: {error}.") from None


def inspect(file: Path, *, name: Path, indexes_too: bool = False) -> str:
    """Refuses what is damaged or not ours. Returns the key that it holds, which is empty if it holds none."""
    check = "integrity_check" if indexes_too else "quick_check"
    try:
        with closing(sqlite3.connect(file)) as database:
            tables = {table for (table,) in database.execute("SELECT name FROM sqlite_master")}
            if Match._meta.db_table not in tables:
                raise BackupError(f"{name} is not a Steal the Flag database.")
            if (found := database.execute(f"PRAGMA {check}(1)").fetchone()[0]) != "ok":
                raise BackupError(f"{name} is damaged: {found.splitlines()[-1]}.")
            return database.execute(f"SELECT secret_key FROM {KEY_TABLE}").fetchone()[0] if KEY_TABLE in tables else ""
    except sqlite3.Error as error:
        raise BackupError(f"{name} is damaged, or is no backup: {error}.") from None
