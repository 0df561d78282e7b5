"""Looks after notices and deliveries: for staff, for monitoring, and for an account that changes hands or ends."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine import Refusal
from games.models import Delivery, Match, Notice, NoticePreferences, Receiver
from games.models.notices import Kind
from games.models.queued import FAILING
from games.notices import inbox, preferences
from games.notices.deliveries import receivers
from games.notices.mail.upkeep import KEPT_FOR, PRUNED_AT_ONCE, UNSENT

_PUSH = Q(receiver__form=Receiver.Form.PUSH)
CHANNELS = {"push": _PUSH, "webhook": ~_PUSH}
LATEST_SHOWN = 5


def overdue(by: timedelta = timedelta()) -> Q:
    """What waits for a worker. What waits for a receiver that is failing, or is being called, is not overdue."""
    before = timezone.now() - by
    return Q(due_at__lte=before, receiver__waits_until__lte=before)


def latest_of(webhook: Receiver) -> QuerySet[Delivery]:
    """Those that were tried, and a test that is about to be."""
    shown = Q(status=Delivery.Status.SENT) | Q(attempts__gt=0) | Q(kind=Kind.TEST)
    return webhook.deliveries.filter(shown).order_by("-pk")[:LATEST_SHOWN]


def retry(*, delivery: Delivery) -> None:
    """Makes a failing delivery due now. One that is no longer true is then dropped, as ever."""
    failing = Delivery.objects.filter(FAILING, pk=delivery.pk)
    if not failing.update(status=Delivery.Status.QUEUED, due_at=timezone.now(), finished_at=None):
        raise Refusal("not_possible", "This delivery has not failed.")
    Receiver.objects.filter(deliveries=delivery, lease=None).update(waits_until=timezone.now())


def stop(*, delivery: Delivery) -> None:
    stopped = {"status": Delivery.Status.DROPPED, "note": "Staff stopped this delivery.", "finished_at": timezone.now()}
    if not Delivery.objects.filter(pk=delivery.pk, status__in=UNSENT).update(due_at=None, **stopped):
        raise Refusal("not_possible", "This delivery has already been sent or dropped.")


def export(player: User) -> dict[str, Any]:
    """Without the secrets, since a download gets passed around."""
    chosen = preferences.preferences_of(player)
    return {
        "notices": inbox.notices_of(player),
        "notice_settings": {name: getattr(chosen, name) for name in ("muted", *preferences.QUIET_HOURS)},
        "receivers": [
            {"form": one.form, "host": receivers.host_of(one), "created_at": one.created_at, "off_at": one.off_at}
            for one in player.receivers.order_by("pk")
        ],
    }


def hand_over(*, guest: User, player: User, matches: QuerySet[Match]) -> None:
    """The guest's webhooks stay behind: whoever had this browser before must not hear the account's news."""
    Notice.objects.filter(player=guest, match__in=matches).update(player=player)


def forget_player(player: User) -> None:
    for model in (Receiver, Notice, NoticePreferences):
        model.objects.filter(player=player).delete()


def prune() -> int:
    long_ago = timezone.now() - KEPT_FOR
    old = Delivery.objects.filter(finished_at__lt=long_ago), Notice.objects.filter(created_at__lt=long_ago)
    return sum(rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:PRUNED_AT_ONCE])).delete()[0] for rows in old)
