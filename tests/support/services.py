"""A PostgreSQL and a Redis of a test's own, on free loopback ports.

    with Postgres() as postgres, Redis() as redis:
        environment = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}

`python -m tests.support.services COMMAND...` runs a command with TEST_DATABASE_URL and TEST_REDIS_URL set to a pair.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from tests.support.servers import free_port, wait_for


class Process:
    """A program that a test starts, kills and starts again. Its output gathers in one file."""

    def __init__(self, arguments, log, **options):
        self.arguments, self.log, self.options = [str(argument) for argument in arguments], Path(log), options
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.arguments, stdout=log, stderr=log, **self.options)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def wait_until_ready(self):
        def ready():
            assert self.process.poll() is None, f"{' '.join(self.arguments)} stopped:\n{self.output}"
            return self.is_ready()

        wait_for(ready, f"{' '.join(self.arguments)} to start", seconds=180)
        return self

    def is_ready(self):
        return True

    def kill(self):
        """`kill -9`, for the program and every child of its own."""
        if self.process and self.process.poll() is None:
            # Held still first, so that it starts no child that the list would miss.
            self.process.send_signal(signal.SIGSTOP)
            children = psutil.Process(self.process.pid).children(recursive=True)
            for member in (*children, self.process):
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            self.process.wait()
            wait_for(lambda: not any(map(_is_alive, children)), "the children to die")
        self.process = None

    def close(self):
        self.kill()


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def program(name):
    """Skips the test on a machine that lacks it."""
    return shutil.which(name) or pytest.skip(f"This test needs {name}, which is not on the PATH.")


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    return str(installed[-1]) if installed else program(name)


class Postgres(Process):
    def __init__(self, **settings):
        """Keywords are server settings, such as fsync="off"."""
        initdb = postgres_program("initdb")
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="stf-postgres-")), free_port()
        self.url = self.url_of("postgres")
        options = {"cwd": self.folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        make = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C"]
        made = subprocess.run([*make, "--no-sync"], capture_output=True, text=True, **options)
        assert made.returncode == 0, made.stderr
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "dynamic_shared_memory_type": "mmap",
            **settings,
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        super().__init__([postgres_program("postgres"), "-D", "data", *flags], self.folder / "output.log", **options)

    def url_of(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def create_database(self, name):
        """Returns its URL."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return self.url_of(name)

    def is_ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def close(self):
        if self.process:
            # Unlike a kill, this lets it give back its shared memory.
            self.process.send_signal(signal.SIGQUIT)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(30)
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class Redis(Process):
    """Keeps nothing on disk, as in docker-compose.yml."""

    def __init__(self):
        server = program("redis-server")
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="stf-redis-")), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        arguments = [server, "--bind", "127.0.0.1", "--port", self.port, "--save", "", "--appendonly", "no"]
        super().__init__(arguments, self.folder / "output.log", cwd=self.folder)

    def is_ready(self):
        try:
            with redis.Redis.from_url(self.url, socket_timeout=5) as client:
                return client.ping()
        except redis.RedisError:
            return False

    def close(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


def main(command):
    with Postgres() as postgres, Redis() as cache:
        return subprocess.call(
            command, env={**os.environ, "TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": cache.url}
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)


def chromium_program(*, whole=False):
    """The headless shell comes first, because it draws no browser window and so takes far less of the processor."""
    shell = None if whole else "chromium-headless-shell"
    names = (os.environ.get("CHROMIUM"), shell, "chromium", "chromium-browser", "google-chrome")
    return next((found for name in names if name and (found := shutil.which(name))), None)
