"""The database, its backups and the channel layer."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from config.plumbing import environment, private_files
from config.settings.base import DATA_DIR


def _sqlite(name: str) -> dict[str, Any]:
    if name == ":memory:" or not Path(name).parent.is_dir():
        raise ImproperlyConfigured("DATABASE_URL must name a file in a folder that exists, as sqlite:////srv/flag.db.")
    # SQLite would let everyone read a new file. It gives the write-ahead log the mode of the database.
    with suppress(OSError):
        private_files.create(Path(name))
    private_files.make_private(*private_files.sqlite_files(Path(name)), Path(f"{name}.lock"))
    options = {
        # Writers queue for the lock up front; upgrading a read lock fails at once with "database is locked".
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL, because an answered move must survive a power cut. On macOS only fullfsync reaches the disk.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
    return {"ENGINE": "config.plumbing.sqlite3", "NAME": name, "OPTIONS": options}


def _postgresql(database: dict[str, Any], connections: int) -> dict[str, Any]:
    if not 0 < len(database["NAME"]) < 64:
        raise ImproperlyConfigured("DATABASE_URL must end with the database's name, as postgres://user@host/name.")
    options = {
        # Notices a server that has vanished within seconds. TCP's defaults take a quarter of an hour.
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        **database.get("OPTIONS", {}),
        # Django turns prepared statements off. Its own cursors never use them, so this is for `run_prepared` alone.
        "prepare_threshold": 5,
        # Under ASGI each request has its own thread, and without a pool its own connection.
        # The times are short because config.plumbing.postgresql asks again for as long as the server is up.
        "pool": {"min_size": 2, "max_size": connections, "timeout": 0.5, "reconnect_timeout": 0.5},
    }
    return {**database, "ENGINE": "config.plumbing.postgresql", "OPTIONS": options}


def _database() -> dict[str, Any]:
    schemes = ("postgres", "postgresql", "sqlite")
    url = environment.url("DATABASE_URL", schemes, "postgres://user:password@host:5432/name")
    connections = environment.whole_number("STF_DATABASE_CONNECTIONS", 16, least=2)
    if not url:
        return _sqlite(str(DATA_DIR / "stealtheflag.sqlite3"))
    try:
        database = environ.Env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL has an option after its ? that cannot be read.") from None
    return _sqlite(database["NAME"]) if url.startswith("sqlite") else _postgresql(database, connections)


def _redis_url() -> str:
    url = environment.url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")
    parts = urlsplit(url)
    if parts.scheme.startswith("redis") and not (parts.hostname and (parts.path.strip("/") or "0").isdigit()):
        raise ImproperlyConfigured("REDIS_URL must have a host, and perhaps a database number: redis://host:6379/0.")
    return url


DATABASES = {"default": _database()}
REDIS_URL = _redis_url()

BACKUPS = environment.switch("STF_BACKUPS", default=True)
BACKUP_DIR = Path(environment.text("STF_BACKUP_DIR") or DATA_DIR / "backups").expanduser().resolve()
BACKUP_HOUR = environment.whole_number("STF_BACKUP_HOUR", 3)
if BACKUP_HOUR > 23:
    raise ImproperlyConfigured(f"STF_BACKUP_HOUR must be an hour in UTC, from 0 to 23, not {BACKUP_HOUR}.")
# Backups hold personal data, so they are deleted at this age. Only the newest stays, until another has been made.
BACKUP_DAYS = 30

CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        # Not RedisChannelLayer, whose blocking pop meets redis-py's timeout and drops idle sockets.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": 1, "socket_connect_timeout": 1}]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
