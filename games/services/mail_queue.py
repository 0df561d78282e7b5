"""Takes rows from the outbox under a lease, and puts them back. A worker that dies just lets its lease run out."""

import logging
import re
import smtplib
import uuid
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Mail
from games.services.mail_cards import one_line
from games.services.mail_timing import gathering

logger = logging.getLogger(__name__)
LEASE = timedelta(minutes=1)
FIRST_RETRY = timedelta(seconds=4)
SLOWEST_RETRY = timedelta(minutes=15)
# About three days of them.
MOST_ATTEMPTS = 300
MOST_ATTEMPTS_AT_A_REFUSED_ADDRESS = 3
CANDIDATES = 50


def claim_due(*, most: int) -> list[list[Mail]]:
    """The rows of up to `most` messages: one account mail each, or one player's match mail."""
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("pk", "kind", "player")
    claims: list[list[Mail]] = []
    for mail_id, kind, player_id in due[:CANDIDATES]:
        if any(mail.pk == mail_id for claim in claims for mail in claim):
            continue
        if claim := _claim_account_mail(mail_id) if kind == Mail.Kind.ACCOUNT else _claim_match_mail(player_id):
            claims.append(claim)
        if len(claims) == most:
            break
    return claims


@transaction.atomic
def _claim_account_mail(mail_id: int) -> list[Mail]:
    return _lease(Mail.objects.filter(pk=mail_id, due_at__lte=timezone.now()))


@transaction.atomic
def _claim_match_mail(player_id: int) -> list[Mail]:
    # Without the player's lock, two workers could each take half of one message.
    if not User.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=player_id).values_list("pk"):
        return []
    now = timezone.now()
    queued = Mail.objects.filter(player=player_id, match__isnull=False, due_at__isnull=False)
    if not queued.filter(due_at__lte=now).exists():
        return []
    could_join = Q(lease=None) & (Q(due_at__lte=now + gathering()) | Q(attempts__gt=0))
    return _lease(queued.filter(Q(due_at__lte=now) | could_join))


def _lease(rows: QuerySet[Mail]) -> list[Mail]:
    mails, lease = list(rows.select_for_update(skip_locked=True).order_by("pk")), uuid.uuid4()
    for mail in mails:
        mail.lease = lease
    Mail.objects.filter(pk__in=[mail.pk for mail in mails]).update(lease=lease, due_at=timezone.now() + LEASE)
    return mails


def put_off(mails: Sequence[Mail], until: datetime) -> None:
    _release(mails, due_at=until)


def drop(mails: Sequence[Mail], why: str) -> None:
    _finish(mails, Mail.Status.DROPPED, note=why)


def mark_sent(mails: Sequence[Mail]) -> None:
    _finish(mails, Mail.Status.SENT, address=mails[0].address, note="", content=None)


@transaction.atomic
def mark_failed(mails: Sequence[Mail], error: BaseException) -> None:
    # A spam filter may quote a secret link back at us.
    note = re.sub(r"\S+://\S+", "[link]", one_line(f"{type(error).__name__}: {error}"))[:300]
    most_attempts = MOST_ATTEMPTS_AT_A_REFUSED_ADDRESS if _refuses_the_address(error) else MOST_ATTEMPTS
    for mail in mails:
        failure = {"address": mail.address, "attempts": mail.attempts + 1, "note": note}
        if mail.attempts + 1 >= most_attempts:
            _finish([mail], Mail.Status.FAILED, **failure)
            logger.warning("Mail %d was given up: %s", mail.pk, note)
        else:
            pause = min(FIRST_RETRY * 2 ** min(mail.attempts, 20), SLOWEST_RETRY)
            _release([mail], due_at=timezone.now() + pause, **failure)
            if not mail.attempts:
                logger.warning("Mail %d could not be sent, and will be retried: %s", mail.pk, note)


def _refuses_the_address(error: BaseException) -> bool:
    return isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        code >= 500 for code, _ in error.recipients.values()
    )


def _finish(mails: Sequence[Mail], status: Mail.Status, **changes: object) -> None:
    _release(mails, status=status, due_at=None, finished_at=timezone.now(), **changes)


def _release(mails: Sequence[Mail], **changes: object) -> None:
    """Does nothing to rows that another worker has taken over since."""
    if mails:
        Mail.objects.filter(pk__in=[mail.pk for mail in mails], lease=mails[0].lease).update(lease=None, **changes)
