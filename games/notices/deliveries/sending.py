"""Sends what is due: lease a receiver, word its oldest delivery, call it outside any transaction, record the answer.

A worker that dies just lets its leases run out, and the same deliveries are then sent again.
"""

import logging
import uuid
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING

from django.utils import timezone

from accounts.languages import in_the_language_of
from accounts.logins import logged_in
from config.plumbing.outgoing import MOST_AT_ONCE, Answer, Call
from games.matches.access import get_match
from games.models import Delivery, Receiver
from games.notices.deliveries import dispatch, outcomes, receivers, timing, webhooks, webpush
from games.notices.preferences import preferences_of

if TYPE_CHECKING:
    from config.plumbing.caller import Caller

logger = logging.getLogger(__name__)
# Twice the longest call.
LEASE = timedelta(seconds=30)
STARTED_IN_A_STEP = 8
LONGEST_WAIT_SECONDS = 0.1


class Sender:
    """One worker's calls on their way. A step never waits long for them, however slow a receiver is."""

    def __init__(self) -> None:
        self._under_way: dict[Future[Answer], Delivery] = {}

    def step(self) -> int:
        """Above zero, there is more to do."""
        busy = dispatch.dispatch_notices()
        for receiver in _lease_receivers(min(STARTED_IN_A_STEP, MOST_AT_ONCE - len(self._under_way))):
            busy += 1
            self._serve(receiver)
        return self._record_answers(0 if busy else LONGEST_WAIT_SECONDS) + busy + len(self._under_way)

    def finish(self) -> None:
        """Takes no more, and waits for what is on its way."""
        while self._under_way:
            self._record_answers(LONGEST_WAIT_SECONDS)

    def _serve(self, receiver: Receiver) -> None:
        due = receiver.deliveries.filter(due_at__lte=timezone.now()).select_related("player", "notice")
        delivery = due.order_by("due_at", "pk").first()
        try:
            call = delivery and _call_for(delivery)
        except Exception:
            assert delivery
            if not delivery.attempts:
                logger.exception("Delivery %d could not be written", delivery.pk)
            outcomes.record(delivery, Answer(trouble="unwritten"))
            return
        if delivery and call:
            self._under_way[_caller().start(call)] = delivery
        else:
            outcomes.release(receiver)

    def _record_answers(self, wait_seconds: float) -> int:
        answered = wait(self._under_way, wait_seconds, FIRST_COMPLETED).done
        for done in answered:
            outcomes.record(self._under_way[done], Answer(trouble="broken") if done.exception() else done.result())
            # Only now: if the database is away, the next step records it.
            del self._under_way[done]
        return len(answered)


def send_due_deliveries() -> int:
    """Goes on until nothing is due or on its way. Returns zero if there was nothing to do."""
    return sum(iter(Sender().step, 0))


def _lease_receivers(most: int) -> Iterator[Receiver]:
    """Those who have waited longest come first, so one with a long queue takes turns with the rest."""
    free = Receiver.objects.filter(waits_until__lte=timezone.now())
    due = Delivery.objects.filter(due_at__lte=timezone.now()).values("receiver")
    for receiver in free.filter(pk__in=due).order_by("waits_until")[:most]:
        receiver.lease = uuid.uuid4()
        unchanged = Receiver.objects.filter(pk=receiver.pk, waits_until=receiver.waits_until)
        if unchanged.update(lease=receiver.lease, waits_until=timezone.now() + LEASE):
            yield receiver


def _call_for(delivery: Delivery) -> Call | None:
    """None if it is not to go now: it has then been dropped or put off."""
    player, is_push = delivery.player, delivery.receiver.form == Receiver.Form.PUSH
    if is_push and logged_in(delivery.receiver.session_id or "") != player:
        # The login ran out, or a new password ended it.
        receivers.remove(delivery.receiver)
        return None
    seat = get_match(delivery.match_id).seat_of(player) if delivery.match_id else None
    preferences = preferences_of(player)
    if reason := timing.reason_to_drop(delivery, seat, preferences):
        outcomes.drop(delivery, reason)
    elif (earliest := timing.earliest_sending(delivery, seat, preferences)) > timezone.now():
        outcomes.put_off(delivery, earliest)
    else:
        with in_the_language_of(player):
            return webpush.call_for(delivery, seat) if is_push else webhooks.call_for(delivery, seat)
    return None


@cache
def _caller() -> "Caller":
    # aiohttp is slow to load, and a site that has nobody to call does not need it.
    from config.plumbing.caller import Caller

    return Caller()
