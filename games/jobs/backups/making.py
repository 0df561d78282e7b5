"""Makes one backup. It gets its name only when it is whole and has been checked, and it never fills the disk."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import DatabaseError, connection

from config.plumbing import private_files
from games.jobs.backups import folder, postgresql, sqlite
from games.jobs.backups.errors import BackupError

MEGABYTE = 1024 * 1024
# What a backup leaves free for the site to go on with.
RESERVE = 200 * MEGABYTE


@contextmanager
def folder_lock(*, waits: bool) -> Iterator[bool]:
    """Yields whether this process may make a backup now. The lock ends with its process, however that ends."""
    try:
        settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
        with private_files.open_lock(settings.BACKUP_DIR / ".lock") as file:
            yield locks.lock(file, locks.LOCK_EX if waits else locks.LOCK_EX | locks.LOCK_NB)
    except OSError as error:
        raise BackupError(f"Cannot write to {settings.BACKUP_DIR}: {error.strerror}.") from None
    except DatabaseError as error:
        raise BackupError(f"Cannot read the database: {error}.") from None


def make(kind: str, *, key: str | None, mark: str = "") -> Path:
    """The caller holds `folder_lock`."""
    folder.delete_drafts()
    _make_room()
    file = folder.new_file(kind, mark)
    draft = file.with_name(file.name + folder.DRAFT)
    try:
        if connection.vendor == "sqlite":
            sqlite.copy(sqlite.database_file(), draft, key=key, after_step=_require_room)
            _check_copy(draft)
        else:
            postgresql.dump(draft, after_step=_require_room)
            postgresql.check(draft)
            if key:
                _write_key(file.with_suffix(".key"), key)
        draft.replace(file)
    finally:
        folder.delete_drafts()
    _flush_folder()
    folder.note_failure("")
    return file


def size_of_the_next() -> int:
    if connection.vendor == "sqlite":
        return sqlite.size_of_a_copy()
    return last.size if (last := folder.newest()) else 0


def _check_copy(draft: Path) -> None:
    try:
        sqlite.inspect(draft, name=draft, indexes_too=True)
    except BackupError:
        _check_database()
        raise BackupError(f"The database is sound, but not its copy. Check the disk of {draft.parent}.") from None


def _check_database() -> None:
    sqlite.inspect(sqlite.database_file(), name=sqlite.database_file(), indexes_too=True)


def _lacking(size: int) -> int:
    return size + RESERVE - shutil.disk_usage(settings.BACKUP_DIR).free


def _require_room(size: int = 0) -> None:
    if (lacking := _lacking(size)) > 0:
        raise BackupError(f"The disk of {settings.BACKUP_DIR} is too full: {lacking // MEGABYTE + 1:,} MB are lacking.")


def _make_room() -> None:
    """Deletes the oldest nightly backups if that is enough, but never the newest, and never for a damaged database."""
    size, older = size_of_the_next(), folder.backups(folder.NIGHTLY)[1:]
    if 0 < _lacking(size) <= sum(one.size for one in older):
        if connection.vendor == "sqlite":
            _check_database()
        while older and _lacking(size) > 0:
            older.pop().delete()
    _require_room(size)


def _write_key(file: Path, key: str) -> None:
    file.unlink(missing_ok=True)
    private_files.create(file)
    with file.open("w") as written:
        written.write(key)
        written.flush()
        os.fsync(written.fileno())


def _flush_folder() -> None:
    """The new name must be on the disk before an older backup is deleted. Windows cannot flush a folder."""
    with suppress(OSError):
        descriptor = os.open(settings.BACKUP_DIR, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
