"""A player's progress against the computer's characters. It is worked out from his classic matches."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User
from games.bots import LADDER
from games.matches.tallies import FIRST_RATED_TURN, Tally, tally_of
from games.models import Seat
from games.models.results import counted
from games.models.terms import MatchKind

# On Elo's scale, where 130 points more win two matches in three.
RATINGS = {level: 600 + 130 * number for number, level in enumerate(LADDER)}
FIRST_RATING, STEP = RATINGS["easy"], 64
MATCHES_RATED = 100
# Elo's steps are too small for a strong newcomer, so a win lifts him to two rungs under the animal at least.
MOST_UNDER_THE_BEATEN = 260


@dataclass(frozen=True, slots=True)
class Rung:
    level: str
    won: int = 0
    lost: int = 0

    @property
    def rating(self) -> int:
        return RATINGS[self.level]


def rungs_of(player: User | None) -> list[Rung]:
    return rungs_in(tally_of(player) if player else Tally())


def rungs_in(tally: Tally) -> list[Rung]:
    scores = {level: tally.score(f"level {level}") for level in LADDER}
    return [Rung(level, score.won, score.lost) for level, score in scores.items()]


def next_level(rungs: list[Rung]) -> str:
    """The level above the highest that the player has beaten. A newcomer begins with Rabbit."""
    highest = max((number for number, rung in enumerate(rungs) if rung.won), default=0)
    return LADDER[min(highest + 1, len(LADDER) - 1)]


def level_above(level: str) -> str | None:
    return dict(pairwise(LADDER)).get(level)


def rating_of(player: User) -> int | None:
    latest = _seats_against_the_computer(player).order_by("-finished_at").values_list("level", "side", "match__winner")
    results = [(level, float(side == winner) if winner else 0.5) for level, side, winner in latest[:MATCHES_RATED]]
    return _elo(reversed(results)) if results else None


def _elo(results: Iterable[tuple[str, float]]) -> int:
    rating = float(FIRST_RATING)
    for level, score in results:
        rating += STEP * (score - 1 / (1 + 10 ** ((RATINGS[level] - rating) / 400)))
        if score == 1:
            rating = max(rating, RATINGS[level] - MOST_UNDER_THE_BEATEN)
    return round(rating)


def _seats_against_the_computer(player: User) -> QuerySet[Any]:
    """Each has the computer's `level`."""
    seats = player.seats.filter(counted("match__"), match__turn__gte=FIRST_RATED_TURN, match__kind=MatchKind.COMPUTER)
    level = Seat.objects.filter(match=OuterRef("match"), computer__in=LADDER).values("computer")
    return seats.filter(match__ruleset__isnull=True).annotate(level=Subquery(level))
