"""An empty, migrated SQLite database. Copying it spares each test run and each new site the migrations."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from django.core.files import locks

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".migrated_cache"
# Not the `migrate` command, which would also tie the database to a secret key.
MIGRATE = "from games.management import startup; startup.migrate()"


def copy_migrated_database(target):
    sources = [*sorted(ROOT.glob("*/migrations/*.py")), ROOT / "requirements.txt"]
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    original = CACHE / f"{digest.hexdigest()[:16]}.sqlite3"
    CACHE.mkdir(exist_ok=True)
    # Passes that start together would each make it.
    with (CACHE / "lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not original.exists():
            _migrate(original)
    shutil.copy(original, target)


def _migrate(original):
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        draft = Path(folder, "draft.sqlite3")
        own = {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "STF_DATA_DIR": folder,
            "DATABASE_URL": f"sqlite:///{draft}",
        }
        command = [sys.executable, ROOT / "manage.py", "shell", "--verbosity=0", "--command", MIGRATE]
        subprocess.run(command, env=os.environ | own, check=True)
        # In one step, so that a run which is interrupted leaves no half of it.
        draft.replace(original)


def migrated_data_folder(folder):
    """For a test that starts a new site, but is not about its first migration."""
    folder.mkdir(mode=0o700)
    copy_migrated_database(folder / "stealtheflag.sqlite3")
    return folder
