"""10,000 notices that are due and true, for players who have push and a webhook at a listener on loopback."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, connection
from django.utils import timezone

from games.models import Delivery, Notice
from games.notices.deliveries import receivers
from tests.support.matches import Game, make_challenge, make_player
from tests.support.receivers import Device, Listener
from tests.support.servers import wait_for

NOTICES = 10_000
MATCHES = 500


class Backlog:
    def __enter__(self):
        self.listener, self.seats = Listener().__enter__(), []
        for _ in range(MATCHES):
            seat = Game.start(make_player(), make_player()).pass_turns(2).seat("red")
            Device(f"{self.listener.url}/{seat.pk}").subscribe(seat.player)
            receivers.add_webhook(player=seat.player, url=f"{self.listener.url}/hook")
            self.seats.append(seat)
        return self

    def __exit__(self, *error):
        self.clear()
        self.listener.__exit__()

    def fill(self):
        self.clear()
        long_ago = timezone.now() - timedelta(minutes=1)
        turns = [Notice(player=seat.player, match=seat.match, turn=3, kind="turn") for seat in self.seats]
        # A second notice of a turn would only replace the first, so the rest are of a kind that replaces none.
        rest = [Notice(player=seat.player, kind="vacation_end") for seat in self.seats * (NOTICES // MATCHES - 1)]
        for notice in turns + rest:
            notice.created_at = long_ago
        Notice.objects.bulk_create(turns + rest)

    def clear(self):
        while Notice.objects.exists():
            # It can deadlock with the worker, which is busy in the same tables.
            with suppress(OperationalError), connection.cursor() as cursor:
                cursor.execute(f"TRUNCATE {Notice._meta.db_table}, {Delivery._meta.db_table} CASCADE")
        self.listener.posted.clear()

    def is_drained(self):
        return not any(queue.objects.filter(due_at__lte=timezone.now()).exists() for queue in (Notice, Delivery))

    def wait_of_a_fresh_webhook(self, challenger):
        path, posted = f"/fresh{(player := make_player()).pk}", self.listener.posted
        receivers.add_webhook(player=player, url=self.listener.url + path)
        earlier, began = len(posted), time.perf_counter()
        make_challenge(player=challenger, opponent=player.username, size="small")
        wait_for(lambda: any(call.path == path for call in posted[earlier:]), "the webhook", seconds=600)
        return time.perf_counter() - began

    def sent(self):
        return len(self.listener.posted)
