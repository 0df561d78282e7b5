"""The nightly backup, on either database, through the years of a site."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.management.base import CommandError
from django.db import connection

from accounts.models import User
from games.jobs.backups import folder, making, nightly, postgresql, sqlite
from games.management import upgrade_backup
from games.matches.timing import outages
from tests.support.matches import make_player

MONDAY = datetime(2027, 3, 15, 12, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def place(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    return settings.BACKUP_DIR


@pytest.fixture(autouse=True)
def time():
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield traveller


@pytest.fixture
def player(transactional_db):
    return make_player("ada")


def pretend(kind=folder.NIGHTLY, size=1):
    (file := folder.new_file(kind)).parent.mkdir(exist_ok=True)
    file.write_bytes(b"x" * size)
    return file


def nights(time, count, size=1):
    """Oldest first. The last is yesterday's."""
    made = []
    for ago in range(count, 0, -1):
        time.move_to(MONDAY - ago * DAY)
        made.append(pretend(size=size))
    time.move_to(MONDAY)
    return made


def files(kind=None):
    return [one.file for one in folder.backups(kind)]


def disk_with(monkeypatch, place, room):
    """A disk with so much room above the reserve now, on which only the backups take any."""

    def used():
        return sum(file.stat().st_size for file in place.iterdir())

    size = used() + making.RESERVE + room
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=size - used()))


def test_one_private_backup_is_made_each_night_and_a_missed_night_is_caught_up(player, place, time, settings):
    job = nightly.Nightly()
    job.step()
    (first,) = files()
    assert {path.stat().st_mode & 0o077 for path in (place, *place.iterdir())} == {0}
    if connection.vendor == "sqlite":
        assert sqlite.inspect(first, name=first) == settings.SECRET_KEY
        with closing(sqlite3.connect(first)) as copy:
            assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("ada",)]
    else:
        assert first.with_suffix(".key").read_text() == settings.SECRET_KEY
        assert b"\tada\t" in subprocess.check_output(["pg_restore", "-f-", "-t", "accounts_user", first])

    for moment, is_due in ((DAY * 14 / 24, False), (DAY * 15 / 24, True), (DAY * 9, True), (-DAY, True)):
        time.move_to(MONDAY + moment)
        assert nightly.is_due() == is_due
    settings.BACKUPS = False
    assert not nightly.is_due()
    settings.BACKUPS = True
    User.objects.all().delete()
    assert not nightly.is_due()


def test_of_two_workers_one_makes_it_and_clears_what_a_crash_left(player, place, time):
    (older,) = nights(time, 1)
    (draft := older.with_name(older.name + folder.DRAFT)).write_text("Half of a backup")
    with making.folder_lock(waits=True):
        nightly.Nightly().step()
        assert files() == [older] and draft.exists()
    nightly.Nightly().step()
    time.shift(60)
    nightly.Nightly().step()
    assert len(files()) == 2 and not draft.exists()


