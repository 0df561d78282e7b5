"""What an operator is told at the start."""

import os
import re
import subprocess
from contextlib import ExitStack

import pytest

from config.plumbing import environment
from config.plumbing.staticfiles import with_static_files
from tests.hosting.compose import ROOT
from tests.support.servers import COMMAND, clean_environment, free_port, wait_for
from tests.support.services import Process

pytestmark = pytest.mark.hosting


def refusal(tmp_path, *arguments, **variables):
    variables = clean_environment(**{"STF_DATA_DIR": tmp_path, **variables})
    done = subprocess.run([*COMMAND, *arguments], env=variables, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1 and "Traceback" not in done.stderr and "hunter2" not in done.stderr, done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://flag:hunter2@localhost/flag"),
        ("DATABASE_URL", "postgres://flag:hunter2@localhost"),
        ("DATABASE_URL", "postgres://flag:hunter2/x@localhost/flag"),
        ("DATABASE_URL", "sqlite:////no/such/folder/flag.db"),
        ("REDIS_URL", "redis://:hunter2@localhost/first"),
        ("EMAIL_URL", "flag:hunter2@localhost"),
        ("STF_BASE_URL", "flag.example.org"),
        ("STF_BASE_URL", "https://example.org/flag"),
        ("STF_BASE_URL", "https://my site"),
        ("STF_ALLOWED_HOSTS", "https://flag.example.org"),
        ("STF_DATA_DIR", f"{os.devnull}/data"),
        ("STF_DATABASE_CONNECTIONS", "1"),
        ("STF_BACKUP_HOUR", "24"),
        ("STF_DEBUG", "maybe"),
        ("STF_LOG_LEVEL", "loud"),
        ("STF_SECRET_KEY", "hunter2"),
        ("STF_METRICS_TOKEN", "hunter2"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_is_named(tmp_path, name, value):
    assert name in refusal(tmp_path, "serve", **{name: value})


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_database_that_does_not_answer_stops_the_start(tmp_path, command):
    told = refusal(tmp_path, command, DATABASE_URL=f"postgres://flag:hunter2@127.0.0.1:{free_port()}/flag")
    assert "DATABASE_URL: cannot open the database" in told and "refused" in told


def test_a_damaged_database_file_is_left_alone(tmp_path):
    (tmp_path / "stealtheflag.sqlite3").write_text("Not a database. " * 100)
    assert "STF_DATA_DIR" in refusal(tmp_path, "serve")
    assert (tmp_path / "stealtheflag.sqlite3").read_text() == "Not a database. " * 100


def test_a_worker_waits_for_the_migration_and_warns_of_doubtful_settings(tmp_path):
    variables = clean_environment(STF_DATA_DIR=tmp_path, STF_LOGLEVEL="debug")
    with Process([*COMMAND, "worker"], tmp_path / "output.log", env=variables) as worker:
        wait_for(lambda: "Waiting for `stealtheflag migrate`" in worker.output, "the worker to wait", seconds=180)
        subprocess.run([*COMMAND, "migrate"], env=variables, check=True, capture_output=True)
        wait_for(lambda: "The worker is running" in worker.output, "the worker to go on")
    assert "STF_LOGLEVEL is not a setting, and is ignored. Did you mean STF_LOG_LEVEL?" in worker.output
    assert "EMAIL_URL is not set" in worker.output


def test_two_first_starts_at_once_both_serve_and_name_their_own_port(tmp_path):
    variables, ports = clean_environment(STF_DATA_DIR=tmp_path), (free_port(), free_port())
    with ExitStack() as stack:
        servers = [
            stack.enter_context(Process([*COMMAND, "serve", "--port", port], tmp_path / f"{port}.log", env=variables))
            for port in ports
        ]
        for server, port in zip(servers, ports, strict=True):
            wait_for(lambda server=server: "Ctrl-C" in server.wait_until_ready().output, "the start", seconds=180)
            assert f"YOUR-ADDRESS:{port}" in server.output


def test_the_operators_page_lists_every_setting():
    table = (ROOT / "docs/operating.md").read_text().partition("## Settings")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == environment.KNOWN


def test_old_static_files_are_removed_but_not_those_of_the_last_starts(tmp_path, settings):
    for days, name in enumerate(["oldest", "older", "old", "before", "current"]):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, 0 if name == "current" else (days + 1) * 86400))
    settings.STATIC_ROOT = tmp_path / "current"

    with_static_files(lambda *request: None)

    assert {folder.name for folder in tmp_path.iterdir()} == {"current", "before", "old"}
