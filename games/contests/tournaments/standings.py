"""Points, tie-breaks and ranks, worked out from the pairings."""

from dataclasses import dataclass, field

from games.models import Entry, Pairing, Tournament

POINTS = {"won": 1.0, "draw": 0.5}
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


@dataclass(eq=False)
class Row:
    entry: Entry
    games: list[Game] = field(default_factory=list)
    points: float = 0
    tie_breaks: dict[str, float] = field(default_factory=dict)
    # Shared by those whom no tie-break parts.
    rank: int = 1


@dataclass
class Table:
    tournament: Tournament
    rows: list[Row]
    rounds: list[list[Pairing]]

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        return TIE_BREAKS[self.tournament.system]


def table_of(tournament: Tournament) -> Table:
    """In two queries."""
    pairings = list(tournament.pairings.order_by("round", "board"))
    # Read second, so that it has everyone whom the pairings name.
    rows = {entry.pk: Row(entry) for entry in tournament.entries.select_related("player__rating").order_by("number")}
    last_round = max(tournament.round, pairings[-1].round if pairings else 0)
    table = Table(tournament, list(rows.values()), [[] for _ in range(last_round)])
    for pairing in pairings:
        red, blue = rows[pairing.red_id], rows.get(pairing.blue_id or 0)
        pairing.red, pairing.blue = red.entry, blue.entry if blue else None
        table.rounds[pairing.round - 1].append(pairing)
        for side, row, opponent in (("red", red, blue), ("blue", blue, red)):
            if row:
                points = POINTS.get(pairing.outcome_for(side), 0.0) if opponent else float(tournament.is_swiss)
                row.games.append(Game(pairing, side, opponent, points))
                row.points += points
    _rank(table)
    return table


def _rank(table: Table) -> None:
    for row in table.rows:
        played = [(game.points, game.opponent.points) for game in row.games if game.opponent and game.pairing.result]
        figures = {
            "direct": sum(won for won, theirs in played if theirs == row.points),
            "buchholz": sum(theirs for _, theirs in played),
            "sonneborn_berger": sum(won * theirs for won, theirs in played),
            "wins": sum(won == 1 for won, _ in played),
        }
        row.tie_breaks = {name: figures[name] for name in table.tie_breaks}
    table.rows.sort(key=_merit, reverse=True)
    for place, (above, row) in enumerate(zip(table.rows, table.rows[1:], strict=False), 2):
        row.rank = above.rank if _merit(row) == _merit(above) else place


def _merit(row: Row) -> tuple[float, ...]:
    return row.points, *row.tie_breaks.values()
