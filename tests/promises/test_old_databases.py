"""Every released version's database is migrated, read and played on. The newest is also moved to PostgreSQL."""

import gzip
import json
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import httpx
import psycopg
import pytest

from games.engine.record import verify
from games.jobs.backups import sqlite
from tests.hosting.compose import Container, read_compose
from tests.hosting.playing import ApiPlayer, play_out, submit_form
from tests.promises.freeze import DATABASES, told_beside
from tests.support.servers import COMMAND, clean_environment, wait_for
from tests.support.services import Postgres, postgres_program
from tests.support.smtp import MailServer

pytestmark = pytest.mark.hosting
RELEASES = sorted(DATABASES.glob("*.sqlite3.gz"))
# Words for people that the changelog says have changed. A player's `name`, which programs read, has not.
REWORDED = {"Computer (normal)": "Puppy (computer)", "Computer (Entchen)": "Entchen (Computer)"}


class OldSite:
    def __init__(self, folder, frozen):
        self.folder, self.told = folder, json.loads(gzip.decompress(told_beside(frozen).read_bytes()))
        self.file = folder / "stealtheflag.sqlite3"
        self.file.write_bytes(gzip.decompress(frozen.read_bytes()))
        self.mail = MailServer()

    def environment(self, database_url=""):
        ours = {"STF_DATA_DIR": self.folder, "STF_SECRET_KEY": self.told["secret_key"], "EMAIL_URL": self.mail.url}
        return clean_environment(**ours, DATABASE_URL=database_url, STF_TURN_EMAIL_DELAY=0)

    def run(self, *arguments, database_url="", status=0):
        environment = self.environment(database_url)
        done = subprocess.run([*COMMAND, *map(str, arguments)], env=environment, capture_output=True, text=True)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stderr if status else done.stdout

    def read_and_play_on(self, database_url=""):
        services = read_compose()["services"]
        web, worker = (
            Container(services[n], self.folder / n, self.environment(database_url)) for n in ("web", "worker")
        )
        with ExitStack() as stack:
            stack.callback(self.mail.start().stop)
            stack.enter_context(web)
            players = {name: ApiPlayer(web.url, token) for name, token in self.told["tokens"].items()}
            # Before a worker moves anything.
            self._read(web, players)
            stack.enter_context(worker)
            self._wait_for_queued_mail()
            self._come_back_from_vacation(web, players)
            self._read_reviews(players["ada"])
            self._play_on(players)
            if the_rest := self.told.get("the rest"):
                self._go_on_with(the_rest, web, players)
        assert "Traceback" not in web.output + worker.output

    def _read(self, web, players):
        for name, answers in self.told["answers"].items():
            for path, answer in answers.items():
                # As the changelog says, a club's children no longer see strangers' tournaments.
                if name.startswith("club~") and path.startswith("/tournaments/") and not answer["club"]:
                    assert players[name].client.get(path).status_code == 404
                    continue
                if not path.endswith("/review"):
                    assert without_additions(players[name].get(path), answer) == reworded(answer), f"{path} for {name}"
        browser = httpx.Client(base_url=web.url, timeout=60)
        assert browser.get(httpx.URL(self.told["unsubscribe_link"]).path).status_code == 200
        assert submit_form(browser, "/accounts/login/", login="ada", password=self.told["password"]).status_code == 302
        assert browser.get("/matches/").status_code == 200

    def _read_reviews(self, ada):
        """An earlier coach's review is made again, so only its turns must be the same."""
        for path, old in self.told["answers"]["ada"].items():
            if path.endswith("/review"):
                wait_for(lambda path=path: "turns" in ada.get(path), "the review", seconds=120)
                assert [turn["side"] for turn in ada.get(path)["turns"]] == [turn["side"] for turn in old["turns"]]

    def _wait_for_queued_mail(self):
        def all_came():
            came = [(mail.recipients, mail.text) for mail in self.mail.inbox]
            return all(any(to in its and id in text for its, text in came) for to, id in self.told["queued_mail"])

        assert self.told["queued_mail"]
        wait_for(all_came, "the mail that was queued", seconds=120)

    def _come_back_from_vacation(self, web, players):
        """The time for which the site stood still is not taken from a vacation."""
        frozen = self.told["matches"]["frozen by vacation"]
        view, browser = players["ben"].view(frozen), httpx.Client(base_url=web.url, timeout=60)
        assert view["clock"]["paused"]
        away = view["players"][view["to_move"]]["name"]
        submit_form(browser, "/accounts/login/", login=away, password=self.told["password"])
        browser.post("/account/vacation/end/", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert not players["ben"].view(frozen)["clock"]["paused"]

    def _play_on(self, players):
        matches, ada, ben = self.told["matches"], players["ada"], players["ben"]
        for phase in ("open challenge", "named challenge"):
            ben.post(f"/matches/{matches[phase]}/accept")
        wait_for(lambda: ada.view(matches["computer to move"])["to_move"] == "blue", "the computer's turn", seconds=120)
        # First, as it has only two minutes a turn.
        for phase in sorted(matches.keys() - {"declined challenge"}, key=lambda phase: phase != "live clock"):
            match_id = matches[phase]
            seated = [
                players[name] for name, answers in self.told["answers"].items() if f"/matches/{match_id}" in answers
            ]
            view = seated[0].view(match_id)
            assert (view["status"] == "playing") != phase.startswith("ended by"), phase
            if deadline := view["clock"]["deadline"]:
                assert datetime.fromisoformat(deadline) > datetime.now(UTC), f"The {phase} match lost its time."
            record = play_out(match_id, *({*seated, ben} if phase == "open challenge" else seated), rounds=1)
            assert verify(record).turn > view["turn"] or view["result"] or record["result"]["reason"] == "flag", phase

    def _go_on_with(self, the_rest, web, players):
        browser = httpx.Client(base_url=web.url, timeout=60)
        assert submit_form(browser, "/card/", code=the_rest["card"]["code"]).status_code == 302
        assert the_rest["card"]["club"] in browser.get("/clubs/", follow_redirects=True).text
        if slow_play := the_rest.get("slow play"):
            assert slow_play["contact"] in browser.get("/about/").text
            profile = f"/players/{slow_play['child']}"
            assert [players[name].client.get(profile).status_code for name in ("ines", "kofi")] == [200, 404]
        for match_id in the_rest["in play"] + (slow_play["in play"] if slow_play else []):
            seated = [name for name, answers in self.told["answers"].items() if f"/matches/{match_id}" in answers]
            assert players[seated[0]].view(match_id)["status"] == "playing"
            verify(play_out(match_id, *(players[name] for name in seated), rounds=1))
        holder, shared = players[the_rest["one device"][0]], f"/matches/{the_rest['one device'][1]}"
        ending = {"version": holder.get(f"{shared}?side=red")["version"], "action": {"type": "end_turn"}}
        assert holder.post(f"{shared}/actions?side=red", ending)["to_move"] == "blue"
        running = f"/tournaments/{the_rest['tournaments']['running']}"
        wait_for(lambda: players["lena"].get(running)["round"] == 2, "the next round", seconds=120)


def migrations_of(file):
    with closing(sqlite3.connect(file)) as database:
        return set(database.execute("SELECT app, name FROM django_migrations"))


def reworded(told, key=""):
    if isinstance(told, dict):
        if told.get("kind") == "webhook_off":
            told = {**told, "path": "/account/programmers/"}
        return {key: reworded(value, key) for key, value in told.items()}
    if isinstance(told, list):
        return list(map(reworded, told))
    for old, new in REWORDED.items() if key in ("shown_name", "text") else ():
        told = told.replace(old, new)
    return told


def without_additions(new, old):
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_additions(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def old_site(request, tmp_path):
    return OldSite(tmp_path, request.param)


def test_every_release_is_kept():
    assert {"1.0.0.sqlite3.gz", "1.1.0.sqlite3.gz", "1.2.0.sqlite3.gz"} <= {path.name for path in RELEASES}


def test_the_next_release_can_be_frozen(tmp_path):
    subprocess.run([sys.executable, "-m", "tests.promises.freeze", tmp_path], check=True)
    (frozen,) = tmp_path.glob("*.sqlite3.gz")
    assert OldSite(tmp_path, frozen).told["answers"]["ada"]


def test_it_is_migrated_backed_up_restored_and_played_on(old_site):
    backup = old_site.folder / "backup.sqlite3"
    released = migrations_of(old_site.file)
    old_site.run("migrate")
    made = [(migrations_of(one), sqlite.inspect(one, name=one)) for one in old_site.folder.glob("backups/before-*")]
    # A release that has just been frozen has nothing to migrate.
    assert made == ([] if released == migrations_of(old_site.file) else [(released, old_site.told["secret_key"])])
    with closing(sqlite3.connect(old_site.file)) as running:
        # While a connection is open, this is in the write-ahead log alone.
        running.execute("UPDATE accounts_user SET first_name = 'Kept'")
        running.commit()
        old_site.run("backup", backup)
    assert "File exists" in old_site.run("backup", backup, status=1)
    old_site.file.unlink()
    old_site.run("restore", backup)

    with closing(sqlite3.connect(old_site.file)) as restored:
        assert set(restored.execute("SELECT first_name FROM accounts_user")) == {("Kept",)}
    old_site.read_and_play_on()


# The import first migrates on SQLite, as the test above does for every release.
@pytest.mark.parametrize("old_site", RELEASES[-1:], ids=lambda path: path.name, indirect=True)
def test_it_moves_to_postgresql_and_is_backed_up_restored_and_played_on(old_site):
    untouched, dump = old_site.file.read_bytes(), old_site.folder / "flag.dump"
    with Postgres(fsync="off") as postgres:
        moved, restored = postgres.create_database("moved"), postgres.create_database("restored")
        old_site.run("importsqlite", old_site.file, database_url=moved)
        assert old_site.file.read_bytes() == untouched
        assert "already has players" in old_site.run("importsqlite", old_site.file, database_url=moved, status=1)

        subprocess.run([postgres_program("pg_dump"), "--format=custom", "--file", dump, moved], check=True)
        subprocess.run([postgres_program("pg_restore"), "--single-transaction", "-d", restored, dump], check=True)

        with closing(sqlite3.connect(old_site.file)) as before, psycopg.connect(restored) as after:
            for table in (
                "accounts_user",
                "games_match",
                "games_action",
                "games_diceroll",
                "games_rating",
                "games_mail",
            ):
                count = f"SELECT count(*) FROM {table}"
                assert after.execute(count).fetchone() == before.execute(count).fetchone() != (0,)
            assert {row[0].microsecond for row in after.execute("SELECT created_at FROM games_action")} == {123456}
        old_site.read_and_play_on(restored)
        with psycopg.connect(restored) as after:
            told = "SELECT count(*) FROM games_mail WHERE kind = 'restored' AND facts ->> 'check' = 'tokens'"
            assert after.execute(told).fetchone() != (0,)
        old_site.told["secret_key"] = "another key, which is also long enough"
        assert "is not this database's" in old_site.run("web", database_url=restored, status=1)


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    site = OldSite(tmp_path, RELEASES[0])
    with closing(sqlite3.connect(site.file)) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2099-01-01')"
        )
    assert "A newer version wrote this database" in site.run("serve", status=1)
