"""The database and the channel layer."""

from typing import Any

import environ

from config.settings import environment
from config.settings.base import DATA_DIR

_DATABASE_URL = environment.url(
    "DATABASE_URL", ("postgres", "postgresql", "sqlite"), "postgres://user:password@host:5432/name"
)
REDIS_URL = environment.url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")

_database: dict[str, Any] = (
    environ.Env.db_url_config(_DATABASE_URL)
    if _DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "stealtheflag.sqlite3")}
)
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        # Writers queue for the lock up front; upgrading a read lock fails at once with "database is locked".
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL, because an answered move must survive a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    # Under ASGI each request has its own thread, and without a pool its own connection.
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16, "timeout": 10}
DATABASES = {"default": _database}

CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        # Not RedisChannelLayer, whose blocking pop meets redis-py's timeout and drops idle sockets.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": 1, "socket_connect_timeout": 1}]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
