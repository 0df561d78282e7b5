"""The outbox as staff may see it. A move delays a turn mail, so mail could reveal a live match's hidden moves."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games.engine import Refusal
from games.models import Mail, Match, Seat
from games.models.mail import FAILING
from games.notices.mail import upkeep
from games.staff import conduct

RETRY_MAIL = "games.change_mail"
RETRIED_AT_ONCE = 1000
IN_THE_FOG = Q(match__status=Match.Status.PLAYING)


def within_reach(actor: User) -> QuerySet[Mail]:
    """Leaves out the match mail of the actor's live matches and opponents: one player's mail is sent in bundles."""
    own = conduct.live_seats(actor).values("match")
    opponents = Seat.objects.filter(match__in=own, player__isnull=False).exclude(player=actor).values("player")
    return Mail.objects.exclude(match__in=own).exclude(player__in=opponents, match__isnull=False)


def in_plain_sight(actor: User) -> QuerySet[Mail]:
    return within_reach(actor).exclude(IN_THE_FOG)


def is_in_the_fog(mail: Mail) -> bool:
    return mail.match is not None and mail.match.status == Match.Status.PLAYING


def is_failing(mail: Mail) -> bool:
    return mail.attempts > 0 and is_unsent(mail)


def is_unsent(mail: Mail) -> bool:
    return mail.status in upkeep.UNSENT


def require_outsider(actor: User, mail: Mail) -> None:
    if mail.match:
        conduct.require_outsider(actor, mail.match)


@transaction.atomic
def retry(*, actor: User, mail: Mail) -> None:
    conduct.require_permission(actor, RETRY_MAIL)
    require_outsider(actor, mail)
    upkeep.retry(mail=mail)
    conduct.log(actor=actor, subject=mail, did="Retried.")


@transaction.atomic
def stop(*, actor: User, mail: Mail, reason: str = "") -> None:
    conduct.require_permission(actor, RETRY_MAIL)
    require_outsider(actor, mail)
    upkeep.stop(mail=mail)
    conduct.log(actor=actor, subject=mail, did="Stopped.", reason=reason)


@transaction.atomic
def retry_all(*, actor: User) -> int:
    """Includes hidden mail, since nothing of it is shown. Returns how many mails are due again."""
    conduct.require_permission(actor, RETRY_MAIL)
    own = Seat.objects.filter(player=actor).values("match")
    failing = within_reach(actor).filter(FAILING).exclude(match__in=own)
    retried = 0
    # Mails that were given up come first, because the others will be tried again anyway.
    for mail in failing.only("pk").order_by("status", "pk")[:RETRIED_AT_ONCE]:
        try:
            upkeep.retry(mail=mail)
        except Refusal:
            continue
        retried += 1
    conduct.log(actor=actor, subject=Mail(), did=f"Retried all failing mail: {retried}.")
    return retried
