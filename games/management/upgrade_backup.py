"""The backup before a migration. The database has an earlier schema, so only its oldest columns are read."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from accounts.models import User
from games.jobs.backups import folder, making
from games.jobs.backups.errors import BackupError, NoPgDump
from games.management import secret_keys
from games.models import Pulse

logger = logging.getLogger(__name__)


@contextmanager
def backed_up() -> Iterator[None]:
    """For around a migration. Refuses it if the backup fails."""
    if not (settings.BACKUPS and _has_rows(User._meta.db_table)):
        yield
        return
    try:
        _make()
    except NoPgDump as error:
        logger.warning("Migrating without a backup. %s", error)
    except BackupError as error:
        way_on = "To migrate without one, set STF_BACKUPS=false."
        raise CommandError(f"Nothing was migrated, because the backup before it failed. {error} {way_on}") from None
    yield
    folder.prune_upgrades()


def _make() -> None:
    with making.folder_lock(waits=True):
        mark, last = _mark_of_use(), folder.newest(folder.BEFORE_UPGRADE)
        # A migration that failed is being tried again, and a new copy would be of a half-migrated database.
        if last and last.mark == mark:
            logger.info("The backup from before this migration is %s", last.file)
        else:
            file = making.make(folder.BEFORE_UPGRADE, key=secret_keys.key_of_the_database(), mark=mark)
            logger.info("Made the backup %s before migrating", file)


def _mark_of_use() -> str:
    """It changes whenever the site runs or gets a player, but not when it is migrated."""
    pulse = list(Pulse.objects.values_list("web_at", "worker_at")) if _has_rows(Pulse._meta.db_table) else []
    return hashlib.sha256(f"{pulse} {User.objects.count()}".encode()).hexdigest()[:8]


def _has_rows(table: str) -> bool:
    if table not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
        return cursor.fetchone() is not None
