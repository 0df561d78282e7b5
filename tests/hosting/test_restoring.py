"""`backup` and `restore`, as a host runs them."""

import gzip
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import httpx
import pytest

from tests.hosting.playing import submit_form
from tests.promises.freeze import DATABASES
from tests.support.databases import migrated_data_folder
from tests.support.servers import COMMAND, Server, wait_for

pytestmark = pytest.mark.hosting
PEOPLE = """
import json
from accounts import tokens
from accounts.models import User
from games.people.clubs import cards, made_accounts
from tests.support.clubs import make_club
from tests.support.matches import Game, make_guest, make_player
from tests.support.pages import browser_of
login = lambda player: browser_of(player).session.session_key
"""
AT_FIRST = """
ada, ben, cy = map(make_player, ["ada", "ben", "cy"])
Game.start(ada, ben)
make_club("Mia", leader=ada)
mia = User.objects.get(nickname="Mia")
told = {"card": cards.issue(mia).code, "guest": login(make_guest()), "ada": login(ada), "ben": login(ben)}
print(json.dumps({**told, "address": ben.email, "token": tokens.issue_token(user=ben, label="leaked")}))
"""
LATER = """
from django.utils import timezone
from games.people import account
ben = User.objects.named("ben")
tokens.revoke_all_tokens(user=ben)
ben.set_password("a new and longer walk")
ben.save()
account.delete_account(player=User.objects.named("cy"))
User.objects.create_user("dee")
print(json.dumps({"card": cards.issue(User.objects.get(nickname="Mia")).code, "ben": login(ben)}))
"""


