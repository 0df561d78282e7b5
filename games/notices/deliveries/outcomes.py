"""What follows from a receiver's answer: done, try again later, or give the receiver up."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from config.plumbing.outgoing import Answer
from games.matches import locks
from games.models import Delivery, Receiver
from games.models.leases import RECEIVERS
from games.notices import frames
from games.notices.deliveries import receivers

Status = Delivery.Status
# These failures take about a day.
MOST_FAILURES = 30
# What each service answers for an address that will never work again. 410 says so for all of them.
GONE: dict[str, tuple[int, ...]] = {
    Receiver.Form.PUSH: (HTTPStatus.NOT_FOUND,),
    Receiver.Form.DISCORD: (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND),
    Receiver.Form.SLACK: (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND),
}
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


def drop(deliveries: Collection[Delivery], why: str) -> None:
    _finish(deliveries, Status.DROPPED, note=why)


def put_off(delivery: Delivery, until: datetime) -> None:
    _change([delivery], due_at=until)


@transaction.atomic
def mark_sent(answers: Mapping[Delivery, Answer]) -> None:
    locks.hold(Receiver.objects.filter(pk__in=[delivery.receiver_id for delivery in answers]))
    RECEIVERS.release([delivery.receiver for delivery in answers], timezone.now(), failures=0)
    for status in {answer.status for answer in answers.values()}:
        _finish([one for one in answers if answers[one].status == status], Status.SENT, note=f"HTTP {status}")
    for test in (delivery for delivery in answers if delivery.kind == "test"):
        frames.notices_changed(test.player_id)


@transaction.atomic
def record(delivery: Delivery, answer: Answer) -> None:
    """For an answer that is no success."""
    receiver, note = delivery.receiver, TROUBLES.get(answer.trouble) or f"HTTP {answer.status}"
    if delivery.kind == "test":
        frames.notices_changed(delivery.player_id)
    # A receiver that asks us to slow down is alive.
    failures, attempts = receiver.failures + (answer.status != HTTPStatus.TOO_MANY_REQUESTS), delivery.attempts + 1
    asked = min(timedelta(seconds=answer.retry_after), RECEIVERS.slowest_retry)
    if not RECEIVERS.release([receiver], timezone.now() + max(RECEIVERS.back_off(failures), asked), failures=failures):
        return
    # A test is not retried, because the player is waiting to see how it went.
    if attempts >= MOST_FAILURES or delivery.kind == "test":
        _finish([delivery], Status.FAILED, attempts=attempts, note=note)
    else:
        # With a pause of its own, a message that the receiver chokes on does not hold up those behind it.
        _change([delivery], due_at=timezone.now() + RECEIVERS.back_off(attempts), attempts=attempts, note=note)
    if failures >= MOST_FAILURES or answer.status in (HTTPStatus.GONE, *GONE.get(receiver.form, ())):
        _give_up(receiver, after_a_test=delivery.kind == "test")


def _give_up(receiver: Receiver, *, after_a_test: bool) -> None:
    if receiver.form != Receiver.Form.PUSH:
        receivers.turn_off(receiver)
    elif after_a_test:
        # Removing it would take the test's result with it.
        Receiver.objects.filter(pk=receiver.pk).update(off_at=timezone.now())
    else:
        receivers.remove(receiver)


def _finish(deliveries: Collection[Delivery], status: Delivery.Status, **changes: object) -> None:
    _change(deliveries, status=status, due_at=None, finished_at=timezone.now(), **changes)


def _change(deliveries: Collection[Delivery], **changes: object) -> None:
    """Does nothing to one that staff have stopped meanwhile."""
    Delivery.objects.filter(pk__in=[one.pk for one in deliveries], due_at__isnull=False).update(**changes)
