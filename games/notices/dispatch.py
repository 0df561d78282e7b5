"""Copies each notice that is due into a message for each channel, and clears away what it replaces."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from games.models import Delivery, Mail, Match, Notice, NoticePreferences, Receiver, Seat
from games.models.leases import NOTICES
from games.notices import kinds, preferences, timing
from games.notices.inbox import with_matches
from games.notices.mail.timing import first_moment
from games.policy import can

BATCH = 50
FRESH = 5
COPIED = ("player_id", "kind", "match_id", "turn", "facts", "created_at")


def dispatch_notices() -> int:
    """Returns how many there were."""
    # An idle poll must not open a transaction, which on SQLite makes every move wait.
    if not (waiting := _next_batch()):
        return 0
    with transaction.atomic():
        due = NOTICES.due().filter(pk__in=waiting).select_for_update(skip_locked=True, no_key=True, of=["self"])
        notices = with_matches(due.select_related("player"))
        NOTICES.release(notices, None)
        _queue_messages([notice for notice in notices if notice.kind != "reminder" or _is_time_to_remind(notice)])
    _clear_replaced({notice.match_id for notice in notices if notice.match_id})
    return len(notices)


def _next_batch() -> list[int]:
    """The oldest, and behind a backlog also those of the players with the newest. Each player's stay in order."""
    due = NOTICES.due().values_list("pk", flat=True)
    if len(oldest := list(due[:BATCH])) < BATCH:
        return oldest
    fresh = set(due.reverse().values_list("player", flat=True)[:FRESH])
    return [*oldest, *(pk for player in fresh for pk in due.filter(player=player)[: BATCH // FRESH])]


def _is_time_to_remind(notice: Notice) -> bool:
    """An outage moves deadlines without a trigger, so a reminder that comes up early is put off here."""
    assert notice.match
    seat = notice.match.seat_of(notice.player)
    if kinds.holds(notice, seat):
        notice.created_at = notice.due_at or notice.created_at
        return True
    if seat and notice.turn == notice.match.turn:
        NOTICES.release([notice], timing.reminder_time(notice.match, timing.fair_deadline(notice.match)))
    return False


def _queue_messages(notices: Sequence[Notice]) -> None:
    players, receivers = {notice.player_id for notice in notices}, defaultdict(list)
    listening = Receiver.objects.filter(player__in=players, off_at=None)
    for receiver in listening.order_by("pk").select_for_update(no_key=True):
        receivers[receiver.player_id].append(receiver)
    chosen, mails, deliveries = NoticePreferences.objects.in_bulk(players), [], []
    for notice in notices:
        copy: dict[str, Any] = {name: getattr(notice, name) for name in COPIED} | {"notice": notice}
        seat = notice.match.seat_of(notice.player) if notice.match else None
        # The computer answers in seconds and can wait for ever, so only programs hear of matches against it.
        is_quiet = notice.match is not None and notice.match.is_against_computer
        for receiver in receivers[notice.player_id]:
            if receiver.is_read_by_a_program or not is_quiet:
                deliveries.append(Delivery(receiver=receiver, due_at=notice.due_at, **copy))
        if not is_quiet and _is_for_mail(notice, seat, chosen.get(notice.player_id) or NoticePreferences()):
            mails.append(Mail(due_at=first_moment(notice, seat), **copy))
    Delivery.objects.bulk_create(deliveries)
    Mail.objects.bulk_create(mails)


def _is_for_mail(notice: Notice, seat: Seat | None, chosen: NoticePreferences) -> bool:
    """Mail that is on by default is queued even while it is off, so that turning it on again can bring it back."""
    # A guest's is queued too, because he may sign up before it is due.
    if not (can(notice.player, "get_mail") or can(notice.player, "sign_up")):
        return False
    kind = kinds.KINDS[notice.kind]
    is_wanted = any(preferences.wants(one, "mail", kind.topic) for one in (chosen, NoticePreferences()))
    return is_wanted and kind.is_mailed(notice) and kinds.holds(notice, seat)


def _clear_replaced(match_ids: set[str]) -> None:
    """This only keeps the tables small. Whoever shows or sends a notice checks again that it is true."""
    notices = Notice.objects.filter(match__in=match_ids)
    alike = Notice.objects.filter(match=OuterRef("match"), player=OuterRef("player"), kind=OuterRef("kind"))
    running = {"turn": F("match__turn"), "match__status": Match.Status.PLAYING}
    unsent = Mail.objects.filter(match__in=match_ids, due_at__isnull=False, lease=None)
    unsent.filter(kind__in=("turn", "reminder")).exclude(**running).delete()
    old_turn = (Q(kind="reminder") | Q(kind="turn", due_at=None)) & ~Q(**running)
    notices.filter(old_turn | Q(Exists(alike.filter(pk__gt=OuterRef("pk"))), due_at=None)).delete()
