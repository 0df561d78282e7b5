"""Players as others see them: search, results and the leaderboard; and blocking and reporting."""

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import Length, Rank

from accounts.models import Block, User
from accounts.names import name_key
from games.engine import Malformed
from games.models import Match, Rating, Report, Seat
from games.services import access, limits, lobby
from games.services.asides import checked_text

LONGEST_REPORT = 2000


def search(text: str) -> QuerySet[User]:
    """Players whose name holds the text, the closest first. With no text, the newest players."""
    players = User.objects.filter(is_active=True, suspended_at=None).select_related("rating")
    key = name_key(text)
    if not key:
        return players.order_by("-pk")
    if not key.isprintable():
        return players.none()
    return players.filter(name_key__contains=key).order_by(Length("name_key"), "name_key")


def leaderboard() -> QuerySet[Rating]:
    """Each has its `rank`, which equal scores share."""
    ranked = Rating.objects.filter(matches__gt=0, player__is_active=True, player__suspended_at=None)
    return ranked.select_related("player").annotate(rank=Window(Rank(), order_by="-score")).order_by("-score", "pk")


def rank_of(player: User) -> int | None:
    own = leaderboard().filter(player=player).first()
    return leaderboard().filter(score__gt=own.score).count() + 1 if own else None


def finished_seats(player: User) -> QuerySet[Seat]:
    """The matches that count in a player's results, newest first."""
    return (
        Seat.objects.filter(player=player, match__status=Match.Status.FINISHED, match__annulled=False)
        .exclude(match__reason="abort")
        .select_related("match")
        .prefetch_related("match__seats")
        .order_by("-match__finished_at", "-pk")
    )


def results_of(player: User, *, against: User | None = None) -> dict[str, int]:
    """Against people: wins over the computer would say little."""
    seats = finished_seats(player).filter(match__clock_seconds__isnull=False)
    if against:
        seats = seats.filter(match__in=against.seats.values("match"))
    won, drawn = Q(match__winner=F("side")), Q(match__winner="")
    return seats.aggregate(
        won=Count("pk", filter=won), drawn=Count("pk", filter=drawn), lost=Count("pk", filter=~won & ~drawn)
    )


@transaction.atomic
def block(*, player: User, other: User) -> None:
    """Ends the challenges between the two. Matches under way go on, without chat."""
    if other == player:
        raise Malformed("You cannot block yourself.")
    Block.objects.get_or_create(blocker=player, blocked=other)
    between = Match.objects.filter(status=Match.Status.WAITING)
    for one in (player, other):
        between = between.filter(pk__in=Seat.objects.filter(player=one).values("match"))
    for match in between.order_by("pk").select_for_update(no_key=True):
        lobby.call_off(match=match)


def unblock(*, player: User, other: User) -> None:
    Block.objects.filter(blocker=player, blocked=other).delete()


def report(*, player: User, other: User, text: str, match_id: str | None = None) -> Report:
    """A report about a match lets staff read its chat, so it must be one between these two."""
    access.require_good_standing(player)
    if other == player:
        raise Malformed("You cannot report yourself.")
    match = access.own_seat(match_id=match_id, player=player).match if match_id else None
    if match and match.seat_of(other) is None:
        raise Malformed(f"{other.username} did not play in that match.")
    text = checked_text(text, "A report", LONGEST_REPORT)
    report = {"reporter": player, "reported": other, "match": match, "text": text}
    if sent_before := Report.objects.filter(**report, closed_at=None).first():
        return sent_before
    limits.spend("reports", player.pk)
    return Report.objects.create(**report)
