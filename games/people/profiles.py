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
    """Players whose name holds the text, the closest first. No text finds nobody."""
    players, key = User.objects.filter(policy.able_to("be_listed")).select_related("rating"), name_key(text)
    if not (key and key.isprintable()):
        return players.order_by("pk").none()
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
    """Those of his finished matches that the reader may watch."""
    if reader == player:
        return finished_seats(player)
    hidden = User.objects.filter(seats__match=OuterRef("match")).exclude(policy.watched_by(reader))
    with_the_reader = Seat.objects.filter(match=OuterRef("match"), player=reader.pk if reader else 0)
    return finished_seats(player).filter(~Exists(hidden) | Exists(with_the_reader))
