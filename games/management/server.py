"""Runs daphne in this process."""

import gc
import math
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.management.base import CommandError
from django.utils.module_loading import import_string

from config.plumbing.sqlite3.base import DatabaseWrapper

# Every open board reconnects at once after a restart, and Twisted's own queue holds 50.
BACKLOG = 2048
# Above settings.LARGEST_FRAME a frame is refused with a message; above this, the socket is closed unread.
LARGEST_FRAME_READ = 64 * 1024
# Python's default of six threads on two cores would often all wait for a commit, with moves queued behind them.
SOCKET_THREADS = 12
SPARE_SQLITE_CONNECTIONS = 8
# A move waits this long for the interpreter after each query, if a page is being drawn. Python's default is 5 ms.
SWITCH_SECONDS = 0.001


def run_daphne(*, host: str, port: int, ready: Callable[[], None], closing: Callable[[], None] = lambda: None) -> None:
    """Returns when the process is told to stop. `closing` is called as the port closes."""
    if not 0 < port < 65536:
        raise CommandError("--port must be from 1 to 65535.")
    _allow_many_sockets()
    sys.setswitchinterval(SWITCH_SECONDS)
    DatabaseWrapper.most_spare = SPARE_SQLITE_CONNECTIONS

    os.environ.setdefault("ASGI_THREADS", str(SOCKET_THREADS))
    # Imported late, because importing daphne installs its event loop, and importing the application starts the pulse.
    from daphne.endpoints import build_endpoint_description_strings

    from config.plumbing.daphne import Server

    server = Server(
        import_string(settings.ASGI_APPLICATION),
        [f"{endpoint}:backlog={BACKLOG}" for endpoint in build_endpoint_description_strings(host=host, port=port)],
        ready_callable=ready,
        closing_callable=closing,
        # daphne would cancel a slow request whose client has left, and with it the return of its database connection.
        application_close_timeout=math.inf,
        websocket_max_message_size=LARGEST_FRAME_READ,
        websocket_max_frame_size=LARGEST_FRAME_READ,
    )
    # What has been imported stays for good, so the garbage collector need not look through it again.
    gc.freeze()
    server.run()
    if not server.listening_addresses:
        raise CommandError(f"Cannot listen on {host}, port {port}. If it is in use, choose another with --port.")


def _allow_many_sockets() -> None:
    """Raises the limit on open files, because each socket is one and the usual default is only 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, 65536) if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
