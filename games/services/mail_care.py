"""Looks after the outbox: for staff, for monitoring, and for an account that is deleted."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine import Refusal
from games.models import Mail, MailPreferences
from games.models.mail import FAILING

KEPT_FOR = timedelta(days=30)
PRUNED_AT_ONCE = 500


def failing() -> QuerySet[Mail]:
    """Mail that is being retried, and mail that was given up."""
    return Mail.objects.filter(FAILING)


def oldest_due_age() -> timedelta:
    """How far the workers are behind. Mail that waits for its next retry is not due: see `failing`."""
    now = timezone.now()
    oldest = Mail.objects.filter(due_at__lte=now).order_by("due_at").values_list("due_at", flat=True).first()
    return now - (oldest or now)


def retry(*, mail: Mail) -> None:
    """Makes failing mail due now. Match mail that is no longer true is then dropped, as ever."""
    idle = failing().filter(pk=mail.pk, lease=None)
    if not idle.update(status=Mail.Status.QUEUED, due_at=timezone.now(), finished_at=None):
        raise Refusal("not_possible", "This mail has not failed, or is being sent at this moment.")


def forget_player(*, player: User) -> None:
    """Call it before the address is removed. Other players' mail stores no name, so it needs no change."""
    Mail.objects.filter(Q(player=player) | Q(player=None, address__iexact=player.email)).delete()
    MailPreferences.objects.filter(player=player).delete()


def prune() -> int:
    old = Mail.objects.filter(finished_at__lt=timezone.now() - KEPT_FOR).values_list("pk", flat=True)
    batch = list(old[:PRUNED_AT_ONCE])
    return Mail.objects.filter(pk__in=batch).delete()[0] if batch else 0
