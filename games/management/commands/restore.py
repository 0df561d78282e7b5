import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from accounts.models import User
from config.plumbing import private_files
from games import policy
from games.jobs.backups import folder, sqlite
from games.management import backups, restores, revocations, secret_keys, startup
from games.models import Installation, Match

LATEST = "latest"
CARRIED_OVER = "Passwords, logins, tokens, cards, blocks and suspensions stay as the replaced database had them."
NO_KEY = "This backup holds no secret key. If it comes from another machine, copy that one's secret_key file too."


class Command(BaseCommand):
    help = "Makes a backup this site's database, with its secret key. The database that it replaces is kept."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, metavar="FILE", help=f"left as it is; `{LATEST}` is the newest automatic one"
        )
        parser.add_argument("--no-input", "--noinput", "--yes", action="store_true", help="replace without asking")
        parser.add_argument("--exact", action="store_true", help="also go back to the backup's passwords and tokens")

    def handle(self, *args: Any, file: Path, no_input: bool, exact: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: use pg_restore, or importsqlite for a SQLite backup.")
        database = sqlite.database_file()
        if str(file) == LATEST and not file.exists():
            if not (last := folder.newest()):
                raise CommandError(f"There is no automatic backup in {settings.BACKUP_DIR}.")
            self.stdout.write(f"The latest backup is {last.file}, of {last.made_at:%Y-%m-%d %H:%M} UTC.")
            file = last.file
        # Everything is done to a draft, so that a failure leaves the site as it was.
        with startup.site_stopped(), tempfile.TemporaryDirectory(dir=database.parent) as drafts, ExitStack() as stack:
            draft, later = Path(drafts) / "draft", Path(drafts) / "later"
            _copy_files(file, draft)
            key = sqlite.inspect(draft, name=file)
            with backups.as_the_database(draft):
                startup.migrate(is_a_copy=True)
            keys_in_use = None
            if sqlite.holds_anything(database):
                if not no_input:
                    _ask(database)
                kept = _keep(database)
                self.stdout.write(f"The database that is replaced is kept for {settings.BACKUP_DAYS} days as {kept}.")
                keys_in_use = None if exact else _open_replaced(kept, later, stack)
            with backups.as_the_database(draft):
                report = _finish(key, keys_in_use)
            private_files.make_private(draft)
            for log in private_files.sqlite_files(database)[1:]:
                log.unlink(missing_ok=True)
            draft.replace(database)
        self.stdout.write("\n".join(filter(None, report)))


def _copy_files(source: Path, target: Path) -> None:
    """Copies a database and its write-ahead log without opening it, since it may be damaged or on a read-only disk."""
    try:
        shutil.copyfile(source, target)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source}-wal", f"{target}-wal")
    except OSError as error:
        raise CommandError(f"Cannot copy {source}: {error.strerror}.") from None


def _ask(database: Path) -> None:
    with suppress(EOFError):
        if input(f"This replaces {database}. Type yes to go on: ").strip().lower() in ("y", "yes"):
            return
    raise CommandError("Nothing was changed. To replace the database without being asked, add --no-input.")


def _keep(database: Path) -> Path:
    """Backs up the current database, so that the restore can be undone. A damaged one is copied byte for byte."""
    kept = database.with_name(f"{folder.REPLACED}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    try:
        sqlite.copy(database, kept, key=secret_keys.key_of_the_database())
    except (CommandError, DatabaseError):
        private_files.create(kept)
        _copy_files(database, kept)
        private_files.make_private(*private_files.sqlite_files(kept))
    return kept


def _open_replaced(kept: Path, copy: Path, stack: ExitStack) -> list[str] | None:
    """Opens a copy of the replaced database. Returns its known secret keys, or None if it is unreadable."""
    try:
        _copy_files(kept, copy)
        key = sqlite.inspect(copy, name=kept)
        with backups.as_the_database(copy):
            # A database from a newer version cannot be migrated, so it is read as it is.
            with suppress(CommandError):
                startup.migrate(is_a_copy=True)
            keys = Installation.load().keys if key == settings.SECRET_KEY else []
    except (CommandError, DatabaseError):
        return None
    stack.enter_context(backups.opened_as(revocations.LATER, copy))
    return keys


@transaction.atomic
def _finish(key: str, keys_in_use: list[str] | None) -> list[str]:
    backups.take_key()
    installation, up_to_date = Installation.load(), set()
    is_same_site = keys_in_use is not None and revocations.replaced_is_newer()
    # If the site has changed its key since the backup, it keeps the new one.
    newer_keys = keys_in_use if is_same_site and keys_in_use else []
    if not newer_keys:
        secret_keys.adopt(key)
    try:
        secret_keys.settle(installation, *filter(None, [key, *newer_keys]))
        about_the_key = "" if key or newer_keys else NO_KEY
    except secret_keys.WrongKey as fault:
        about_the_key = f"The site will not start yet. {fault}"
    if is_same_site:
        up_to_date = revocations.carry_over()
        gap = Installation.objects.using(revocations.LATER).values_list("gap_from", "gap_until").first()
        installation.gap_from, installation.gap_until = gap or (None, None)
    undone = restores.note(installation, up_to_date=up_to_date)
    installation.save()
    counted = (
        f"Restored {User.objects.filter(policy.able_to('log_in')).count()} players and {Match.objects.count()} matches."
    )
    return [counted, CARRIED_OVER if up_to_date else "", undone, about_the_key]
