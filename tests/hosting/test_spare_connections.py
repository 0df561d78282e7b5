import sqlite3

import pytest
from django.db import OperationalError, connection

from config.plumbing.sqlite3.base import DatabaseWrapper

pytestmark = pytest.mark.once


def test_a_connection_is_used_again_unless_it_has_failed_or_holds_a_lock(db, tmp_path, monkeypatch):
    monkeypatch.setattr(DatabaseWrapper, "most_spare", 1)
    monkeypatch.setattr(DatabaseWrapper, "_spare", [])
    database = DatabaseWrapper({**connection.settings_dict, "NAME": str(tmp_path / "spare.sqlite3"), "OPTIONS": {}})

    def connection_after(statement):
        database.cursor().execute(statement)
        used = database.connection
        database.close()
        return used

    first = connection_after("SELECT 1")
    assert connection_after("BEGIN IMMEDIATE") is first
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        first.execute("SELECT 1")
    with pytest.raises(OperationalError):
        connection_after("SELECT nothing FROM nowhere")
    database.close()
    assert DatabaseWrapper._spare == []
