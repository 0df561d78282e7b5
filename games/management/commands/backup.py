from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from games.jobs.backups import sqlite
from games.management import secret_keys


class Command(BaseCommand):
    help = "Copies the SQLite database and the secret key to one new file, even while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: back it up with pg_dump, and keep its secret key too.")
        key = secret_keys.key_of_the_database() if sqlite.holds_anything(sqlite.database_file()) else None
        sqlite.copy(sqlite.database_file(), file, key=key)
        sqlite.inspect(file, name=sqlite.database_file(), indexes_too=True)
        if key is None:
            raise CommandError(f"Wrote {file}, but without the secret key. Set STF_SECRET_KEY as the site has it.")
        self.stdout.write(f"Wrote {file}. It holds the secret key and the dice of live matches, so keep it private.")
