import threading
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand

from games.services import worker


class Command(BaseCommand):
    help = "Does the background work alone: clocks, mail and the computer's turns. Any number may run."

    def handle(self, *args: Any, **options: Any) -> None:
        worker.start(worker.JOBS)
        self.stdout.write("The worker is running. Stop with Ctrl-C.")
        self.stdout.flush()
        with suppress(KeyboardInterrupt):
            threading.Event().wait()
