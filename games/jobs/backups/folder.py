"""Which backups there are, and which of them are kept. Their names are the only record, so a restore cannot undo it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from config.plumbing import private_files
from games.jobs.backups import sqlite

# The last kind is the database that `restore` replaced, which lies beside the site's own.
NIGHTLY, BEFORE_UPGRADE, REPLACED = "nightly", "before-upgrade", "replaced"
NIGHTS_KEPT = 3
UPGRADES_KEPT = 3
DRAFT = ".part"
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(
    rf"(?P<kind>{NIGHTLY}|{BEFORE_UPGRADE}|{REPLACED})-(?P<stamp>\d{{8}}-\d{{6}})(-(?P<mark>[0-9a-f]+))?"
    rf"\.(sqlite3|dump|key)({re.escape(DRAFT)})?(-wal|-shm|-journal)?"
)
_FAILURE = "last-failure.txt"


@dataclass(frozen=True)
class Backup:
    file: Path
    kind: str
    made_at: datetime
    mark: str

    @property
    def size(self) -> int:
        with suppress(OSError):
            return self.file.stat().st_size
        return 0

    def delete(self) -> None:
        self.file.unlink(missing_ok=True)
        self.file.with_suffix(".key").unlink(missing_ok=True)


def new_file(kind: str, mark: str = "") -> Path:
    name = "-".join(filter(None, [kind, format(timezone.now(), _STAMP), mark]))
    return settings.BACKUP_DIR / f"{name}{_suffix()}"


def backups(kind: str | None = None) -> list[Backup]:
    """Those that were finished and checked, newest first. One that a wrong clock dated in the future comes last."""
    now, kinds = timezone.now(), [kind] if kind else [NIGHTLY, BEFORE_UPGRADE]
    found = [one for one in _files_in(settings.BACKUP_DIR) if one.file.suffix == _suffix() and one.kind in kinds]
    return sorted(found, key=lambda one: (one.made_at <= now, one.made_at), reverse=True)


def newest(kind: str | None = None) -> Backup | None:
    return next(iter(backups(kind)), None)


def prune() -> None:
    """Keeps the last few nights and the first of each week, and nothing beyond BACKUP_DAYS but the newest backup."""
    now, last = timezone.now(), newest()
    nights = [one for one in backups(NIGHTLY) if one.made_at <= now]
    first_of_week = {one.made_at.isocalendar()[:2]: one for one in nights}
    spare = {*nights[NIGHTS_KEPT:]} - {*first_of_week.values()}
    beside = sqlite.database_file().parent if connection.vendor == "sqlite" else settings.DATA_DIR
    for one in (*_files_in(settings.BACKUP_DIR), *(one for one in _files_in(beside) if one.kind == REPLACED)):
        is_old = now - one.made_at > timedelta(days=settings.BACKUP_DAYS)
        # Today's clock may be the wrong one, so what is dated in the future goes only once it has been replaced.
        is_misdated = one.made_at > timezone.now() and len(nights) >= NIGHTS_KEPT
        is_last = settings.BACKUPS and last and one.file.stem == last.file.stem
        if (one in spare or is_old or is_misdated) and not is_last:
            one.delete()


def prune_upgrades() -> None:
    """Only for after a migration that succeeded, so that one which keeps failing pushes no backup out."""
    for one in backups(BEFORE_UPGRADE)[UPGRADES_KEPT:]:
        one.delete()


def delete_drafts() -> None:
    for one in _files_in(settings.BACKUP_DIR):
        if DRAFT in one.file.name:
            one.file.unlink(missing_ok=True)


def last_failure() -> str:
    """Why the last try failed. It is empty if that succeeded."""
    with suppress(OSError):
        return (settings.BACKUP_DIR / _FAILURE).read_text(errors="replace")
    return ""


def note_failure(cause: str) -> None:
    """An empty cause clears the note. A folder that takes no note shows on the set-up page by itself."""
    with suppress(OSError):
        (note := settings.BACKUP_DIR / _FAILURE).unlink(missing_ok=True)
        if cause:
            private_files.create(note)
            note.write_text(cause, errors="replace")


def _suffix() -> str:
    return ".sqlite3" if connection.vendor == "sqlite" else ".dump"


def _files_in(folder: Path) -> Iterator[Backup]:
    """Only files with our names, since the folder may hold others."""
    with suppress(OSError):
        for file in list(folder.iterdir()):
            if name := _NAME.fullmatch(file.name):
                with suppress(ValueError):
                    made_at = datetime.strptime(name["stamp"], _STAMP).replace(tzinfo=UTC)
                    yield Backup(file, name["kind"], made_at, name["mark"] or "")
