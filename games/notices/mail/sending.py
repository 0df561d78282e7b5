"""Sends the mail that is due: claim it, word it, send it outside any transaction, and only then mark it sent."""

import logging
import threading
import time
from concurrent.futures import Future
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Mail
from games.models.leases import MAIL
from games.notices.mail import letters, outcomes, timing
from games.notices.mail.failures import ABANDONED, failure_of
from games.notices.sender import BaseSender

logger = logging.getLogger(__name__)
# Each message has a connection of its own. One that the mail server is slow to answer makes room for another.
MESSAGES_AT_ONCE = 8
SLOW_SECONDS = 2
MOST_CONNECTIONS = 40
CANDIDATES = 50


class Sender(BaseSender[letters.Letter]):
    def start_due(self) -> int:
        fresh = sum(time.monotonic() - letter.written_at < SLOW_SECONDS for letter in self.under_way.values())
        claims = claim_due(most=min(MESSAGES_AT_ONCE - fresh, MOST_CONNECTIONS - len(self.under_way)))
        for letter in filter(None, map(letters.write, claims)):
            self.under_way[_start_sending(letter.message)] = letter
        return len(claims)

    def renew_leases(self) -> None:
        MAIL.renew([mail for letter in self.under_way.values() for mail in letter.mails])

    def record(self, work: letters.Letter, outcome: Future[None]) -> None:
        if (error := outcome.exception()) is None:
            outcomes.mark_sent(work.mails)
            return
        if not isinstance(error, OSError) and not work.mails[0].attempts:
            logger.error("Mail %d could not be sent", work.mails[0].pk, exc_info=error)
        outcomes.mark_failed(work.mails, failure_of(error))


def claim_due(*, most: int) -> list[list[Mail]]:
    """The rows of up to `most` messages. Each is one account mail, or the notices of one player."""
    due = MAIL.from_both_ends(MAIL.due().defer("content"), oldest=CANDIDATES, newest=MESSAGES_AT_ONCE // 2)
    claims = list[list[Mail]]()
    if abandoned := [mail for mail in due if mail.lease]:
        outcomes.mark_failed(abandoned, ABANDONED)
    for mail in {(one.kind == Mail.ACCOUNT and one.pk, one.player_id): one for one in due}.values():
        if len(claims) < most and (claim := _claim_with(mail)):
            claims.append(claim)
    return claims


@transaction.atomic
def _claim_with(mail: Mail) -> list[Mail]:
    if mail.kind == Mail.ACCOUNT:
        return MAIL.claim(MAIL.due().filter(pk=mail.pk, lease=None))
    # Without the player's lock, two workers could each take half of one message.
    player = User.objects.filter(pk=mail.player_id or 0).select_for_update(no_key=True, skip_locked=True)
    queued = Mail.objects.filter(player=mail.player_id, due_at__isnull=False, lease=None).exclude(kind=Mail.ACCOUNT)
    if not player.values_list("pk") or not queued.filter(due_at__lte=timezone.now()).exists():
        return []
    could_join = Q(due_at__lte=timezone.now() + timing.gathering()) | Q(attempts__gt=0)
    return MAIL.claim(queued.filter(could_join).order_by("pk"))


def _start_sending(message: EmailMessage) -> Future[None]:
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            _send(message)
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    # A process that is told to stop would wait for a pool's thread as long as the mail server likes.
    threading.Thread(target=run, name="mail delivery", daemon=True).start()
    return outcome


def _send(message: EmailMessage) -> None:
    transport = get_connection(settings.MAIL_TRANSPORT)
    try:
        transport.open()
        transport.send_messages([message])
    finally:
        # The server has taken the mail by now, so an error in QUIT must not cause a retry.
        with suppress(OSError):
            transport.close()
