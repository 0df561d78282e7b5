from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from games.management import startup, upgrade_backup


class Command(migrate.Command):
    """Django's `migrate`, but it waits its turn, backs up first, and then checks the secret key."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        with startup.migration_lock():
            # With a migration's name, it may go backwards.
            changes = not only_looks and (options["migration_name"] or startup.migrations_are_due())
            with upgrade_backup.backed_up() if changes else nullcontext():
                super().handle(*args, **options)
            if not (only_looks or startup.migrations_are_due()):
                startup.settle_database()
