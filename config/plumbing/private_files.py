"""Files that only the site's own user may read, whatever the umask and the mode of their folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


def create(path: Path) -> None:
    """Creates an empty file with mode 600, and fails if it exists."""
    os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))


def open_lock(path: Path) -> BinaryIO:
    """A lock's file is private, because any user who could open it could hold the lock and stall the site."""
    return open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600))


def make_private(*paths: Path) -> None:
    for path in paths:
        # The file may be missing, or belong to another user.
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def sqlite_files(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm", "-journal")]
