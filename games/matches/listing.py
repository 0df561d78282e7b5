"""Lists of matches. No order here depends on anything that a player cannot see."""

from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.utils import timezone

from accounts.models import User
from config.plumbing.paging import Chained
from games import policy
from games.matches import sql
from games.matches.reading import clock_of, contest_of, instant, result_of, turn_deadline
from games.matches.starting import live
from games.matches.timing import presence
from games.models import Match, Seat
from games.models.terms import AGAINST_THE_COMPUTER, DAY, MatchKind, on_a_live_clock

MY_TURN, MY_ANSWER, THEIR_TURN, THEIR_ANSWER, ONE_DEVICE, FINISHED = range(6)


def seats_of(player: User, which: Q | None = None) -> Chained[Seat]:
    """All of `unfinished_seats`, and then the finished ones, the newest on top."""
    return Chained(unfinished_seats(player).filter(which or Q()), finished_seats(player).filter(which or Q()))


def finished_seats(player: User) -> QuerySet[Seat]:
    finished = _listed(player).filter(finished_at__isnull=False)
    return finished.annotate(group=Value(FINISHED)).order_by("-finished_at", "-pk")


def unfinished_seats(player: User) -> QuerySet[Seat]:
    """Those waiting on the player first, the most urgent on top."""
    playing, waiting = Q(match__status=Match.Status.PLAYING), Q(match__status=Match.Status.WAITING)
    group = Case(
        When(playing & Q(match__kind=MatchKind.ONE_DEVICE), then=ONE_DEVICE),
        When(playing & Q(match__to_move=F("side")), then=MY_TURN),
        When(waiting & (Q(is_maker=False) | Q(match__kind__in=AGAINST_THE_COMPUTER)), then=MY_ANSWER),
        When(playing, then=THEIR_TURN),
        When(waiting, then=THEIR_ANSWER),
        default=FINISHED,
    )
    unfinished = _listed(player).filter(finished_at=None).annotate(group=group)
    return unfinished.order_by("group", F("match__deadline").asc(nulls_last=True), "-pk")


def running_opponents(player: User) -> list[int]:
    """The ids of the players whom he is playing now, the newest match first."""
    running = player.seats.filter(finished_at=None, match__status=Match.Status.PLAYING).values("match")
    others = Seat.objects.filter(match__in=running, player__isnull=False).exclude(player=player)
    return list(others.order_by("-pk").values_list("player", flat=True))


def live_seats_of(player: User, most: int) -> list[Seat]:
    """His seats in matches on a live clock, in the order of `unfinished_seats`. Every open page asks for them."""
    ids = [match_id for match_id, seconds, _ in sql.running_matches(player) if seconds and seconds < DAY]
    playing = (match for match in sql.load_matches(ids[:most]).values() if match.deadline)
    seats = filter(None, (match.seat_of(player) for match in playing))
    return sorted(seats, key=lambda seat: (not is_waiting_on(seat), seat.match.deadline))


def _listed(player: User) -> QuerySet[Seat]:
    """A match for two at one device is listed once, by its red seat."""
    seats = Seat.objects.filter(player=player).exclude(match__kind=MatchKind.ONE_DEVICE, side="blue")
    return seats.select_related("match").prefetch_related("match__seats")


def is_waiting_on(seat: Seat) -> bool:
    match = seat.match
    if match.status == Match.Status.WAITING:
        return not seat.is_maker or match.is_against_computer
    return match.to_move == seat.side and not match.same_device


def summary_of(seat: Seat) -> dict[str, Any]:
    match = seat.match
    return {
        "id": match.pk,
        "url": match.full_url,
        "status": match.status,
        "you": seat.side if match.started_at else None,
        "version": match.version_of(seat.colour),
        "opponent": None if seat.opponent.is_open else seat.opponent.name,
        "turn": match.turn,
        "to_move": match.to_move or None,
        "waiting_on_you": is_waiting_on(seat),
        "deadline": instant(turn_deadline(match)),
        **result_of(match),
        "same_device": match.same_device,
        "shown_opponent": None if seat.opponent.is_open else seat.opponent.shown_name,
        "opponent_is_bot": policy.labels_of(seat.opponent.player)["bot"],
        "size": match.size,
        "rated": match.rated,
        "clock": clock_of(match),
        **contest_of(match),
    }


def open_challenges(player: User | None) -> QuerySet[Match]:
    """The lobby, newest first: what this player, or any visitor, could accept."""
    if not policy.can(player, "meet_strangers"):
        return Match.objects.none().order_by("-created_at")
    # Absent makers get a query of their own, because as a subquery PostgreSQL would scan every seat.
    is_offline = policy.able_to("be_shown_online", "player__") & ~Q(player__online_until__gt=timezone.now())
    on_live_clocks = Seat.objects.filter(on_a_live_clock("match__"), match__listed=True)
    of_absent_makers = list(
        on_live_clocks.filter(live.is_busy() | presence.has_gone() | is_offline).values_list("match", flat=True)
    )
    makers = User.objects.filter(policy.reachable_by(player), seats__match=OuterRef("pk"))
    welcome = Exists(makers.exclude(pk=player.pk) if player else makers)
    matches = Match.objects.filter(welcome, listed=True).exclude(pk__in=of_absent_makers)
    if player and not policy.can(player, "play_rated"):
        matches = matches.filter(rated=False)
    return matches.prefetch_related("seats").order_by("-created_at")
