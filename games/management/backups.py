"""Opens a backup in place of the site's database, or beside it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper

from games.jobs.backups.sqlite import KEY_TABLE


def take_key() -> str:
    """Removes and returns the secret key that a restored backup holds. Returns "" if the database holds none."""
    if KEY_TABLE not in connection.introspection.table_names():
        return ""
    with connection.cursor() as cursor:
        key: str = cursor.execute(f"SELECT secret_key FROM {KEY_TABLE}").fetchone()[0]
        cursor.execute("PRAGMA secure_delete=ON")
        cursor.execute(f"DROP TABLE {KEY_TABLE}")
    return key


@contextmanager
def as_the_database(file: Path) -> Iterator[None]:
    """Points the default connection at `file`, because migrations and the site's own code use only that connection."""
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = str(file)
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


@contextmanager
def opened_as(alias: str, file: Path) -> Iterator[None]:
    described = {**connection.settings_dict, "ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    connections[alias] = DatabaseWrapper(described, alias)
    with closing(connections[alias]):
        yield
