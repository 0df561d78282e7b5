"""How `serve`, `web` and `worker` end.

Python's own exit waits for every request's thread, and one may be waiting for a lock or for the stopped loop. All that
was answered is in the database, so the process leaves without them.
"""

import os
import threading
from typing import NoReturn

from games.jobs import worker

# Docker kills a container 10 s after it has asked it to stop.
LONGEST_SECONDS = 6


def begin(status: int = 0) -> None:
    """Stops the pulse and the jobs, so that players' clocks stop too, and forces an exit after LONGEST_SECONDS."""
    worker.stop()
    last_resort = threading.Timer(LONGEST_SECONDS, os._exit, [status])
    last_resort.daemon = True
    last_resort.start()


def end() -> NoReturn:
    worker.finish()
    os._exit(0)
