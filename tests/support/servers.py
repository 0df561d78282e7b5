"""Real `stealtheflag` processes on loopback."""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db import connection

from tests.support.databases import migrated_data_folder

COMMAND = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def free_port():
    """A port that stays reserved for this run, so that no other process is given it before a server starts on it.

    Linux lets a server with SO_REUSEADDR listen beside a socket that is only bound. Other systems do not.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


def wait_for(condition, what, seconds=60):
    """Returns the condition's first true value."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"Gave up waiting for {what}."
        # Ever less often, since asking takes the processor from what is awaited.
        time.sleep(min(0.02 + waited / 10, 0.25))
    return value


def clean_environment(**variables):
    """This process's environment, without anything that the test run set for itself."""
    ours = ("STF_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, **{name: str(value) for name, value in variables.items()}}


def shared_database_environment():
    """Makes a server use the test database, and accept this process's sessions and signed links."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    return {
        "DATABASE_URL": database,
        "REDIS_URL": os.environ["REDIS_URL"],
        "STF_SECRET_KEY": settings.SECRET_KEY,
        "STF_WEBHOOK_HOSTS": "127.0.0.1",
        # pg_dump's locks would be in the way of emptying the tables after a test.
        "STF_BACKUPS": "false",
        "DJANGO_SETTINGS_MODULE": "tests.support.server_settings",
    }


class MovedClock:
    """The clock of the processes that are started with its `environment`."""

    NOTICE_SECONDS = 1

    def __init__(self, folder):
        self.file = Path(folder) / "clock.json"
        self.environment = {"DJANGO_SETTINGS_MODULE": "tests.support.moved_clock", "TEST_CLOCK_FILE": self.file}
        self.file.write_text("[0, 0]")

    def set_error(self, seconds):
        draft = self.file.with_suffix(".draft")
        draft.write_text(json.dumps([time.monotonic() + self.NOTICE_SECONDS, seconds]))
        draft.replace(self.file)
        time.sleep(self.NOTICE_SECONDS)


class Server:
    def __init__(self, folder, environment=None, command=COMMAND):
        self.command = command
        self.folder, self.port = Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = clean_environment(**{"STF_DATA_DIR": self.folder / "data", **(environment or {})})
        self.folder.mkdir(parents=True, exist_ok=True)
        self.process = None

    @property
    def output(self):
        return (self.folder / "output.log").read_text()

    def start(self):
        data = Path(self.environment["STF_DATA_DIR"])
        # Another command may be another release, with other migrations.
        if self.command is COMMAND and "DATABASE_URL" not in self.environment and not data.exists():
            migrated_data_folder(data)
        with (self.folder / "output.log").open("a") as log:
            arguments = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(
                arguments, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        wait_for(self._is_ready, "the server to start", seconds=120)
        return self

    def stop(self):
        """As a crash would: the process and its children get no chance to tidy up."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def restart(self):
        self.stop()
        return self.start()

    def pass_a_night(self):
        """Returns the backup that `serve` makes of the site as it is now. Only for a server with its own database."""
        self.stop()
        folder = Path(self.environment["STF_DATA_DIR"]) / "backups"
        for earlier in folder.glob("nightly-*"):
            earlier.unlink()
        self.start()
        return wait_for(lambda: list(folder.glob("nightly-*.sqlite3")), "the nightly backup")[0]

    def restore_latest(self):
        """As the hosting guide says: stop, `restore latest`, start."""
        self.stop()
        done = self.run("restore", "latest", "--no-input")
        assert done.returncode == 0, done.stderr
        return self.start()

    def run(self, *arguments):
        """Another command, on the same data."""
        return subprocess.run(
            [*self.command, *arguments], env=self.environment, capture_output=True, text=True, timeout=120
        )

    def _is_ready(self):
        assert self.process.poll() is None, f"The server stopped:\n{self.output}"
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=5):
                pass
            return httpx.get(f"{self.url}/healthz", timeout=10, verify=False).status_code == 200
        except (OSError, httpx.TransportError):
            return False
