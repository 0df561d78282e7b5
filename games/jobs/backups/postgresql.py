"""A backup of a PostgreSQL site is what pg_dump writes."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from django.db import connection

from config.plumbing import private_files
from games.jobs.backups.errors import BackupError, NoPgDump

BYTES_A_STEP = 4 * 1024 * 1024
INSTALL = "Install PostgreSQL's client programs, in the server's version or a later one."


def dump(target: Path, *, after_step: Callable[[], None]) -> None:
    """The dump passes through this process, so that it can be stopped before it fills the disk."""
    # Imported late, because a site on SQLite would start a tenth of a second later for it.
    from psycopg import pq
    from psycopg.conninfo import make_conninfo

    if not (shutil.which("pg_dump") and shutil.which("pg_restore")):
        raise NoPgDump(f"pg_dump is not installed. {INSTALL}")
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    options = {name: value for name, value in connection.get_connection_params().items() if name in known}
    # Every user of the machine can read a command's arguments, but not its environment.
    password = {"PGPASSWORD": options.pop("password")} if "password" in options else {}
    command = ["pg_dump", "--format=custom", "--no-password", "--lock-wait-timeout=60s", make_conninfo(**options)]
    environment = {**os.environ, **password, "LC_ALL": "C"}
    private_files.create(target)
    with tempfile.TemporaryFile("w+", errors="replace") as complaints, target.open("wb") as written:
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=complaints) as process:
            assert process.stdout
            while piece := process.stdout.read(BYTES_A_STEP):
                written.write(piece)
                written.flush()
                os.fsync(written.fileno())
                after_step()
        complaints.seek(0)
        said = " ".join(complaints.read().split())
    if process.returncode and "version mismatch" in said:
        raise NoPgDump(f"pg_dump is older than the server. {INSTALL}")
    if process.returncode:
        raise BackupError(f"pg_dump failed: {said[:300]}")


def check(file: Path) -> None:
    """Has pg_restore read every row of the dump."""
    done = subprocess.run(["pg_restore", "--file", os.devnull, file], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BackupError(f"The dump does not open: {done.stderr.strip()[:300]}")
