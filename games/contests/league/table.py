"""A season's table, worked out from the pairings that were decided in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Exists, OuterRef, QuerySet

from games.contests.tournaments import entries
from games.contests.tournaments.standings import POINTS
from games.models import Entry, Pairing, Season, Tournament, Vacation

PODIUM = 3


@dataclass(eq=False)
class Row:
    entry_id: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    # Members with equal points share a rank.
    rank: int = 1
    # Set by `with_entries`.
    entry: Entry | None = None

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def share(self) -> int:
        """Of 100, as if he had also won one match and lost one. So an average member has 50, however much he plays."""
        return round(100 * (self.won + POINTS["draw"] * self.drawn + 1) / (self.played + 2))

    @property
    def points(self) -> int:
        return self.share if self.played else 0

    @property
    def has_a_medal(self) -> bool:
        return self.rank <= PODIUM and self.won + self.drawn > 0


def members() -> QuerySet[Entry]:
    """The members of all leagues."""
    running = {"tournament__system": Tournament.System.LEAGUE, "tournament__status": Tournament.Status.RUNNING}
    return Entry.objects.filter(entries.can_play(), has_withdrawn=False, **running)


def rows_of(season: Season) -> list[Row]:
    """Every member, the best first. Those with no result yet come last."""
    ids = (
        season.members if season.is_over else members().filter(tournament=season.league_id).values_list("pk", flat=True)
    )
    rows = {pk: Row(pk) for pk in sorted(ids)}
    decided = Pairing.objects.filter(
        tournament=season.league_id, decided_at__gte=season.starts_at, decided_at__lt=season.ends_at
    )
    for red, blue, result in decided.exclude(result=Pairing.Result.VOID).values_list("red", "blue", "result"):
        for side, row in (("red", rows.get(red)), ("blue", rows.get(blue))):
            if row:
                row.won += result == side
                row.drawn += result == Pairing.Result.DRAW
                row.lost += result not in (side, Pairing.Result.DRAW)
    ranked = sorted(rows.values(), key=_merit, reverse=True)
    for place, (above, row) in enumerate(pairwise(ranked), 2):
        row.rank = above.rank if _merit(row) == _merit(above) else place
    return ranked


def with_entries(rows: Sequence[Row]) -> Sequence[Row]:
    """Each entry has its player, and says whether he `is_on_vacation`."""
    away = Exists(Vacation.objects.filter(player=OuterRef("player"), active=True))
    found = Entry.objects.select_related("player").annotate(is_on_vacation=away).in_bulk([row.entry_id for row in rows])
    for row in rows:
        row.entry = found[row.entry_id]
    return rows


def _merit(row: Row) -> tuple[bool, int]:
    return row.played > 0, row.points
