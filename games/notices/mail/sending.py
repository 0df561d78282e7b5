"""Sends the mail that is due: claim it, word it, send it outside any transaction, and only then mark it sent."""

import logging
import threading
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from games.models import Mail
from games.notices.mail import leases, letters, upkeep

logger = logging.getLogger(__name__)
# Each has a connection of its own. One that the mail server is slow to answer makes room for another.
MESSAGES_AT_ONCE = 8
SLOW_SECONDS = 2
MOST_CONNECTIONS = 40
LONGEST_WAIT_SECONDS = 1


@dataclass(frozen=True)
class OnItsWay:
    mails: list[Mail]
    began_at: float = field(default_factory=time.monotonic)


class Sender:
    """One worker's messages on their way. A step never waits long for them, however slow the mail server is."""

    def __init__(self) -> None:
        self._under_way: dict[Future[None], OnItsWay] = {}

    def step(self) -> int:
        """Returns how many rows were dealt with or are on their way: above zero, there is more to do."""
        self._renew_leases()
        claims = leases.claim_due(most=self._room())
        for letter in filter(None, map(letters.write, claims)):
            self._under_way[_start_sending(letter.message)] = OnItsWay(letter.mails)
        busy = sum(map(len, claims)) or len(self._under_way)
        self._record_outcomes()
        return busy or upkeep.prune()

    def finish(self) -> None:
        """Takes no more, and waits for what is on its way."""
        while self._under_way:
            self._renew_leases()
            self._record_outcomes()

    def _renew_leases(self) -> None:
        leases.renew([mail for message in self._under_way.values() for mail in message.mails])

    def _record_outcomes(self) -> None:
        for done in wait(self._under_way, LONGEST_WAIT_SECONDS, FIRST_COMPLETED).done:
            _record(self._under_way[done].mails, done.exception())
            # Only now: if the database is away, the next step records it.
            del self._under_way[done]

    def _room(self) -> int:
        fresh = sum(time.monotonic() - message.began_at < SLOW_SECONDS for message in self._under_way.values())
        return min(MESSAGES_AT_ONCE - fresh, MOST_CONNECTIONS - len(self._under_way))


def send_due_mail() -> int:
    """Goes on until nothing is due or on its way. Returns zero if there was nothing to do."""
    return sum(iter(Sender().step, 0))


def _start_sending(message: EmailMessage) -> Future[None]:
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            _send(message)
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    # Not a pool's thread, for which a process that is told to stop would wait as long as the mail server likes.
    threading.Thread(target=run, name="mail delivery", daemon=True).start()
    return outcome


def _send(message: EmailMessage) -> None:
    transport = get_connection(settings.MAIL_TRANSPORT)
    try:
        transport.open()
        transport.send_messages([message])
    finally:
        # A goodbye that fails must not get a mail that was taken sent again.
        with suppress(OSError):
            transport.close()


def _record(mails: list[Mail], error: BaseException | None) -> None:
    if error is None:
        leases.mark_sent(mails)
        return
    if not isinstance(error, OSError) and not mails[0].attempts:
        logger.error("Mail %d could not be sent", mails[0].pk, exc_info=error)
    leases.mark_failed(mails, error)
