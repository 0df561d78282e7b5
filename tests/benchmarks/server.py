"""The server against the floor, on a PostgreSQL and a Redis of its own, all on loopback.

python -m tests.benchmarks.server [PART ...]
"""

import os
import platform
import sys
import tempfile
from contextlib import ExitStack

import django

from tests.support.services import Postgres, Redis

PARTS = ("moves", "visitors", "length", "aids", "notices", "backlog", "lists", "sockets", "computer", "hints")


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        variables = {
            "DATABASE_URL": postgres.create_database("ours"),
            "REDIS_URL": redis.url,
            "STF_DATA_DIR": folder,
            "STF_WEBHOOK_HOSTS": "127.0.0.1",
            "STF_TURN_EMAIL_DELAY": "3600",
        }
        os.environ.update(variables, EMAIL_URL="", DJANGO_SETTINGS_MODULE="tests.support.server_settings")
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
        django.setup()

        from tests.benchmarks.server_parts import Bench

        bench = Bench(stack, folder, variables, floor_database=postgres.create_database("floor"))
        print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}", end="")
        print(f", load {os.getloadavg()[0]:.1f}")
        for part in parts or PARTS:
            getattr(bench, part)()
        bench.close()


if __name__ == "__main__":
    main(sys.argv[1:])
