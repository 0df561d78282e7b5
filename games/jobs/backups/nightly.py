"""The job that makes each night's backup, and deletes old ones."""

import logging
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.jobs.backups import folder, making
from games.jobs.backups.errors import BackupError

logger = logging.getLogger(__name__)
RETRY_SECONDS = 3600
# A worker takes a backup that lasts longer for hung.
LONGEST_SECONDS = 6 * 3600


def last_night() -> datetime:
    now = timezone.now()
    today = now.replace(hour=settings.BACKUP_HOUR, minute=0, second=0, microsecond=0)
    return today if today <= now else today - timedelta(days=1)


def is_due() -> bool:
    """It stays due, so a machine that was off catches up. A site with no players may have lost its database."""
    last = folder.newest(folder.NIGHTLY)
    is_made = last and last_night() <= last.made_at <= timezone.now()
    return settings.BACKUPS and not is_made and User.objects.exists()


class Nightly:
    def __init__(self) -> None:
        self.failed_at: float | None = None

    def step(self) -> None:
        if (self.failed_at is None or time.monotonic() - self.failed_at > RETRY_SECONDS) and is_due():
            try:
                self._make()
            except BackupError as error:
                self.failed_at = time.monotonic()
                logger.error("The nightly backup failed, and is tried again in an hour. %s", error)
                folder.note_failure(str(error))
        folder.prune()

    def _make(self) -> None:
        with making.folder_lock(waits=False) as is_ours:
            # Another worker may have finished it meanwhile.
            if is_ours and is_due():
                logger.info("Made the backup %s", making.make(folder.NIGHTLY, key=settings.SECRET_KEY))
