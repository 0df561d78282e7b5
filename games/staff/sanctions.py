"""What staff can do about a player. Each act checks and logs as those of `moderation` do."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import children, guests, usernames
from accounts.models import User
from games import policy
from games.errors import Malformed, Refusal
from games.matches import locks, remarks
from games.matches.starting import challenges
from games.matches.timing import vacation
from games.models import Club, Vacation
from games.notices import triggers
from games.people import account, suspensions
from games.people.clubs import made_accounts
from games.staff import conduct

SUSPEND_PLAYER = "games.suspend_player"
CHANGE_PLAYER = "accounts.change_user"
DELETE_PLAYER = "accounts.delete_user"
MOST_DAYS = 3650
# The opening word of an entry in the staff log.
SUSPENDED = "Suspended"


@transaction.atomic
def suspend(*, actor: User, player: User, because: str = "", days: int | None = None, reason: str = "") -> None:
    """The player is shown `because`, and only staff `reason`. With no `days` it lasts until he is reinstated."""
    locks.hold(player.with_his_bots())
    player = conduct.locked_player(actor, player, SUSPEND_PLAYER)
    if player.suspended_at:
        raise Refusal("not_possible", "This player is already suspended.")
    now, did = timezone.now(), f"{SUSPENDED} for {days} days." if days else f"{SUSPENDED}."
    locks.hold(Vacation.objects.filter(player__in=player.with_his_bots()))
    remarks.opponent_changed(*player.with_his_bots())
    player.suspended_until = now + timedelta(days=days) if days else None
    # His bots are suspended too, or he could play and chat on with a bot's token.
    for one in (player, *player.bots.filter(is_active=True, suspended_at=None)):
        one.suspended_at, one.suspended_because = now, because
        one.save(update_fields=suspensions.NOT_SUSPENDED.keys())
        # A vacation would keep the clocks of his matches stopped, and his opponents waiting.
        vacation.end(player=one)
        triggers.suspended(one)
        conduct.log(actor=actor, subject=one, did=did, reason=reason or because)
    challenges.close_refused(player)
    triggers.notify_player(player.pk, "suspended")


@transaction.atomic
def reinstate(*, actor: User, player: User, reason: str = "") -> None:
    locks.hold(player.with_his_bots())
    player = conduct.locked_player(actor, player, SUSPEND_PLAYER)
    if not player.suspended_at:
        raise Refusal("not_possible", "This player is not suspended.")
    for one in suspensions.lift(player):
        conduct.log(actor=actor, subject=one, did="Reinstated.", reason=reason)


@transaction.atomic
def mute(*, actor: User, player: User, days: int, reason: str = "") -> None:
    """With no days, it ends the muting. It holds for his bots too."""
    locks.hold(player.with_his_bots())
    player = conduct.locked_player(actor, player, SUSPEND_PLAYER)
    player.with_his_bots().update(muted_until=timezone.now() + timedelta(days=days) if days else None)
    remarks.opponent_changed(*player.with_his_bots())
    if days:
        triggers.notify_player(player.pk, "muted")
    conduct.log(actor=actor, subject=player, did=f"Muted for {days} days." if days else "Unmuted.", reason=reason)


@transaction.atomic
def rename(*, actor: User, player: User, name: str, reason: str = "") -> None:
    """Neither name is logged, because the old one may be a child's real name."""
    club = _club_that_made(player)
    player = conduct.locked_player(actor, player, CHANGE_PLAYER)
    try:
        if club:
            made_accounts.set_nickname(club, player, name)
        elif policy.can(player, "sign_up"):
            player.nickname = guests.free_nickname(name)
            player.save(update_fields=["nickname"])
        else:
            name = usernames.free_name(name, may_be_official=player.is_staff, of=player)
            player.save(update_fields=usernames.show_as(player, name))
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    remarks.opponent_changed(player)
    triggers.notify_player(player.pk, "renamed")
    conduct.log(actor=actor, subject=player, did="Renamed.", reason=reason)


def _club_that_made(player: User) -> Club | None:
    clubs = Club.objects.filter(pk__in=player.memberships.values("club")).select_for_update(no_key=True)
    return clubs.first() if policy.can(player, "be_led") else None


@transaction.atomic
def set_pin(*, actor: User, player: User, pin: str, reason: str = "") -> None:
    player = conduct.locked_player(actor, player, CHANGE_PLAYER)
    if not policy.can(player, "have_parent"):
        raise Refusal("not_possible", "This is not a child's account.")
    children.set_pin(player, pin)
    player.save(update_fields=["parent_pin"])
    conduct.log(actor=actor, subject=player, did="Set a new PIN for the parent.", reason=reason)


@transaction.atomic
def delete(*, actor: User, player: User, reason: str = "") -> None:
    locks.hold(player.with_his_bots())
    player = conduct.locked_player(actor, player, DELETE_PLAYER)
    if player.led_clubs.exists():
        raise Refusal("not_possible", "This player leads a club. Hand it over or delete it first, on the club's page.")
    account.delete_account(player=player)
    conduct.log(actor=actor, subject=player, did="Deleted the account.", reason=reason)
