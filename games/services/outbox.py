"""Sends the mail that is due: claim it, word it, send it outside any transaction, and only then mark it sent."""

import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from accounts.models import User
from games.models import Mail, Seat
from games.services import mail_care, mail_queue, mail_timing
from games.services.mail_cards import Card, card_of
from games.services.mail_messages import account_message, match_message
from games.services.mail_preferences import UNWANTED, preferences_of

logger = logging.getLogger(__name__)
# Each has a connection of its own, so that one which the mail server is slow to answer holds up no other.
MESSAGES_AT_ONCE = 8
MOST_PICTURES = 10


@dataclass(frozen=True)
class Letter:
    mails: list[Mail]
    message: EmailMessage


def send_due_mail() -> int:
    """Returns how many rows were dealt with: above zero, there may be more."""
    claims = mail_queue.claim_due(most=MESSAGES_AT_ONCE)
    if not claims:
        return mail_care.prune()
    with ThreadPoolExecutor(MESSAGES_AT_ONCE, "mail") as threads:
        sending = {threads.submit(_send, letter.message): letter for letter in map(_prepare, claims) if letter}
        for done in as_completed(sending):
            if error := done.exception():
                mail_queue.mark_failed(sending[done].mails, error)
            else:
                mail_queue.mark_sent(sending[done].mails)
    return sum(map(len, claims))


def _send(message: EmailMessage) -> None:
    transport = get_connection(settings.MAIL_TRANSPORT)
    try:
        transport.open()
        transport.send_messages([message])
    finally:
        # A goodbye that fails must not get a mail that was taken sent again.
        with suppress(OSError):
            transport.close()


def _prepare(mails: list[Mail]) -> Letter | None:
    try:
        if mails[0].kind == Mail.Kind.ACCOUNT:
            return Letter(mails, account_message(mails[0]))
        return _prepare_match_mail(mails)
    except Exception as error:
        _could_not_write(mails, error)
        return None


def _prepare_match_mail(mails: list[Mail]) -> Letter | None:
    player = mails[0].player
    assert player is not None
    address = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary", "-pk").first()
    if address is None:
        mail_queue.drop(mails, "The player has no confirmed address.")
        return None
    if player.suspended_at or not player.is_active:
        mail_queue.drop(mails, "The player's account is suspended or closed.")
        return None
    own_seats = Seat.objects.filter(player=player, match__in=[mail.match_id for mail in mails])
    seats = {seat.match_id: seat for seat in own_seats.select_related("match").prefetch_related("match__seats")}
    leaving = _leaving_now(player, {mail: seats[str(mail.match_id)] for mail in mails})
    by_match: defaultdict[Seat, list[Mail]] = defaultdict(list)
    for mail in leaving:
        mail.address = address.email
        by_match[seats[str(mail.match_id)]].append(mail)
    cards, written = _write_cards(player, by_match)
    return Letter(written, match_message(player=player, mails=written, cards=cards)) if cards else None


def _leaving_now(player: User, seats: dict[Mail, Seat]) -> list[Mail]:
    """Drops or puts off all the others."""
    preferences = preferences_of(player)
    ripe: dict[Mail, datetime] = {}
    for mail, seat in seats.items():
        if not preferences.wants(mail.kind):
            mail_queue.drop([mail], UNWANTED)
        elif not mail_timing.is_still_true(mail, seat):
            mail_queue.drop([mail], "The match has moved on.")
        else:
            ripe[mail] = mail_timing.ripe_at(mail, seat, preferences)
    if not ripe:
        return []
    leaves, now = mail_timing.departure(player, list(ripe.values())), timezone.now()
    leaving = []
    for mail, moment in ripe.items():
        if max(moment, leaves) <= now:
            leaving.append(mail)
        else:
            mail_queue.put_off([mail], max(moment, leaves))
    return leaving


def _write_cards(player: User, by_match: dict[Seat, list[Mail]]) -> tuple[list[Card], list[Mail]]:
    """The most urgent match first. One that is damaged does not keep the others back."""
    cards: list[Card] = []
    written: list[Mail] = []
    zone = mail_timing.zone_of(player)
    for seat in sorted(by_match, key=lambda seat: (seat.match.deadline is None, seat.match.deadline)):
        kinds = {mail.kind for mail in by_match[seat]}
        try:
            cards.append(card_of(seat=seat, kinds=kinds, zone=zone, with_picture=len(cards) < MOST_PICTURES))
            written += by_match[seat]
        except Exception as error:
            _could_not_write(by_match[seat], error)
    return cards, written


def _could_not_write(mails: list[Mail], error: Exception) -> None:
    if not mails[0].attempts:
        logger.error("Mail %d could not be written", mails[0].pk, exc_info=error)
    # Staff read the note, and an error's own words might quote a match's hidden state.
    mail_queue.mark_failed(mails, RuntimeError(f"It could not be written ({type(error).__name__}): see the log."))
