"""An account that a club made goes to another club, or to the child for good. Either way it keeps its history."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts import children, tokens, usernames
from accounts.models import User
from accounts.names import keys_of
from games import policy
from games.errors import Malformed, Refusal
from games.matches import locks, remarks
from games.matches.starting import challenges
from games.models import Card, Club, Match, Seat
from games.people.clubs import made_accounts, membership
from games.wording import gettext_noop


@transaction.atomic
def move(*, club_id: str, leader: User, player_ids: Collection[int], to: str) -> int:
    """Moves all of them or none, to another club that he leads. Their cards go on working. Returns how many moved."""
    locks.hold(policy.clubs_led_by(leader).filter(pk__in=[club_id, to]))
    old, new = (membership.led_by(one, leader) for one in (club_id, to))
    moving = list(made_accounts.made_by(old).filter(pk__in=player_ids)) if old != new else []
    membership.require_room(new, len(moving))
    taken = made_accounts.names_in(new)
    if twin := next((one for one in moving if keys_of(one.nickname) & taken), None):
        clash = gettext_noop("That club has someone called %(name)s already. Rename one of them.", name=twin.shown_name)
        raise Refusal("not_possible", clash)
    in_rounds = Seat.objects.filter(player__in=moving, match__status=Match.Status.PLAYING, match__tournament__club=old)
    if busy := next((seat for seat in in_rounds.select_related("match") if seat.match.is_in_a_round), None):
        wait = gettext_noop("%(name)s would lose a tournament’s running match. Wait for its end.", name=busy.shown_name)
        raise Refusal("not_possible", wait)
    old.memberships.filter(player__in=moving).update(club=new)
    for player in moving:
        challenges.close_refused(player)
    return len(moving)


@transaction.atomic
def offer(*, club_id: str, leader: User, player_id: int, is_offered: bool) -> None:
    player = made_accounts.made_account(membership.led_by(club_id, leader, lock=True), player_id)
    User.objects.filter(pk=player.pk).update(may_be_kept=is_offered)


@transaction.atomic
def keep(*, player: User, name: str, password: str, pin: str) -> User:
    """Makes it a child's account, still in the club. The card ends, and only the club's list keeps the nickname."""
    locks.hold(Club.objects.filter(pk__in=player.memberships.values("club")))
    player = User.objects.select_for_update(no_key=True).get(pk=player.pk)
    policy.require(player, "play")
    if not player.may_be_kept:
        raise Refusal("forbidden", gettext_noop("Your club’s leader looks after your account."))
    player.memberships.update(known_as=player.nickname)
    try:
        player.username, player.login_name = usernames.free_name(name), None
        player.made_by_club, player.may_be_kept, player.nickname = False, False, ""
        children.make_child(player, pin)
        player.set_password(password)
        player.save()
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    except IntegrityError:
        raise Malformed(gettext_noop("That name is taken.")) from None
    Card.objects.filter(player=player).delete()
    tokens.revoke_all_tokens(user=player)
    remarks.opponent_changed(player)
    return player