class Site(Server):
    def __init__(self, folder, **variables):
        super().__init__(folder, {"DJANGO_SETTINGS_MODULE": "tests.support.server_settings", **variables})
        self.data = self.folder / "data"
        self.database = self.data / "stealtheflag.sqlite3"

    def says(self, *arguments, status=0, typed=""):
        command = [*COMMAND, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, input=typed, capture_output=True, text=True, timeout=120)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    def play(self, script):
        return json.loads(self.says("shell", "-v0", "-c", PEOPLE + script).splitlines()[0])

    def get(self, path, *, login="", token=""):
        headers = {"Authorization": f"Bearer {token}"} if token else {"Cookie": f"sessionid={login}"}
        return httpx.get(f"{self.url}/api/v1{path}", headers=headers, timeout=60)

    def lets_in(self, *, card="", **key):
        if card:
            return submit_form(httpx.Client(base_url=self.url, timeout=60), "/card/", code=card).status_code == 302
        return self.get("/me", **key).status_code == 200

    def checks_for(self, login):
        return {one["path"] for one in self.get("/notices", login=login).json()["items"] if one["kind"] == "restored"}

    def names(self):
        with closing(sqlite3.connect(self.database)) as database:
            return {name for (name,) in database.execute("SELECT username FROM accounts_user")}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A site, its backup, and the keys of its people before that and after."""
    site = Site(tmp_path_factory.mktemp("first"))
    migrated_data_folder(site.data)
    site.says("migrate")
    site.before, site.backup = site.play(AT_FIRST), site.folder / "flag.backup"
    site.says("backup", site.backup)
    site.after = site.play(LATER)
    return site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.stop()


def test_on_a_new_machine_everyone_gets_in_and_those_concerned_are_told(first, site):
    assert first.backup.stat().st_mode & 0o077 == 0
    assert "API tokens (1) and login cards (1) are told" in site.says("restore", first.backup)
    site.start()

    assert (site.data / "secret_key").read_text() == (first.data / "secret_key").read_text()
    assert (site.data / "secret_key").read_bytes() not in site.database.read_bytes()
    assert site.lets_in(login=first.before["guest"]) and site.lets_in(card=first.before["card"])
    assert site.checks_for(first.before["ben"]) == {"/account/programmers/", "/matches/"}
    assert site.checks_for(first.before["ada"]) == {"/clubs/", "/matches/"}
    wait_for(lambda: f"Mail to {first.before['address']}: The site went back" in site.output, "the mail")
    assert "Stop it first" in site.says("restore", first.backup, "--no-input", status=1)


def test_over_its_own_database_nothing_that_was_revoked_comes_back(first, site):
    shutil.copytree(first.data, site.data)
    assert "Nothing was changed" in site.says("restore", first.backup, status=1)
    assert "dee" in site.names()
    assert "as the backup has them: 1. What was revoked or changed in them since is undone.\n" in site.says(
        "restore", first.backup, typed="yes\n"
    )
    site.start()

    assert "cy" in site.names() and "dee" not in site.names()
    assert not site.lets_in(token=first.before["token"])
    assert [site.lets_in(card=keys["card"]) for keys in (first.before, first.after)] == [False, True]
    assert [site.lets_in(login=keys["ben"]) for keys in (first.before, first.after)] == [False, True]
    assert site.lets_in(login=first.before["guest"])
    assert site.checks_for(first.after["ben"]) == {"/matches/"}

    site.stop()
    site.says("restore", *site.data.glob("replaced-*.sqlite3"), "--no-input", "--exact")
    assert "dee" in site.names()


def test_a_database_that_missed_the_revocation_does_not_overrule_a_newer_backup(first, site):
    first.says("backup", newer := site.folder / "newer.backup")
    site.says("restore", first.backup)
    site.says("createplayer", "eve")
    site.says("restore", newer, "--no-input")
    site.start()
    assert not site.lets_in(token=first.before["token"]) and site.lets_in(card=first.after["card"])


def test_serve_makes_a_nightly_backup_which_one_command_restores(first, site):
    assert "no automatic backup" in site.says("restore", "latest", status=1)
    shutil.copytree(first.data, site.data, dirs_exist_ok=True)
    site.pass_a_night()
    with closing(sqlite3.connect(site.database)) as database, database:
        database.execute("UPDATE accounts_user SET first_name = 'Changed' WHERE nickname = 'Mia'")
    site.restore_latest()
    assert site.lets_in(card=first.after["card"])
    with closing(sqlite3.connect(site.database)) as database:
        assert database.execute("SELECT first_name FROM accounts_user WHERE nickname = 'Mia'").fetchall() == [("",)]


def test_a_backup_that_is_copied_in_by_hand_locks_no_guest_out(first, site):
    site.data.mkdir()
    shutil.copy(first.backup, site.database)
    site.start()
    assert site.lets_in(login=first.before["guest"]) and "come out of a backup" in site.output


def test_a_damaged_backup_changes_nothing_and_a_damaged_database_is_replaced(first, site):
    site.data.mkdir()
    site.database.write_text(rubbish := "Not a database. " * 100)
    (half := site.folder / "half").write_bytes(first.backup.read_bytes()[:100_000])
    assert "damaged" in site.says("restore", half, "--no-input", status=1)
    assert site.database.read_text() == rubbish
    site.says("restore", first.backup, "--no-input")
    assert "ada" in site.names() and [one.read_text() for one in site.data.glob("replaced-*")] == [rubbish]


def test_without_its_key_a_database_neither_starts_nor_passes_for_backed_up(first, site):
    site.data.mkdir()
    shutil.copy(first.database, site.database)
    for command in ("serve", "web", "worker", "migrate"):
        assert "is not this database's" in site.says(command, status=1)
    assert "without the secret key" in site.says("backup", site.folder / "partial", status=1)


def test_a_backup_of_the_first_release_is_restored(site):
    (old := site.folder / "old").write_bytes(gzip.decompress((DATABASES / "1.0.0.sqlite3.gz").read_bytes()))
    assert "holds no secret key" in site.says("restore", old)
    assert not (site.data / "backups").exists()
    assert "ada" in site.names() and "No migrations to apply" in site.says("migrate")
