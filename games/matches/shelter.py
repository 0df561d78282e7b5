"""An account that a club made is known only to that club's members. Whatever shows or pairs players asks here."""

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Match, Membership, Tournament


def club_mates(player: User) -> QuerySet[User]:
    """Every member of each of his clubs, and so himself too."""
    members = Membership.objects.filter(club__in=player.memberships.values("club")).values("player")
    return User.objects.filter(pk__in=members)


def may_know_of(reader: User | None, player: User) -> bool:
    return not player.made_by_club or (reader is not None and club_mates(reader).filter(pk=player.pk).exists())


def may_meet(one: User, another: User) -> bool:
    return may_know_of(one, another) and may_know_of(another, one)


def player_named(name: str, *, reader: User | None, or_guest: bool = False) -> User | None:
    player = User.objects.named(name, or_guest=or_guest)
    return player if player and may_know_of(reader, player) else None


def may_watch(reader: User | None, match: Match) -> bool:
    """Whether the reader may know who played a finished match."""
    if reader and match.is_played_by(reader):
        return True
    sheltered = [seat.player_id for seat in match.sides.values() if seat.player and seat.player.made_by_club]
    return not sheltered or (reader is not None and club_mates(reader).filter(pk__in=sheltered).exists())


def tournaments_for(reader: User | None) -> QuerySet[Tournament]:
    """The open ones, and those of his clubs."""
    of_his_clubs = Q(club__in=reader.memberships.values("club")) if reader else Q()
    return Tournament.objects.filter(Q(club=None) | of_his_clubs)
