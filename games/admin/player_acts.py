"""What staff can do to a player. They cannot set a password or an address, which would give them the account."""

from django import forms

from accounts import children, usernames
from accounts.models import ApiToken, User
from accounts.names import LONGEST_NAME
from games import policy
from games.admin import words
from games.admin.acts import Act, ReasonForm
from games.admin.roles import RolesForm, roles_of
from games.staff import conduct, moderation, sanctions


class SuspensionForm(ReasonForm):
    because = forms.CharField(
        label="What the player is told", max_length=500, help_text="It is shown on every page, and sent by mail."
    )
    days = forms.IntegerField(
        min_value=1,
        max_value=sanctions.MOST_DAYS,
        required=False,
        help_text="If it is empty, the suspension has no end.",
    )
    field_order = ["because", "days"]


class MutingForm(ReasonForm):
    days = forms.IntegerField(min_value=1, max_value=sanctions.MOST_DAYS, initial=7)
    field_order = ["days"]


class NameForm(ReasonForm):
    name = forms.CharField(
        label="New name", max_length=LONGEST_NAME, required=False, help_text="If it is empty, the site makes one up."
    )
    field_order = ["name"]

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or usernames.made_up_name()


class PinForm(ReasonForm):
    pin = forms.CharField(label="New PIN", max_length=40, help_text="Give it to the parent, who can then change it.")
    field_order = ["pin"]

    def clean_pin(self) -> str:
        return children.checked_pin(self.cleaned_data["pin"])


def suspended_since(player: User) -> str:
    until = f", until {words.when(player.suspended_until)}" if player.suspended_until else ""
    return words.when(player.suspended_at) + until


def muted_until(player: User) -> str:
    return words.when(player.muted_until) if player.is_muted else ""


def _suspensions(player: User) -> dict[str, str]:
    times = conduct.entries_about(player).filter(change_message__startswith=sanctions.SUSPENDED).count()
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
    permission=sanctions.SUSPEND_PLAYER,
    applies=lambda player: policy.can(player, "play"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: sanctions.suspend(actor=actor, player=player, **data),
    done="The player is suspended.",
    form=SuspensionForm,
    dangerous=True,
    standing=_suspensions,
)
REINSTATE: Act[User] = Act(
    slug="reinstate",
    label="Reinstate the player",
    explanation="Ends the suspension at once.",
    permission=sanctions.SUSPEND_PLAYER,
    applies=lambda player: policy.can(player, "log_in") and not policy.can(player, "play"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: sanctions.reinstate(actor=actor, player=player, **data),
    done="The player is reinstated.",
    standing=_suspensions,
)
MUTE: Act[User] = Act(
    slug="mute",
    label="Mute the player",
    explanation="The player and their bots play on, but cannot chat, and their tournaments leave the public list. "
    "The player is told until when.",
    permission=sanctions.SUSPEND_PLAYER,
    applies=lambda player: policy.can(player, "log_in") and not player.is_muted,
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: sanctions.mute(actor=actor, player=player, **data),
    done="The player is muted.",
    form=MutingForm,
)
UNMUTE: Act[User] = Act(
    slug="unmute",
    label="Unmute the player",
    explanation="The player and their bots can chat again at once.",
    permission=sanctions.SUSPEND_PLAYER,
    applies=lambda player: player.is_muted,
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: sanctions.mute(actor=actor, player=player, days=0, **data),
    done="The player can chat again.",
    standing=lambda player: {"Muted until": muted_until(player)},
)
RENAME: Act[User] = Act(
    slug="rename",
    label="Rename the player",
    explanation="The new name shows everywhere, also in old matches, and the player is told. The old name still logs "
    "them in, but no other player is shown it or can take it.",
    permission=sanctions.CHANGE_PLAYER,
    applies=lambda player: policy.can(player, "log_in"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: sanctions.rename(actor=actor, player=player, **data),
    done="The player is renamed.",
    form=NameForm,
    standing=lambda player: {"Name now": player.display_name},
)
SET_PIN: Act[User] = Act(
    slug="pin",
    label="Set a new PIN for the parent",
    explanation="For a parent who has forgotten the PIN. Make sure that it is not the child who asks, because the PIN "
    "can turn the account's protections off.",
    permission=sanctions.CHANGE_PLAYER,
    applies=lambda player: policy.can(player, "have_parent"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: sanctions.set_pin(actor=actor, player=player, **data),
    done="The PIN is set.",
    form=PinForm,
)
DELETE: Act[User] = Act(
    slug="erase",
    label="Delete the account",
    explanation="As if the player had deleted it: running matches are resigned, their bots go too, and opponents keep "
    "their matches against “Deleted player”. The name is free again, and nobody is mailed. This cannot be undone.",
    permission=sanctions.DELETE_PLAYER,
    applies=lambda player: policy.can(player, "log_in"),
    require_neutral=conduct.require_no_stake,
    run=lambda actor, player, data: sanctions.delete(actor=actor, player=player, **data),
    done="The account is deleted.",
    dangerous=True,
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
