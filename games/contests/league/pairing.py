"""Keeps the members of every league in as many matches as they want.

Pairs are chosen with no lock held, and never stored. Each is checked again under the league's lock as its match begins.
So a crash loses nothing, and a second worker pairs nobody twice.
"""

import logging
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from games import policy
from games.contests.league import members, seasons, table
from games.contests.league.choosing import Seeker, Two, choose_pairs
from games.contests.tournaments import entries, large_rounds, pairings
from games.matches import locks
from games.matches.starting.pairing import new_field
from games.matches.timing import outages
from games.models import Entry, Pairing, Seat, Tournament, Vacation
from games.models.players import FIRST_SCORE

logger = logging.getLogger(__name__)


def running(now: datetime | None = None) -> QuerySet[Tournament]:
    return members.leagues().filter(status=Tournament.Status.RUNNING)


def advance_leagues() -> None:
    """The worker's job. It waits after an outage, as the clocks do."""
    if not outages.is_up():
        return
    if gone := list(entries.unable_to_play().filter(tournament__in=running()).values_list("pk", flat=True)):
        with transaction.atomic():
            locks.in_order(Entry.objects.filter(pk__in=gone)).update(has_withdrawn=True)
    crowded = [pk for pk, count in Counter(with_room().values_list("tournament", flat=True)).items() if count > 1]
    for league in running().filter(Q(pk__in=crowded) | Q(pk__in=seasons.due().values("league"))):
        try:
            _advance(league)
        except Exception:
            # One damaged league must not stop the others.
            logger.exception("League %s could not be advanced", league.pk)


def with_room() -> QuerySet[Any]:
    """The members who want another match now. Each has the number that he is `playing`."""
    seats = Seat.objects.filter(player=OuterRef("player"), finished_at=None, match__tournament=OuterRef("tournament"))
    playing = Coalesce(Subquery(seats.values("player").annotate(count=Count("pk")).values("count")), 0)
    away = Exists(Vacation.objects.filter(player=OuterRef("player"), active=True))
    present = table.members().filter(~away, is_resting=False)
    return present.annotate(playing=playing).filter(playing__lt=F("matches_wanted"))


def _advance(league: Tournament) -> None:
    if seasons.due().filter(league=league).exists():
        with transaction.atomic():
            if locked := large_rounds.lock(league):
                seasons.move_on(league := locked)
    pair_now(league)


def pair_now(league: Tournament) -> None:
    if pairs := next_pairs(league):
        locks.in_short_steps(partial(_start_some, league, pairs))


def next_pairs(league: Tournament) -> list[tuple[int, int]]:
    """By the ids of the players."""
    columns = ("pk", "player", "matches_wanted", "playing", "player__rating__score")
    ready = with_room().filter(tournament=league).order_by("number").values_list(*columns, named=True)
    players = {one.pk: one.player for one in ready}
    barred = _barred(league, players)
    if len(barred) >= len(players) * (len(players) - 1) // 2:
        return []
    met, last_paired = Counter[Two](), {}
    recent = league.pairings.filter(Q(red__in=players) | Q(blue__in=players), round__gte=league.round - 1)
    for pk, red, blue in recent.order_by("pk").values_list("pk", "red", "blue"):
        last_paired[red] = last_paired[blue] = pk
        if red in players and blue in players:
            met[frozenset((players[red], players[blue]))] += 1
    shares = {row.entry_id: row.share for row in table.rows_of(seasons.current(league))}
    placed = sorted(ready, key=lambda one: (-shares.get(one.pk, 0), -(one.player__rating__score or FIRST_SCORE)))
    seekers = [
        Seeker(one.player, one.matches_wanted - one.playing, (one.playing, last_paired.get(one.pk, 0), one.pk))
        for one in placed
    ]
    return choose_pairs(seekers, barred, met)


def _barred(league: Tournament, players: dict[int, int]) -> set[Two]:
    """The pairs who are playing each other, or have a block between them. `players` is by the ids of their entries."""
    ids, playing = set(players.values()), league.pairings.filter(result="", red__in=players).values_list("red", "blue")
    blocked = {two for two in policy.kept_apart(ids) if two <= ids}
    return blocked | {frozenset((players[red], players[blue])) for red, blue in playing if blue in players}


def _start_some(league: Tournament, pairs: list[tuple[int, int]]) -> bool:
    """Takes the first few pairs off the list, and returns whether any are left."""
    now, pairs[:] = pairs[: locks.MATCHES_A_STEP], pairs[locks.MATCHES_A_STEP :]
    if not (locked := large_rounds.lock(league)):
        return False
    User.objects.lock(*(ids := {player for pair in now for player in pair}))
    ready = {
        one.player_id: one for one in with_room().filter(tournament=locked, player__in=ids).select_related("player")
    }
    barred, agreed = _barred(locked, {entry.pk: player for player, entry in ready.items()}), []
    for pair in now:
        both = [entry for entry in map(ready.get, pair) if entry and entry.playing < entry.matches_wanted]
        if len(both) == 2 and frozenset(pair) not in barred:
            agreed.append(sorted(both, key=lambda entry: entry.number))
            for entry in both:
                entry.playing += 1
    if agreed:
        _begin(locked, agreed)
    return bool(pairs)


def _begin(league: Tournament, pairs: Sequence[Sequence[Entry]]) -> None:
    season, begun = seasons.current(league), league.pairings.filter(round=league.round)
    everyone = [entry for pair in pairs for entry in pair]
    met = Counter(map(frozenset, begun.filter(red__in=everyone, blue__in=everyone).values_list("red", "blue")))
    last_board, field = begun.aggregate(last=Max("board", default=0))["last"], new_field(league.size)
    for board, (first, second) in enumerate(pairs, last_board + 1):
        meeting = met[frozenset((first.pk, second.pk))] + 1
        # The sides follow from the numbers, so that they alternate and the server has no choice to make.
        red, blue = (first, second) if (first.number + second.number + season.number + meeting) % 2 else (second, first)
        pairing = Pairing(tournament=league, round=season.number, board=board, red=red, blue=blue, meeting=meeting)
        pairing.dice_source = season
        pairings.start_match(pairing, red, blue, field)
