"""Where one enemy child may have walked in a turn, given what was and was not seen of him."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np

from games.bots.tables import Flags, Floats, Ints, Routes, Tables

# How strongly each step favours the straight way, for the runner and for the others.
RUNNERS_PURPOSE, OTHERS_PURPOSE = 1.8, 0.9
# How much likelier a walk is to end in a bush than on another cell.
LOVE_OF_BUSHES = 3.0
# How likely another child is to get the whole throw, where the runner has 1.
OTHER_ALONE = 0.04


@dataclass(slots=True)
class Trail:
    """The cells on which a child is known to have been in a turn, in order."""

    cells: list[int] = field(default_factory=list)
    # What made him stop on the last of them, if anything did: "tag" or "catch".
    ended_by: str | None = None
    # Where he stands, if he is in sight when the turn ends.
    in_sight: int | None = None


class Gait:
    """The chance of each step, for a child who is making for the goal of `to_go`."""

    def __init__(self, tables: Tables, to_go: Ints, barred: Flags, purpose: float) -> None:
        self.tables = tables
        exits = tables.exits
        detour = np.clip(to_go[exits] + tables.cost[exits] - to_go, 0, 3)
        liking = np.exp(-purpose * detour) * ~barred[exits] * (exits != tables.nowhere)
        total = liking.sum(axis=0)
        # The same chances, listed by the cell that is entered.
        detour = np.clip(to_go + tables.cost - to_go[exits], 0, 3)
        self.arrivals = np.exp(-purpose * detour) * ~barred * (exits != tables.nowhere) / np.maximum(total[exits], 1e-9)
        self.slow = tables.cost == 2

    def spread(self, starts: Floats, open_cells: Flags) -> Floats:
        """By points spent and cell, the chance of getting there by open cells. `starts` has the same shape."""
        reached = starts.copy()
        climbing = np.zeros(self.tables.size)
        for spent in range(1, len(starts)):
            walking = reached[spent - 1] * open_cells + starts[spent - 1] * ~open_cells
            entering = (walking[self.tables.exits] * self.arrivals).sum(axis=0)
            reached[spent] += np.where(self.slow, climbing, entering)
            climbing = entering
        return reached


def endings(
    before: Floats, trail: Trail, points: int, gaits: tuple[Gait, Gait], hidden: Flags, routes: Routes
) -> Floats:
    """By points spent and cell, how well it fits the evidence that the child ended his turn so.

    The gaits are his before the trail and after it: they differ if he took the flag on the way.
    """
    tables = gaits[0].tables
    starts = np.zeros((points + 1, tables.size))
    starts[0] = before
    ends = gaits[0].spread(starts, hidden)
    cells = trail.cells or ([] if trail.in_sight is None else [trail.in_sight])
    if cells:
        walked = min(points, sum(int(routes.distance[a, b]) for a, b in pairwise(cells)))
        starts = np.zeros_like(starts)
        # The chance is never zero, because what was seen did happen, however unlikely it seemed.
        starts[walked:, cells[-1]] = ends[: points + 1 - walked, cells[0]] + 1e-30
        if trail.ended_by == "catch":
            retreats = tables.exits[:, cells[-1]] if trail.in_sight is None else [trail.in_sight]
            ends = np.zeros_like(starts)
            ends[:, retreats] = starts[:, cells[-1], None]
        else:
            ends = starts if trail.ended_by or trail.in_sight is not None else gaits[1].spread(starts, hidden)
        if trail.ended_by or trail.in_sight is not None:
            ends[:, tables.nowhere] = 0
            return ends * hidden if trail.ended_by == "catch" and trail.in_sight is None else ends
    ends *= hidden
    ends[1:] *= np.where(tables.bush, LOVE_OF_BUSHES, 1)
    return ends


@lru_cache(maxsize=256)
def spending_habits(points: int, runner: int | None) -> Floats:
    """How likely each legal way to share a throw is, by what each of the three children spends."""
    half = points // 2
    whole, share = np.full(points + 1, 0.25 / points), np.zeros(points + 1)
    whole[points], whole[0] = 1, 0
    share[1 : half + 1] = 0.3 / half
    share[half] = 1
    still = np.eye(points + 1)[0]
    habits = np.zeros((points + 1,) * 3)
    habits[0, 0, 0] = 0.03 if runner is not None else 1
    for child in range(3):
        alone = [whole if number == child else still for number in range(3)]
        habits += np.einsum("i,j,k->ijk", *alone) * (1 if child == runner else OTHER_ALONE)
        resting = [still if number == child else share for number in range(3)]
        habits += np.einsum("i,j,k->ijk", *resting) * (0.06 if runner in (child, None) else 0.2)
    return np.asarray(habits / habits.sum())
