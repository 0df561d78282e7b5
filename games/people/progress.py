"""What a profile shows of a player's progress: his rating over time, his luck with the dice, and his puzzles."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from statistics import NormalDist, fmean, pvariance

from accounts.models import User
from games.errors import Malformed
from games.learn.puzzles import collection
from games.matches.tallies import Tally
from games.models import SolvedPuzzle
from games.models.players import shown_rating
from games.study import dice_log

MATCHES_IN_THE_GRAPH = 100
# In the units of the graph's viewBox.
WIDTH, HEIGHT = 300, 100
# A flatter curve is not stretched to the full height, where a few points would look like a slump.
LEAST_SPAN = 100
# The faces of plain dice, and of dice with no ones.
DICE = (range(1, 7), range(2, 7))


@dataclass(frozen=True)
class Graph:
    ratings: list[int]
    since: datetime | None

    @property
    def lowest(self) -> int:
        return min(self.ratings)

    @property
    def highest(self) -> int:
        return max(self.ratings)

    @property
    def points(self) -> str:
        middle, span = (self.lowest + self.highest) / 2, max(self.highest - self.lowest, LEAST_SPAN)
        step = WIDTH / (len(self.ratings) - 1)
        heights = (HEIGHT * (0.5 - (rating - middle) / span) for rating in self.ratings)
        return " ".join(f"{number * step:.1f},{height:.1f}" for number, height in enumerate(heights))


def rating_graph(player: User) -> Graph | None:
    """Works back from today's rating, so an annulled match leaves no trace."""
    if (rating := shown_rating(player)) is None:
        return None
    rated = player.seats.filter(score_change__isnull=False).order_by("-finished_at", "-pk")
    latest = list(rated.values_list("score_change", "finished_at")[: min(player.rating.matches, MATCHES_IN_THE_GRAPH)])
    ratings = accumulate((-(change or 0) for change, _ in latest), initial=rating)
    return Graph(list(ratings)[::-1], latest[-1][1]) if latest else None


def luck_in(tally: Tally) -> dice_log.Luck | None:
    """As a match's dice page, but with the normal curve for the chances, since there may be a million throws."""
    throws, pips, doubles = map(sum, zip(*tally.dice, strict=True))
    if not throws:
        return None
    kinds = [(count, faces) for (count, *_), faces in zip(tally.dice, DICE, strict=True)]
    expected = sum(2 * count * fmean(faces) for count, faces in kinds)
    curve = NormalDist(expected, sum(2 * count * pvariance(faces) for count, faces in kinds) ** 0.5)
    return dice_log.Luck(
        throws=throws,
        lucky_throws=kinds[1][0],
        pips=dice_log.Tally(pips, expected),
        doubles=dice_log.Tally(doubles, sum(count / len(faces) for count, faces in kinds)),
        sums={},
        chance_of_less=curve.cdf(pips - 0.5),
        chance_of_more=1 - curve.cdf(pips + 0.5),
    )


def solved_by(player: User | None) -> list[int]:
    return sorted(player.solved_puzzles.values_list("number", flat=True)) if player else []


def note_solved(*, player: User, numbers: Collection[int]) -> None:
    """It takes the player's word, as the answers are public."""
    if unknown := set(numbers) - collection.puzzles().keys():
        raise Malformed(f"There is no puzzle {min(unknown)}.")
    rows = [SolvedPuzzle(player=player, number=number) for number in sorted(set(numbers))]
    SolvedPuzzle.objects.bulk_create(rows, ignore_conflicts=True)
