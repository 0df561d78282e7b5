"""Choices and queued mail, as the released versions stored them."""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from games.models import NoticePreferences
from games.notices.kinds import TOPICS
from games.notices.preferences import wants
from tests.support.servers import COMMAND, clean_environment

pytestmark = pytest.mark.once
DATABASES = Path(__file__).parents[1] / "promises/databases"
WAITING = "SELECT DISTINCT player_id, kind, match_id, turn FROM games_{} WHERE due_at IS NOT NULL"


def topics_off(switches, channel):
    return {topic for topic in TOPICS if not wants(NoticePreferences(switches=json.loads(switches)), channel, topic)}


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_choices_carry_over_and_each_queued_mail_still_waits_once(release, tmp_path):
    file = tmp_path / "stealtheflag.sqlite3"
    file.write_bytes(gzip.decompress((DATABASES / f"{release}.sqlite3.gz").read_bytes()))
    key = json.loads(gzip.decompress((DATABASES / f"{release}.json.gz").read_bytes()))["secret_key"]
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.execute(
            "INSERT INTO games_mailpreferences "
            "(player_id, turns, digest_hour, reminder, challenged, accepted, draw_offered, match_over) "
            "VALUES (1, 'digest', 19, 0, 1, 1, 1, 1), (2, 'off', 8, 0, 0, 0, 0, 0)"
        )
        if release == "1.1.0":
            old.execute(
                "INSERT INTO games_noticepreferences (player_id, muted, has_quiet_hours, quiet_from, quiet_until) "
                """VALUES (1, '["push.accepted", "push.chat"]', 1, 21, 6)"""
            )
        queued = set(old.execute(WAITING.format("mail")))

    subprocess.run([*COMMAND, "migrate"], env=clean_environment(STF_DATA_DIR=tmp_path, STF_SECRET_KEY=key), check=True)

    with closing(sqlite3.connect(file)) as new:
        ada, ben = new.execute("SELECT switches, turns, digest_hour, quiet_from FROM games_noticepreferences")
        mails, notices = (set(new.execute(WAITING.format(table))) for table in ("mail", "notice"))
    assert ada[1:] == ("digest", 19, 21 if release == "1.1.0" else 22)
    assert topics_off(ada[0], "mail") == {"reminder", "declined", "time_given"}
    assert topics_off(ada[0], "push") == ({"accepted", "declined", "chat"} if release == "1.1.0" else set())
    assert (topics_off(ben[0], "mail"), topics_off(ben[0], "push")) == (set(TOPICS), set())
    assert queued <= mails | notices and not mails & notices
    assert {row for row in queued if row[1] == "reminder"} == {row for row in notices if row[1] == "reminder"} != set()
