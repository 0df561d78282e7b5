"""What a parent does with a child's account. After `check_pin` the page stays unlocked for a few minutes."""

from django.db import transaction

from accounts import children, tokens
from accounts.models import AllowedFriend, User
from games import limits, policy
from games.errors import Malformed, Refusal
from games.models import Tournament
from games.people import audience
from games.wording import gettext_noop

MOST_ALLOWED = 100


def check_pin(*, child: User, typed: str) -> None:
    # Counted before the check, so that guesses which are sent all at once are counted too.
    limits.spend("tries of a parent's PIN", child.pk)
    if not children.is_pin_of(child, typed):
        raise Refusal("forbidden", gettext_noop("That is not the PIN."))


@transaction.atomic
def protect(*, player: User, pin: str) -> None:
    """Makes an account a child's. Its name becomes private, also in the matches that it has played."""
    player = User.objects.select_for_update(no_key=True).get(pk=player.pk)
    policy.require(player, "become_child")
    is_organising = player.made_tournaments.exclude(status=Tournament.Status.FINISHED).exists()
    if player.is_staff or is_organising or policy.clubs_led_by(player) or player.bots.filter(is_active=True):
        refused = gettext_noop("An account that runs a club, a tournament, a bot or the site cannot be a child’s.")
        raise Refusal("not_possible", refused)
    player.save(update_fields=children.make_child(player, pin))
    tokens.revoke_all_tokens(user=player)
    audience.changed(player)


@transaction.atomic
def end_protection(*, child: User) -> None:
    """The made-up name stays, so that nothing which was private comes to stand under the child's own."""
    child.is_child, child.parent_pin = False, ""
    child.save(update_fields=["is_child", "parent_pin"])
    child.allowed_friends.all().delete()
    audience.changed(child)


def change_pin(*, child: User, pin: str) -> None:
    children.set_pin(child, pin)
    child.save(update_fields=["parent_pin"])


@transaction.atomic
def allow(*, child: User, name: str) -> None:
    """Another child is named by the made-up name."""
    User.objects.lock(child.pk)
    friend = User.objects.named(name)
    if friend is None or friend == child or not policy.can(friend, "meet_strangers"):
        raise Malformed(gettext_noop("No player has that name."))
    if child.allowed_friends.exclude(friend=friend).count() >= MOST_ALLOWED:
        raise Refusal("not_possible", gettext_noop("You can allow %(most)s players at most.", most=MOST_ALLOWED))
    AllowedFriend.objects.get_or_create(child=child, friend=friend)


@transaction.atomic
def disallow(*, child: User, friend_id: int) -> None:
    child.allowed_friends.filter(friend=friend_id).delete()
    audience.changed(child)
