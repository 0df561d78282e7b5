"""What follows from a receiver's answer: done, try again later, or give the receiver up."""

from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from config.plumbing.outgoing import Answer
from games.models import Delivery, Receiver
from games.models.notices import Kind
from games.notices import frames
from games.notices.deliveries import receivers

Status = Delivery.Status
FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(hours=1)
# About a day of them.
MOST_FAILURES = 30
# Notes are stored in English, which staff read, and are translated for the player.
TROUBLES = {
    "not_public": gettext_noop("The address is private, or not https, so it was not called."),
    "timeout": gettext_noop("No answer came in time."),
    "no_such_host": gettext_noop("The name of the host was not found."),
    "tls": gettext_noop("No encrypted connection could be made. Check the certificate."),
    "no_connection": gettext_noop("No connection could be made."),
    "broken": gettext_noop("The connection broke, or the answer was not HTTP."),
    "unwritten": gettext_noop("The message could not be written. The server's log says why."),
}


def drop(delivery: Delivery, why: str) -> None:
    _finish(delivery, Status.DROPPED, note=why)


def put_off(delivery: Delivery, until: datetime) -> None:
    _change(delivery, due_at=until)


def release(receiver: Receiver, pause: timedelta = timedelta(), **changes: object) -> bool:
    """Returns False, and does nothing, if the receiver is gone or another worker has taken it over."""
    held = Receiver.objects.filter(pk=receiver.pk, lease=receiver.lease)
    return bool(held.update(lease=None, waits_until=timezone.now() + pause, **changes))


@transaction.atomic
def record(delivery: Delivery, answer: Answer) -> None:
    receiver, note = delivery.receiver, TROUBLES.get(answer.trouble) or f"HTTP {answer.status}"
    if delivery.kind == Kind.TEST:
        frames.notices_changed(delivery.player_id)
    if 200 <= answer.status < 300:
        release(receiver, failures=0)
        _finish(delivery, Status.SENT, note=note)
        return
    failures, attempts = receiver.failures + 1, delivery.attempts + 1
    asked = min(timedelta(seconds=answer.retry_after), SLOWEST_RETRY)
    if not release(receiver, max(_pause(failures), asked), failures=failures):
        return
    # The player is waiting to see how his test went.
    if attempts >= MOST_FAILURES or delivery.kind == Kind.TEST:
        _finish(delivery, Status.FAILED, attempts=attempts, note=note)
    else:
        # With a pause of its own, a message that the receiver chokes on does not hold up those behind it.
        _change(delivery, due_at=timezone.now() + _pause(attempts), attempts=attempts, note=note)
    if receiver.form == Receiver.Form.PUSH:
        if failures >= MOST_FAILURES or answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            receivers.remove(receiver)
    elif failures >= MOST_FAILURES or answer.status == HTTPStatus.GONE:
        receivers.turn_off(receiver)


def _pause(failures: int) -> timedelta:
    return min(FIRST_RETRY * int(3 ** min(failures - 1, 10)), SLOWEST_RETRY)


def _finish(delivery: Delivery, status: Delivery.Status, **changes: object) -> None:
    _change(delivery, status=status, due_at=None, finished_at=timezone.now(), **changes)


def _change(delivery: Delivery, **changes: object) -> None:
    """Does nothing to one that staff have stopped meanwhile."""
    Delivery.objects.filter(pk=delivery.pk, status=Status.QUEUED).update(**changes)