def test_a_full_disk_costs_old_backups_but_never_the_last_and_is_never_filled(player, place, time, monkeypatch):
    size = sqlite.size_of_a_copy() if connection.vendor == "sqlite" else 10**6
    made, job = nights(time, 3, size), nightly.Nightly()
    disk_with(monkeypatch, place, room=-size - 1000)
    job.step()
    assert files() == made[::-1] and "too full" in folder.last_failure()

    # The disk fills while the copy is being written.
    disk_with(monkeypatch, place, room=100)
    with monkeypatch.context() as patch:
        patch.setattr(making, "size_of_the_next", lambda: 0)
        nightly.Nightly().step()
    assert files() == made[::-1] and not list(place.glob("*.part*"))

    disk_with(monkeypatch, place, room=size // 2)
    job.step()
    assert files() == made[::-1], "A failure is not tried again at once."
    job.failed_at -= nightly.RETRY_SECONDS + 1
    job.step()
    assert files()[1:] == made[:0:-1] and folder.last_failure() == ""


def test_a_copy_that_does_not_open_pushes_no_good_one_out(player, place, time, tmp_path, monkeypatch):
    made = nights(time, 3)
    if connection.vendor == "sqlite":
        sqlite.copy(sqlite.database_file(), damaged := tmp_path / "damaged")
        # An index that has lost its rows, which only SQLite's thorough check notices.
        with closing(sqlite3.connect(damaged)) as database:
            database.executescript(
                "CREATE INDEX lost ON accounts_user (id) WHERE id < 0; PRAGMA writable_schema=ON;"
                "UPDATE sqlite_master SET sql = replace(sql, '<', '>') WHERE name = 'lost'"
            )
        monkeypatch.setattr(sqlite, "database_file", lambda: damaged)
    else:
        dump = postgresql.dump
        monkeypatch.setattr(postgresql, "dump", lambda to, **more: (dump(to, **more), os.truncate(to, 5000)))

    nightly.Nightly().step()

    assert ("is damaged" if connection.vendor == "sqlite" else "does not open") in folder.last_failure()
    assert sorted(place.glob("nightly-*")) == made
    time.shift(400 * DAY)
    folder.prune()
    assert files() == made[-1:]


def test_a_migration_that_keeps_failing_keeps_the_backup_from_before_it(player, time):
    def migrate(fails):
        time.shift(DAY)
        with upgrade_backup.backed_up():
            if fails:
                raise ZeroDivisionError

    for _ in range(2):
        time.shift(DAY), pretend(folder.BEFORE_UPGRADE)
    earlier = files()
    for _ in range(5):
        with pytest.raises(ZeroDivisionError):
            migrate(fails=True)
    good, *rest = files()
    assert rest == earlier

    # The host goes back to the old version for a while, and then upgrades again.
    outages.beat("web")
    migrate(fails=False)
    assert files()[1:] == [good, earlier[0]]


def test_nothing_is_migrated_if_the_backup_fails(player, place, settings):
    place.write_text("A file is in the way")
    with pytest.raises(CommandError, match=r"Nothing was migrated.*Cannot write"), upgrade_backup.backed_up():
        pytest.fail("It was migrated.")
    settings.BACKUPS = False
    with upgrade_backup.backed_up():
        assert files() == []


@pytest.mark.postgresql
def test_without_pg_dump_the_host_is_told_and_can_still_migrate(player, monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    nightly.Nightly().step()
    assert "pg_dump is not installed" in folder.last_failure()
    with upgrade_backup.backed_up():
        assert "Migrating without a backup" in caplog.text


def test_a_few_are_kept_over_four_weeks_and_none_is_older_than_promised(place, time, settings):
    beside = sqlite.database_file().parent if connection.vendor == "sqlite" else settings.DATA_DIR
    (replaced := beside / "replaced-20270315-120000-000001.sqlite3").touch()
    upgrade = pretend(folder.BEFORE_UPGRADE)
    (own := place / "nightly-20200101-000000.sqlite3.gpg").touch()
    for day in range(1, 60):
        time.move_to(MONDAY + day * DAY)
        pretend(), folder.prune()
        ages = [(MONDAY + day * DAY - one.made_at).days for one in folder.backups(folder.NIGHTLY)]
        assert ages[:3] == [0, 1, 2][:day] and len(ages) <= 8 and min(day - 1, 23) <= ages[-1] <= settings.BACKUP_DAYS
        assert upgrade.exists() == replaced.exists() == (day <= settings.BACKUP_DAYS)

    settings.BACKUPS = False
    time.shift(31 * DAY)
    folder.prune()
    assert list(place.iterdir()) == [own]


def test_a_wrong_clock_neither_empties_the_folder_nor_leaves_a_backup_for_ever(time):
    made = nights(time, 3)
    time.move_to(MONDAY - 9000 * DAY)
    folder.prune()
    assert files() == made[::-1]
    time.move_to(MONDAY + 9000 * DAY)
    misdated = pretend()
    time.move_to(MONDAY)
    assert folder.newest().file == made[-1]
    folder.prune()
    assert not misdated.exists()
