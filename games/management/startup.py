"""What `serve`, `web` and `worker` make sure of before they begin."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from config.plumbing import environment, private_files
from games.jobs import health
from games.jobs.backups import sqlite
from games.management import backups, restores, secret_keys, upgrade_backup
from games.models import Installation

logger = logging.getLogger(__name__)
# The id of PostgreSQL's advisory lock. Any number will do, so long as every process uses the same.
MIGRATION_LOCK = 0x57F


@contextmanager
def opened_database() -> Iterator[None]:
    _connect()
    try:
        yield
    finally:
        connection.close()


def migrate(*, is_a_copy: bool = False) -> None:
    """Backs the database up first, unless it is only a copy."""
    # The lock comes first, because two processes cannot even set up a new SQLite file at once.
    with closing(connection), migration_lock():
        _connect()
        _refuse_newer_database()
        with upgrade_backup.backed_up() if not is_a_copy and migrations_are_due() else nullcontext():
            call_command(DjangoMigrate(), verbosity=0, skip_checks=True)


def prepare(*, migrates: bool, works: bool) -> None:
    """Returns when the database is ready. `works` says whether this process does the background work."""
    if connection.vendor == "sqlite":
        locks.lock(_running_file(), locks.LOCK_SH)
    if migrates:
        migrate()
    else:
        _wait_for_migrations()
    with closing(connection), migration_lock():
        settle_database()
        if works:
            restores.tell_players()


@transaction.atomic
def settle_database(key_of_backup: str = "") -> None:
    """Refuses a secret key that is not the database's, and notices a restore that `restore` did not make."""
    installation, key = Installation.load(), key_of_backup or backups.take_key()
    secret_keys.settle(installation, *filter(None, [key]))
    if restores.was_restored_by_postgresql(installation) or key:
        logger.warning("The database has come out of a backup. %s", restores.note(installation))
    installation.save()
    settings.RESTORED_AT = installation.restored_at.isoformat() if installation.restored_at else ""


@contextmanager
def site_stopped() -> Iterator[None]:
    """Refuses if the site is running on this SQLite database, and keeps it from starting until the block ends."""
    if not locks.lock(_running_file(), locks.LOCK_EX | locks.LOCK_NB):
        raise CommandError("The site is running on this database. Stop it first.")
    try:
        yield
    finally:
        locks.unlock(_running_file())


@cache
def _running_file() -> BinaryIO:
    """The lock file that shows that the site is running. It stays open, so its lock lasts as long as the process."""
    return _lock_file("running")


def _wait_for_migrations() -> None:
    with opened_database():
        if migrations_are_due():
            logger.warning("The database is not up to date. Waiting for `stealtheflag migrate`.")
        while migrations_are_due():
            time.sleep(1)


def warn_of_doubtful_settings(*, one_of_several: bool) -> None:
    for name, likely in environment.unknown_settings().items():
        logger.warning("%s is not a setting, and is ignored.%s", name, f" Did you mean {likely}?" if likely else "")
    if health.redis_is_up() is False:
        logger.warning("Redis (REDIS_URL) does not answer. Until it does, open boards update more slowly.")
    if one_of_several and not settings.REDIS_URL:
        logger.warning("REDIS_URL is not set, so open boards learn more slowly of moves made in other processes.")
    if one_of_several and not settings.BASE_URL_IS_SET:
        logger.warning("STF_BASE_URL is not set, so links lead to %s, whatever the port.", settings.BASE_URL)
    if one_of_several and settings.MAIL_IS_LOCAL:
        logger.warning("EMAIL_URL is not set, so mail is not sent. It is printed here, with its secret links.")


def migrations_are_due() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _refuse_newer_database() -> None:
    loader = MigrationExecutor(connection).loader
    replaced = {key for migration in loader.replacements.values() for key in migration.replaces}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - replaced
    if ours := sorted(f"{app}.{name}" for app, name in unknown if app in ("accounts", "games")):
        raise CommandError(f"A newer version wrote this database (migration {ours[-1]}). Upgrade, or restore a backup.")


@contextmanager
def migration_lock() -> Iterator[None]:
    """Lets only one process at a time migrate the database or check its key."""
    with _file_lock() if connection.vendor == "sqlite" else _advisory_lock():
        yield


@contextmanager
def _file_lock() -> Iterator[None]:
    with _lock_file("lock") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def _lock_file(ending: str) -> BinaryIO:
    path = Path(f"{sqlite.database_file()}.{ending}")
    try:
        return private_files.open_lock(path)
    except OSError as error:
        raise CommandError(f"{_database_setting()}: cannot write {path}: {error.strerror}.") from None


@contextmanager
def _advisory_lock() -> Iterator[None]:
    _connect()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _connect() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(f"{_database_setting()}: cannot open the database: {error}") from None


def _database_setting() -> str:
    return "DATABASE_URL" if environment.text("DATABASE_URL") else "STF_DATA_DIR"
