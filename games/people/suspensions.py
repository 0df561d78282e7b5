"""The end of a suspension, by staff or because its time is up."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.matches import locks, remarks
from games.notices import triggers

NOT_SUSPENDED = {"suspended_at": None, "suspended_until": None, "suspended_because": ""}


def lift(player: User) -> list[User]:
    """Returns the accounts that can play again. A bot that was suspended on its own account stays so."""
    accounts = [player, *player.bots.filter(is_active=True, suspended_at=player.suspended_at)]
    User.objects.filter(pk__in=[one.pk for one in accounts]).update(**NOT_SUSPENDED)
    remarks.opponent_changed(*accounts)
    triggers.notify_player(player.pk, "reinstated")
    return accounts


def end_served_suspensions() -> int:
    served = User.objects.filter(suspended_until__lte=timezone.now(), is_active=True).order_by("pk")
    if (player := served.first()) is None:
        return 0
    with transaction.atomic():
        locks.hold(player.with_his_bots())
        for still_due in served.filter(pk=player.pk):
            if still_due.owner and still_due.owner.suspended_at:
                # The bot has served its own time, and now shares its owner's.
                shared = {name: getattr(still_due.owner, name) for name in NOT_SUSPENDED}
                User.objects.filter(pk=player.pk).update(**shared | {"suspended_until": None})
            else:
                lift(still_due)
    return 1
