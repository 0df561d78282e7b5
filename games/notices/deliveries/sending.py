"""Sends what is due: lease receivers, word each one's oldest delivery, call outside any transaction, record."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.languages import in_the_language_of
from accounts.logins import is_login_of
from config.plumbing.outgoing import MOST_AT_ONCE, Answer, Call
from games import policy
from games.matches import sql
from games.models import Delivery, NoticePreferences, Receiver
from games.models.leases import DELIVERIES, RECEIVERS
from games.notices.deliveries import outcomes, receivers, timing, webhooks, webpush
from games.notices.preferences import UNWANTED, reason_to_drop
from games.notices.sender import BaseSender

if TYPE_CHECKING:
    from config.plumbing.caller import Caller

logger = logging.getLogger(__name__)
STARTED_IN_A_STEP = 100
# How many due deliveries are looked through for those receivers, from each end of the queue.
OLDEST, NEWEST = 500, 10
# Slow receivers must not take every call. Anyone can become a guest again and again, so all guests share one limit.
MOST_FOR_A_PLAYER, MOST_FOR_GUESTS = 2, MOST_AT_ONCE // 2


def ready(now: datetime) -> QuerySet[Delivery]:
    return DELIVERIES.due(now).filter(receiver__waits_until__lte=now)


class Sender(BaseSender[Delivery]):
    def start_due(self) -> int:
        chosen = self._choose_receivers()
        claimed = RECEIVERS.claim(RECEIVERS.due().filter(pk__in=chosen)) if chosen else []
        if claimed:
            self._serve(claimed)
        return len(claimed)

    def _choose_receivers(self) -> set[int]:
        calls = Counter(delivery.player_id for delivery in self.under_way.values())
        of_guests = sum(not policy.can(delivery.player, "be_trusted") for delivery in self.under_way.values())
        trusted = policy.able_to("be_trusted", "player__")
        waiting = ready(timezone.now()).exclude(player__in=[one for one in calls if calls[one] >= MOST_FOR_A_PLAYER])
        waiting = waiting.filter(trusted) if of_guests >= MOST_FOR_GUESTS else waiting
        rows = waiting.values_list("receiver", "player", ExpressionWrapper(trusted, BooleanField()))
        chosen, room = set[int](), min(STARTED_IN_A_STEP, MOST_AT_ONCE - len(self.under_way))
        for receiver, player, is_trusted in dict.fromkeys(
            DELIVERIES.from_both_ends(rows, oldest=OLDEST, newest=NEWEST)
        ):
            if len(chosen) < room and calls[player] < MOST_FOR_A_PLAYER and (is_trusted or of_guests < MOST_FOR_GUESTS):
                chosen.add(receiver)
                calls[player] += 1
                of_guests += not is_trusted
        return chosen

    def _serve(self, claimed: Sequence[Receiver]) -> None:
        unused, dropped = {receiver.pk: receiver for receiver in claimed}, defaultdict(list)
        oldest = Subquery(DELIVERIES.due().filter(receiver=OuterRef("pk")).values("pk")[:1])
        firsts = Receiver.objects.filter(pk__in=unused).values_list(oldest)
        deliveries = list(
            Delivery.objects.filter(pk__in=firsts).select_related("player", "notice", "receiver__session")
        )
        chosen = NoticePreferences.objects.in_bulk({delivery.player_id for delivery in deliveries})
        browsers = webpush.Browsers([delivery.receiver for delivery in deliveries if delivery.channel == "push"])
        matches = sql.load_matches({delivery.match_id for delivery in deliveries if delivery.match_id})
        for delivery in deliveries:
            delivery._state.fields_cache["match"] = matches.get(delivery.match_id or "")
            # Keep the lease that this worker took, whoever may hold the row by now.
            delivery.receiver.lease = unused[delivery.receiver_id].lease
            try:
                call = _call_for(delivery, chosen.get(delivery.player_id) or NoticePreferences(), browsers)
            except Exception:
                if not delivery.attempts:
                    logger.exception("Delivery %d could not be written", delivery.pk)
                outcomes.record(delivery, Answer(trouble="unwritten"))
                continue
            if isinstance(call, Call):
                self.under_way[_caller().start(call)] = delivery
                del unused[delivery.receiver_id]
            elif call:
                dropped[call].append(delivery)
        for reason, alike in dropped.items():
            outcomes.drop(alike, reason)
        RECEIVERS.release(list(unused.values()), timezone.now())

    def record(self, work: Delivery, outcome: Future[Answer]) -> None:
        outcomes.record(work, _answer_of(outcome))

    def record_all(self, done: Collection[Future[Answer]]) -> None:
        """Those that were taken are recorded together, because a transaction for each would cost more than its call."""
        if taken := [outcome for outcome in done if _answer_of(outcome).is_success]:
            outcomes.mark_sent({self.under_way[outcome]: outcome.result() for outcome in taken})
        for outcome in taken:
            del self.under_way[outcome]
        super().record_all([outcome for outcome in done if outcome in self.under_way])


def _answer_of(outcome: Future[Answer]) -> Answer:
    return Answer(trouble="broken") if outcome.exception() else outcome.result()


def _call_for(delivery: Delivery, preferences: NoticePreferences, browsers: webpush.Browsers) -> Call | str | None:
    """The call, or why the delivery is to be dropped. None if it has been put off, or removed with its receiver."""
    player, is_push = delivery.player, delivery.channel == "push"
    if is_push and not is_login_of(delivery.receiver.session, player):
        # The login ran out, or a new password ended it.
        receivers.remove(delivery.receiver)
        return None
    seat = delivery.match.seat_of(player) if delivery.match else None
    if reason := UNWANTED if delivery.receiver.off_at else reason_to_drop(delivery, seat, preferences):
        return reason
    if seat and timing.is_overtaken(delivery, seat, preferences):
        return "A later message about the match has taken its place."
    if (earliest := timing.earliest_sending(delivery, seat, preferences)) > timezone.now():
        outcomes.put_off(delivery, earliest)
        return None
    with in_the_language_of(player):
        return webpush.call_for(delivery, seat, browsers) if is_push else webhooks.call_for(delivery, seat)


@cache
def _caller() -> "Caller":
    # aiohttp is slow to load, and a site that has nobody to call does not need it.
    from config.plumbing.caller import Caller

    return Caller()
