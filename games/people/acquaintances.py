"""The people whom a player has played or follows, and a challenge to one of them on their usual terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Audience, User
from games import limits, policy
from games.errors import Malformed, Refusal
from games.matches import listing, remarks, tallies
from games.matches.beside_play import online
from games.matches.starting import challenges
from games.matches.starting.pairing import Entrant
from games.models import Follow, Match
from games.models.terms import Origin, Terms
from games.wording import gettext_noop

MOST_FOLLOWED = 200
# Of those whom he has played, the list has this many latest.
MOST_PLAYED = 300
MOST_SUGGESTED = 50


@dataclass(frozen=True)
class Person:
    player: User
    score: tallies.Score
    terms: Terms
    is_followed: bool
    is_online: bool
    may_be_challenged: bool


class Circle:
    """A player's people. `ids` has those online first, then those whom he follows, then by their latest match."""

    def __init__(self, player: User) -> None:
        self.player, self.tally = player, tallies.tally_of(player)
        latest = sorted(self.tally.rivals, key=lambda pk: -self.tally.rivals[pk]["at"])[:MOST_PLAYED]
        played = [*listing.running_opponents(player), *map(int, latest)]
        self.followed = set(player.follows.values_list("followed", flat=True))
        allowed = player.allowed_friends.values_list("friend", flat=True) if policy.can(player, "have_parent") else ()
        chosen = sorted({*self.followed, *allowed})
        listed = User.objects.filter(policy.able_to("log_in"), policy.known_to(player), pk__in={*played, *chosen})
        if policy.can(player, "have_parent"):
            # To a child they would all be called "A guest".
            listed = listed.exclude(policy.able_to("sign_up"))
        shown = set(listed.exclude(blocked_by__blocker=player).values_list("pk", flat=True))
        # Anyone can follow anyone, so following alone must not tell when a child is at the screen.
        self.online = online.online_among(player, shown.intersection(played))
        ids = [pk for pk in dict.fromkeys([*played, *chosen]) if pk in shown]
        self.ids = sorted(ids, key=lambda pk: (pk not in self.online, pk not in self.followed))

    def people(self, ids: Sequence[int]) -> list[Person]:
        reachable = User.objects.filter(policy.challengeable_by(self.player), pk=OuterRef("pk"))
        found = User.objects.annotate(is_reachable=Exists(reachable)).in_bulk(ids)
        return [self._person(found[pk]) for pk in ids if pk in found]

    def _person(self, other: User) -> Person:
        terms = self.tally.usual_terms(other.pk)
        may_be_rated = all(policy.can(one, "play_rated") for one in (self.player, other))
        return Person(
            other,
            self.tally.against(other.pk),
            replace(terms, rated=terms.rated and may_be_rated),
            is_followed=other.pk in self.followed,
            is_online=other.pk in self.online,
            may_be_challenged=vars(other)["is_reachable"] and policy.can(self.player, "start_matches"),
        )


def names_to_suggest(player: User | None) -> list[str]:
    """For a box that takes a player's name. A guest and a pupil have none that could be typed."""
    ids = Circle(player).ids[:MOST_SUGGESTED] if player else []
    named = policy.able_to("have_profile") & policy.able_to("meet_strangers") & policy.able_to("play")
    names = dict(User.objects.filter(named, pk__in=ids).values_list("pk", "username"))
    return [names[pk] for pk in ids if pk in names]


def challenge(entrant: Entrant, *, other_id: int) -> Match:
    """Challenges one of the player's people, or returns the challenge that is open between the two already."""
    circle = Circle(entrant.player)
    if other_id not in circle.ids:
        raise Refusal("not_possible", gettext_noop("That player is no longer among your people."))
    [person] = circle.people([other_id])
    with transaction.atomic():
        User.objects.lock(entrant.player.pk, other_id)
        if standing := _challenges_between(entrant.player, person.player).first():
            return standing
        origin = Origin.FRIENDS if circle.tally.are_friends(other_id) else None
        return challenges.create_match(entrant, person.terms, opponent=person.player, origin=origin)


def _challenges_between(player: User, other: User) -> QuerySet[Match]:
    unfinished = player.seats.filter(finished_at=None).values("match")
    return Match.objects.filter(pk__in=unfinished, status=Match.Status.WAITING, seats__player=other)


@transaction.atomic
def follow(*, player: User, other: User) -> None:
    """The other is not told, and it gives the follower nothing that a profile does not show."""
    policy.require(player, "play")
    if other == player:
        raise Malformed(gettext_noop("You cannot follow yourself."))
    limits.spend("follows", player.pk)
    User.objects.lock(player.pk, other.pk)
    if player.follows.exclude(followed=other).count() >= MOST_FOLLOWED:
        raise Refusal("not_possible", gettext_noop("You can follow %(most)s players at most.", most=MOST_FOLLOWED))
    Follow.objects.get_or_create(follower=player, followed=other)
    _chat_may_have_changed(player)


def unfollow(*, player: User, other: User) -> None:
    player.follows.filter(followed=other).delete()
    _chat_may_have_changed(player)


def _chat_may_have_changed(player: User) -> None:
    if player.written_to_by == Audience.HIS_PEOPLE:
        remarks.opponent_changed(player)
