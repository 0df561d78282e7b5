"""What staff can do to a player. They cannot set a password or an address, which would give them the account."""

from accounts.models import ApiToken, User
from games import policy
from games.admin import words
from games.admin.acts import Act
from games.admin.roles import RolesForm, roles_of
from games.staff import conduct, moderation


def suspended_since(player: User) -> str:
    return words.when(player.suspended_at)


def _suspensions(player: User) -> dict[str, str]:
    times = conduct.entries_about(player).filter(change_message__startswith=moderation.SUSPENDED).count()
    since = suspended_since(player)
    return {"Standing": f"Suspended since {since}" if since else "Not suspended", "Suspensions so far": str(times)}


SUSPEND: Act[User] = Act(
    slug="suspend",
    label="Suspend the player",
    explanation="A suspended player can log in, download their data and delete their account, but cannot play, "
    "challenge, chat or use the admin. Their vacation ends and their clocks keep running: a match whose clock runs "
    "out is called off. They leave every league. They are withdrawn from every tournament, and lose the matches "
    "that they are playing there. "
    "Their open challenges are closed, and their bots are suspended with them.",
    permission=moderation.SUSPEND_PLAYER,
    applies=lambda player: policy.can(player, "play"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: moderation.suspend(actor=actor, player=player, **data),
    done="The player is suspended.",
    dangerous=True,
    standing=_suspensions,
)
REINSTATE: Act[User] = Act(
    slug="reinstate",
    label="Reinstate the player",
    explanation="Ends the suspension at once.",
    permission=moderation.SUSPEND_PLAYER,
    applies=lambda player: policy.can(player, "log_in") and not policy.can(player, "play"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: moderation.reinstate(actor=actor, player=player, **data),
    done="The player is reinstated.",
    standing=_suspensions,
)
SET_ROLES: Act[User] = Act(
    slug="roles",
    label="Set the roles",
    explanation="Any group or permission makes the player staff, and unticking Staff takes them all away. "
    "An act also takes the permission to see what it is done to.",
    permission=conduct.GIVE_ROLES,
    applies=lambda player: policy.can(player, "be_staff"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: moderation.set_roles(actor=actor, player=player, **data),
    done="The roles are set.",
    form=RolesForm,
    standing=roles_of,
)
REVOKE: Act[ApiToken] = Act(
    slug="revoke",
    label="Revoke the token",
    explanation="Whatever uses this token stops working at once. This cannot be undone.",
    permission=moderation.REVOKE_TOKEN,
    applies=lambda token: True,
    require_neutral=lambda actor, token: conduct.require_no_stake(actor, token.user),
    run=lambda actor, token, data: moderation.revoke_token(actor=actor, token=token, **data),
    done="The token is revoked.",
    dangerous=True,
)
