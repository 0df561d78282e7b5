"""What `serve`, `web` and `worker` make sure of before they begin."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from config.settings import environment
from games.services import health

logger = logging.getLogger(__name__)
# Any number, so long as every process takes the same.
MIGRATION_LOCK = 0x57F


@contextmanager
def opened_database() -> Iterator[None]:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        setting = "DATABASE_URL" if environment.text("DATABASE_URL") else "STF_DATA_DIR"
        raise CommandError(f"{setting}: cannot open the database: {error}") from None
    try:
        yield
    finally:
        connection.close()


def migrate() -> None:
    with opened_database(), _one_process_at_a_time():
        _refuse_newer_database()
        call_command("migrate", verbosity=0, skip_checks=True)


def wait_for_migrations() -> None:
    with opened_database():
        if _migrations_are_due():
            logger.warning("The database is not up to date. Waiting for `stealtheflag migrate`.")
        while _migrations_are_due():
            time.sleep(1)


def warn_of_doubtful_settings(*, one_of_several: bool) -> None:
    for name, likely in environment.unknown_settings().items():
        logger.warning("%s is not a setting, and is ignored.%s", name, f" Did you mean {likely}?" if likely else "")
    if health.redis_is_up() is False:
        logger.warning("Redis (REDIS_URL) does not answer. Until it does, open boards update more slowly.")
    if one_of_several and not settings.REDIS_URL:
        logger.warning("REDIS_URL is not set, so open boards learn more slowly of moves made in other processes.")
    if one_of_several and settings.MAIL_IS_LOCAL:
        logger.warning("EMAIL_URL is not set, so mail is not sent. It is printed here, with its secret links.")


def _migrations_are_due() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _refuse_newer_database() -> None:
    loader = MigrationExecutor(connection).loader
    replaced = {key for migration in loader.replacements.values() for key in migration.replaces}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - replaced
    if ours := sorted(f"{app}.{name}" for app, name in unknown if app in ("accounts", "games")):
        raise CommandError(f"A newer version wrote this database (migration {ours[-1]}). Upgrade, or restore a backup.")


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
