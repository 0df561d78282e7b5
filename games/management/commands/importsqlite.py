"""Moves a site to PostgreSQL. dumpdata would hold it all in memory, and round every instant to a millisecond."""

import os
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.models import Model

from accounts.models import User
from games.jobs.backups import sqlite
from games.management import backups, secret_keys, startup
from games.models import Match

SOURCE = "import_source"
BATCH = 500


class Command(BaseCommand):
    help = "Copies everything from a SQLite file into the empty PostgreSQL database of DATABASE_URL, or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="left as it is")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that is to be filled.")
        startup.migrate()
        if User.objects.exists():
            raise CommandError("The database of DATABASE_URL already has players. Import into an empty one.")
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "copy.sqlite3"
            sqlite.copy(file, copy)
            key = sqlite.inspect(copy, name=file)
            _bring_up_to_date(copy, file)
            try:
                with backups.opened_as(SOURCE, copy):
                    rows = _copy_every_table()
            except DatabaseError as error:
                raise CommandError(f"Nothing was imported: {error}") from None
        self.stdout.write(f"Imported {rows} rows: {User.objects.count()} players, {Match.objects.count()} matches.")
        secret_keys.adopt(key)
        try:
            startup.settle_database(key)
        except secret_keys.WrongKey as fault:
            self.stderr.write(f"The site will not start yet. {fault}")


def _bring_up_to_date(copy: Path, original: Path) -> None:
    # Migrate in a subprocess, where the copy is the default database, as data migrations expect.
    script = "import django; django.setup(); from games.management import startup; startup.migrate(is_a_copy=True)"
    environment = {**os.environ, "DATABASE_URL": f"sqlite:///{copy}", "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"{original} cannot be migrated: {done.stderr.strip().splitlines()[-1]}")


@transaction.atomic
def _copy_every_table() -> int:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    # Empty the tables first: migrating made content types and permissions, whose ids may differ from the source's.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    rows = sum(_copy_table(model) for model in models)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
    return rows


def _copy_table(model: type[Model]) -> int:
    """Copies with plain INSERTs, so that no field's default or pre_save changes a value."""
    fields, quote = model._meta.local_concrete_fields, connection.ops.quote_name
    columns, gaps = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({gaps})"
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields)).iterator(BATCH)
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            prepared = [
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, prepared)
            count += len(batch)
    return count
