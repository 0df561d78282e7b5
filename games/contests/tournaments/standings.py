"""Points, tie-breaks and ranks, worked out from the pairings."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Case, OuterRef, Subquery, When

from games.models import Entry, Match, Pairing, Tournament

PAIRING_COLUMNS = [column.attname for column in Pairing._meta.concrete_fields]
# A deletion changes the username too.
SHOWN_OF_ENTRIES = ("pk", "has_withdrawn", "player__username", "player__nickname", "player__rating__score")
TABLES_KEPT = 8
POINTS = {"won": 1.0, "draw": 0.5}
# A match that ends for one of these, before both sides have had a turn, is a forfeit.
FORFEITS = (Pairing.Cause.NO_SHOW, Pairing.Cause.WITHDRAWAL, Pairing.Cause.CALLED_OFF)
TIE_BREAKS: dict[str, tuple[str, ...]] = {
    "swiss": ("buchholz", "sonneborn_berger", "wins"),
    "round_robin": ("direct", "sonneborn_berger", "wins"),
}


@dataclass
class Game:
    """A pairing, from one entrant's side."""

    pairing: Pairing
    side: str
    opponent: "Row | None"
    points: float
    is_forfeit: bool


@dataclass(eq=False)
class Row:
    entry: Entry
    games: list[Game] = field(default_factory=list)
    points: float = 0
    tie_breaks: dict[str, float] = field(default_factory=dict)
    # Entrants whom no tie-break separates share a rank.
    rank: int = 1


@dataclass
class Table:
    tournament: Tournament
    rows: list[Row]
    rounds: list[list[Pairing]]

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        return TIE_BREAKS[self.tournament.system]


# By tournament, the latest table and what it was made from. All its viewers ask together, and one builds it for all.
_latest: dict[str, tuple[list[object], Table]] = {}
_one_builder = threading.Lock()


def table_of(tournament: Tournament) -> Table:
    """Callers share a table while nothing in it changes, so they must not change it."""
    last_turn = Case(When(cause__in=FORFEITS, then=Subquery(Match.objects.filter(pk=OuterRef("match")).values("turn"))))
    stored = list(tournament.pairings.order_by("round", "board").values_list(*PAIRING_COLUMNS, last_turn))
    # Entries are read after the pairings, so that they include everyone whom a pairing names.
    entries = tournament.entries.order_by("number")
    with _one_builder:
        made_from, table = _latest.get(tournament.pk, ([], None))
        if table is None or made_from != [tournament.round, stored, list(entries.values_list(*SHOWN_OF_ENTRIES))]:
            rows = {entry.pk: Row(entry) for entry in entries.select_related("player__rating")}
            table = _build(tournament, stored, rows)
            _latest.pop(tournament.pk, None)
            _latest[tournament.pk] = [tournament.round, stored, [_shown_of(row.entry) for row in rows.values()]], table
            for oldest in list(_latest)[:-TABLES_KEPT]:
                del _latest[oldest]
    return replace(table, tournament=tournament)


def _shown_of(entry: Entry) -> tuple[object, ...]:
    player = entry.player
    score = player.rating.score if hasattr(player, "rating") else None
    return entry.pk, entry.has_withdrawn, player.username, player.nickname, score


def _build(tournament: Tournament, stored: Sequence[Sequence[Any]], rows: dict[int, Row]) -> Table:
    pairings = [Pairing.from_db(None, PAIRING_COLUMNS, values[:-1]) for values in stored]
    last_round = max(tournament.round, pairings[-1].round if pairings else 0)
    table = Table(tournament, list(rows.values()), [[] for _ in range(last_round)])
    for pairing, (*_, last_turn) in zip(pairings, stored, strict=True):
        red, blue = rows[pairing.red_id], rows.get(pairing.blue_id or 0)
        # Assigning to the foreign keys would take longer than all the rest.
        pairing._state.fields_cache = {"tournament": tournament, "red": red.entry, "blue": blue and blue.entry}
        table.rounds[pairing.round - 1].append(pairing)
        is_forfeit = last_turn is not None and last_turn <= 2
        for side, row, opponent in (("red", red, blue), ("blue", blue, red)):
            if row:
                points = POINTS.get(pairing.outcome_for(side), 0.0) if opponent else float(tournament.is_swiss)
                row.games.append(Game(pairing, side, opponent, points, is_forfeit))
                row.points += points
    _rank(table)
    return table


def _rank(table: Table) -> None:
    rounds = len(table.rounds)
    counts_unplayed = table.tournament.is_swiss and table.tournament.counts_unplayed_rounds
    adjusted = {row: _adjusted_points(row, rounds) for row in table.rows}
    for row in table.rows:
        played = [(game.points, game.opponent.points) for game in row.games if game.opponent and game.pairing.result]
        met = _opposition(row, rounds, adjusted) if counts_unplayed else played
        figures = {
            "direct": sum(won for won, theirs in played if theirs == row.points),
            "buchholz": sum(theirs for _, theirs in met),
            "sonneborn_berger": sum(won * theirs for won, theirs in met),
            "wins": sum(won == 1 for won, _ in played),
        }
        row.tie_breaks = {name: figures[name] for name in table.tie_breaks}
    table.rows.sort(key=_merit, reverse=True)
    for place, (above, row) in enumerate(zip(table.rows, table.rows[1:], strict=False), 2):
        row.rank = above.rank if _merit(row) == _merit(above) else place


def _adjusted_points(row: Row, rounds: int) -> float:
    """An entrant's points as opponents' tie-breaks count them: rounds after leaving are draws (FIDE C.07, 16.3)."""
    last_there = max((game.pairing.round for game in row.games if game.points or not game.is_forfeit), default=0)
    forfeited_since = sum(game.pairing.round > last_there for game in row.games)
    return row.points + POINTS["draw"] * (rounds - last_there - forfeited_since)


def _opposition(row: Row, rounds: int, adjusted: dict[Row, float]) -> list[tuple[float, float]]:
    """The points won in each decided round, and what its opponent is worth.

    An unplayed round is against a dummy with the entrant's own points, up to a cap (FIDE C.07 of March 2026, 16.4).
    """
    dummy = min(row.points, POINTS["draw"] * rounds)
    met = [(0.0, dummy)] * (rounds - len(row.games))
    for game in row.games:
        if game.opponent is None:
            met.append((game.points, dummy))
        elif game.pairing.result:
            worth = adjusted[game.opponent]
            met.append((game.points, min(row.points, worth) if game.is_forfeit else worth))
    return met


def _merit(row: Row) -> tuple[float, ...]:
    return row.points, *row.tie_breaks.values()
