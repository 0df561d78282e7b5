from typing import Any

from django.core.management.commands import migrate

from games.management import startup


class Command(migrate.Command):
    """Django's own, which waits for any other process that is migrating."""

    def handle(self, *args: Any, **options: Any) -> None:
        with startup.migration_lock():
            super().handle(*args, **options)
