"""Who may know of whom. Each rule is a predicate, with the condition for a queryset beside it."""

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Match, Membership, Tournament
from games.models.tournaments import IN_ROUNDS
from games.policy.abilities import able_to, can


def club_mates(player: User) -> QuerySet[User]:
    """Every member of the player's clubs, including the player."""
    members = Membership.objects.filter(club__in=player.memberships.values("club")).values("player")
    return User.objects.filter(pk__in=members)


def share_a_club(one: User, other: User) -> bool:
    return Membership.objects.filter(player=one, club__memberships__player=other).exists()


def is_known_to_all(player: User) -> bool:
    """A club's child is known only in that club. A deleted account has no name left to hide."""
    return can(player, "meet_strangers") or not player.is_active


def may_know_of(reader: User | None, player: User) -> bool:
    return is_known_to_all(player) or (reader is not None and share_a_club(reader, player))


def known_to(reader: User | None, path: str = "") -> Q:
    """`may_know_of` as a condition. `path` leads from the filtered model to a user."""
    known = able_to("meet_strangers", path) | Q(**{f"{path}is_active": False})
    return known | Q(**{f"{path}pk__in": club_mates(reader)}) if reader else known


def player_named(name: str, *, reader: User | None, or_guest: bool = False) -> User | None:
    player = User.objects.named(name, or_guest=or_guest)
    return player if player and may_know_of(reader, player) else None


def may_watch(reader: User | None, match: Match) -> bool:
    """Whether the reader may know who played a finished match."""
    if reader and match.is_played_by(reader):
        return True
    return all(may_know_of(reader, seat.player) for seat in match.sides.values() if seat.player)


def tournaments_for(reader: User | None) -> QuerySet[Tournament]:
    """The tournaments in rounds that the reader may see: those with no club, and those of the reader's clubs."""
    of_his_clubs = Q(club__in=reader.memberships.values("club")) if reader else Q()
    return Tournament.objects.filter(Q(club=None) | of_his_clubs, system__in=IN_ROUNDS)
