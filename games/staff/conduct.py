"""What staff may do, to whom, and the log of it. These rules bind superusers too."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet

from accounts.models import User
from games import policy
from games.errors import Refusal
from games.models import Delivery, Match, Seat

SEE_THROUGH_FOG = "games.see_through_fog"
# No such permission exists, so only a superuser has it.
GIVE_ROLES = "auth.give_roles"
READ_WITH: dict[type[Model], str] = {Group: GIVE_ROLES, Delivery: "games.view_mail"}
LOOKED = "Looked through the fog"


def is_on_duty(user: User) -> bool:
    return user.is_staff and policy.can(user, "be_staff") and policy.can(user, "play")


def may_read(actor: User, model: type[Model]) -> bool:
    """Whether the admin's pages of this kind open to the actor."""
    return actor.has_perm(READ_WITH.get(model) or f"{model._meta.app_label}.view_{model._meta.model_name}")


def require_permission(actor: User, permission: str) -> None:
    if not (is_on_duty(actor) and actor.has_perm(permission)):
        needed = "a superuser" if permission == GIVE_ROLES else f"the permission {permission}"
        raise Refusal("forbidden", f"That takes {needed}.")


def is_own_match(actor: User, match: Match) -> bool:
    return any(seat.player and actor.answers_for(seat.player) for seat in match.sides.values())


def require_outsider(actor: User, match: Match) -> None:
    if is_own_match(actor, match):
        raise Refusal("forbidden", "This is your own match. Ask another member of staff.")


def require_no_stake(actor: User, player: User) -> None:
    """Refuses a conflict of interest. An unaccepted challenge is none, or a player could disqualify all staff."""
    if actor.answers_for(player):
        raise Refusal("forbidden", "This is your own account. Ask another member of staff.")
    if live_seats(actor).filter(match__seats__player__in=player.with_his_bots()).exists():
        raise Refusal("forbidden", "You are playing a match against this player. Ask another member of staff.")
    if (player.is_staff or player.is_superuser) and not actor.is_superuser:
        raise Refusal("forbidden", "Only a superuser can do that to a member of staff.")


def locked_player(actor: User, player: User, permission: str) -> User:
    """The player as he is now, if the actor may do this to him."""
    require_permission(actor, permission)
    player = User.objects.select_for_update(no_key=True).get(pk=player.pk)
    require_no_stake(actor, player)
    if player.deleted_at:
        raise Refusal("not_possible", "This account has been deleted.")
    return player


def live_seats(player: User) -> QuerySet[Seat]:
    return Seat.objects.filter(player__in=player.with_his_bots(), match__status=Match.Status.PLAYING)


def may_lift_fog(actor: User, match: Match) -> bool:
    return match.status == Match.Status.PLAYING and actor.has_perm(SEE_THROUGH_FOG) and not is_own_match(actor, match)


def look_through_fog(*, actor: User, matches: list[Match], at: str) -> None:
    """Checks the permission and logs the look. Call it before showing anything secret of these live matches."""
    require_permission(actor, SEE_THROUGH_FOG)
    for match in matches:
        require_outsider(actor, match)
    LogEntry.objects.bulk_create(_entry(actor, match, f"{LOOKED} at {at}.") for match in matches)


def log(*, actor: User, subject: Model, did: str, reason: str = "") -> None:
    _entry(actor, subject, f"{did} Reason: {reason}" if reason else did).save()


def entries_about(subject: Model) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(subject)
    return LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk)).select_related("user").order_by("-pk")


def _entry(actor: User, subject: Model, message: str) -> LogEntry:
    # The log is never changed, so it holds only ids: a name or an address must be erased with its account.
    kind = "Player" if isinstance(subject, User) else type(subject).__name__
    return LogEntry(
        user=actor,
        content_type=ContentType.objects.get_for_model(subject),
        object_id=subject.pk and str(subject.pk),
        object_repr=f"{kind} {subject.pk or ''}".strip(),
        action_flag=CHANGE,
        change_message=message,
    )
