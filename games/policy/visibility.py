"""Who may know of whom. Each rule is a predicate, with the condition for a queryset beside it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import AllowedFriend, User
from games.models import Match, Membership, Seat
from games.policy.abilities import able_to, can


def club_mates(player: User) -> QuerySet[User]:
    """Every member of the player's clubs, including the player."""
    members = Membership.objects.filter(club__in=player.memberships.values("club")).values("player")
    return User.objects.filter(pk__in=members)


def share_a_club(one: User, other: User) -> bool:
    return Membership.objects.filter(player=one, club__memberships__player=other).exists()


def has_played(reader: User, path: str = "") -> Q:
    """A condition on users. `path` leads from the filtered model to one. An unaccepted challenge does not count."""
    seats = Seat.objects.filter(player=OuterRef(f"{path}pk"), match__started_at__isnull=False)
    return Q(Exists(seats.filter(match__seats__player=reader)))


def trusts(reader: User, path: str = "") -> Q:
    """The users who share a club with the reader, or whose parent has allowed him."""
    allowing = AllowedFriend.objects.filter(friend=reader).values("child")
    return Q(**{f"{path}pk__in": club_mates(reader)}) | Q(**{f"{path}pk__in": allowing})


def is_public(player: User) -> bool:
    """A deleted account has no name left to hide."""
    return can(player, "be_public") or not player.is_active


def watched_by(reader: User | None, path: str = "") -> Q:
    """The users whose finished matches the reader may see, even if he did not play in them."""
    public = able_to("be_public", path) | Q(**{f"{path}is_active": False})
    return public | Q(**{f"{path}pk": reader.pk}) | trusts(reader, path) if reader else public


def known_to(reader: User | None, path: str = "") -> Q:
    """The users whose profile the reader may open. A child's opponents may, so that they can block or report him."""
    watched = watched_by(reader, path)
    return watched | (able_to("have_parent", path) & has_played(reader, path)) if reader else watched


def may_know_of(reader: User | None, player: User) -> bool:
    return is_public(player) or reader == player or _is_among(known_to(reader), reader, player)


def may_watch(reader: User | None, match: Match) -> bool:
    """Whether the reader may know who played a finished match."""
    if reader and match.is_played_by(reader):
        return True
    players = (seat.player for seat in match.sides.values() if seat.player)
    return all(is_public(player) or _is_among(watched_by(reader), reader, player) for player in players)


def _is_among(condition: Q, reader: User | None, player: User) -> bool:
    return reader is not None and User.objects.filter(condition, pk=player.pk).exists()


def player_named(name: str, *, reader: User | None, or_guest: bool = False, to_challenge: bool = False) -> User | None:
    """Those who know a child may challenge him by the name that he signed up with, which friends will have heard."""
    player = User.objects.named(name, or_guest=or_guest)
    if player is None and reader and to_challenge and can(child := User.objects.logging_in_as(name), "have_parent"):
        player = child
    return player if player and may_know_of(reader, player) else None
