"""Players as others see them: search, results and the leaderboard."""

from django.db.models import Exists, OuterRef, QuerySet, Window
from django.db.models.functions import Length, Rank

from accounts.models import User
from accounts.names import name_key
from games import policy
from games.models import Rating, Seat
from games.models.results import counted
from games.models.terms import MatchKind


def search(text: str) -> QuerySet[User]:
    """Players whose name holds the text, the closest first. With no text, the newest players."""
    players = User.objects.filter(policy.able_to("be_listed"))
    players = players.select_related("rating")
    key = name_key(text)
    if not key:
        return players.order_by("-pk")
    if not key.isprintable():
        return players.none()
    return players.filter(name_key__contains=key).order_by(Length("name_key"), "name_key")


def leaderboard(*, bots: bool = False) -> QuerySet[Rating]:
    """The ratings of people, or of bots, each with a `rank` that equal scores share."""
    kind = policy.of_kind("bot" if bots else "person", "player__")
    ranked = Rating.objects.filter(kind, policy.able_to("be_listed", "player__"), matches__gt=0)
    return ranked.select_related("player").annotate(rank=Window(Rank(), order_by="-score")).order_by("-score", "pk")


def rank_of(player: User) -> int | None:
    ranked = leaderboard(bots=policy.kind_of(player) == "bot")
    own = ranked.filter(player=player).first()
    return ranked.filter(score__gt=own.score).count() + 1 if own else None


def finished_seats(player: User) -> QuerySet[Seat]:
    """The matches that count in a player's results, newest first."""
    return (
        Seat.objects.filter(counted("match__"), player=player, finished_at__isnull=False)
        .filter(match__kind__in=(MatchKind.PEOPLE, MatchKind.COMPUTER))
        .select_related("match")
        .prefetch_related("match__seats")
        .order_by("-finished_at", "-pk")
    )


def shown_seats(player: User, reader: User | None) -> QuerySet[Seat]:
    """Those of his finished matches that the reader may know of."""
    hidden = User.objects.filter(seats__match=OuterRef("match")).exclude(policy.known_to(reader))
    return finished_seats(player).exclude(Exists(hidden))
