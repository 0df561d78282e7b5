"""Where an enemy child likes to end his turn. A small network learnt it from matches: see lab/habit_training.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from games.bots.ground import HIGHEST_THROW
from games.bots.judge.features import AFAR, COVERS, NEAR, Rows
from games.bots.judge.knowledge import cover_of
from games.bots.judge.network import Network
from games.bots.judge.prospects import offsets
from games.bots.tables import Flags, Floats, Ints, Tables
from games.engine import Side, other

WEIGHTS = Path(__file__).with_name("habits.npz")
GUARD, RAIDER, THIEF = range(3)
# How much of the throw a child spends: nothing, up to half, or more.
RESTS, SHARES, TAKES_ALL = range(3)
# How many numbers describe a cell, and how many a walk.
CELL_WIDTH, WALK_WIDTH = 40, 13
# The columns of a cell that a walk is described by too.
DANGER, WATCHED, BUSH, TO_AMBUSH = range(4)
# Nobody's habits are certain, and people's least of all. So this share of all walks ends anywhere in reach.
WHIM = 0.03


@dataclass(frozen=True, slots=True)
class Setting:
    """What we can tell of how things looked to the enemy in his turn."""

    tables: Tables
    foe: Side
    points: int
    # Our children with the runner first: where they are, and where he is sure to have seen them last.
    ours: Sequence[int]
    last_seen: Sequence[int]
    we_carry: bool
    he_carries: bool
    watched: Flags

    def to_go(self, role: int) -> Ints:
        routes = self.tables.routes[self.foe]
        return routes.to_camp if role == THIEF else routes.to_flag

    def cell_rows(self, role: int) -> Rows:
        """By cell, what it is like for a child in this role to stand there."""
        tables, theirs, mine = self.tables, self.tables.routes[self.foe], self.tables.routes[other(self.foe)]
        gaps, known_gaps = (mine.distance[list(cells)].min(axis=0) for cells in (self.ours, self.last_seen))
        in_the_open = [cell for cell in self.ours if not tables.bush[cell]] or [tables.nowhere]
        nodes = np.array([self.ours[0], self.last_seen[0]]) + tables.size * self.we_carry
        spots = mine.straight_on(nodes[:, None], np.array([7, 13, 0])).ravel()
        to_spots, to_go = theirs.distance[:, spots].T, self.to_go(role)
        own_nodes = np.arange(tables.size) + tables.size * (role == THIEF)
        ahead = COVERS[gaps[theirs.runs[:3, own_nodes * (HIGHEST_THROW + 1) + 7] % tables.size]]
        by_cell = [
            *(COVERS[gaps], self.watched, tables.bush, AFAR[to_spots[0]]),
            *(NEAR[gaps], gaps == 0, COVERS[known_gaps], COVERS[mine.distance[in_the_open].min(axis=0)]),
            *(ahead[0], ahead.min(axis=0), *NEAR[to_spots], to_spots[2] == 0, to_spots[2] <= self.points),
            *(tables.sees[self.ours[0]], tables.sees[spots[0]], tables.sees[list(self.last_seen)].any(axis=0)),
            np.clip(mine.to_camp[self.ours[0]] - mine.to_camp, -20, 20) / 10,
            *(AFAR[to_go], NEAR[theirs.to_flag], theirs.to_flag == 0, mine.own_zone, abs(offsets(tables))),
            *cover_of(tables),
        ]
        our_way = mine.to_go[nodes[0]]
        everywhere = [
            *(role == one for one in (GUARD, RAIDER, THIEF)),
            *(self.points / 7, self.we_carry, self.he_carries, min(our_way, 70) / 35, NEAR[min(our_way, 20)]),
            *(theirs.own_zone[self.ours[0]], tables.bush[self.ours[0]], self.ours[0] == self.last_seen[0]),
        ]
        return np.vstack([*by_cell, np.outer(everywhere, np.ones(tables.size))], dtype=np.float32).T


@dataclass(frozen=True, slots=True)
class Strides:
    """Every walk within a budget from each of some origins. Each array has an entry for each walk."""

    # The number of its origin, and that origin's cell and budget.
    source: Ints
    start: Ints
    budget: Ints
    end: Ints
    length: Ints

    @classmethod
    def within(cls, setting: Setting, origins: Ints, budgets: Ints) -> "Strides":
        distance = setting.tables.routes[setting.foe].distance[origins]
        source, end = np.nonzero(distance <= budgets[:, None])
        return cls(source, origins[source], budgets[source], end, distance[source, end].astype(np.intp))

    def columns(self, setting: Setting, role: int, cells: Rows) -> Rows:
        """By column and walk. The last column is for a guard whose runner has moved too, and is left at nought."""
        length, budget, half, to_go = self.length, np.maximum(self.budget, 1), setting.points // 2, setting.to_go(role)
        progress, at_end = to_go[self.start] - to_go[self.end], cells[:, : TO_AMBUSH + 1].T.take(self.end, axis=1)
        at_end[TO_AMBUSH] = 20 * (cells[self.start, TO_AMBUSH] - at_end[TO_AMBUSH]) / budget
        spending = (length == 0, length == budget, length == budget - 1, length == half, length <= half)
        course = (length / budget, progress / budget, progress == length)
        return np.vstack([*spending, *course, at_end, 0 * length], dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Habits:
    """By cell, the network gives how gladly a walk ends there, and what each column counts in a walk from there."""

    network: Network
    # By what the runner and the two guards spend, how much likelier that is than if each guard chose by himself.
    teamwork: Floats

    def likings(self, setting: Setting, role: int, strides: Strides) -> Floats:
        """Each walk's chance from its origin. For a guard it is by what the runner spends."""
        cells = setting.cell_rows(role)
        outputs = self.network.activations(cells)[-1].T
        columns, weights = strides.columns(setting, role, cells), outputs[1:].take(strides.start, axis=1)
        scores = (outputs[0].take(strides.end) + (weights * columns).sum(axis=0)).astype(float)
        cases = [(scores, np.ones(len(scores), bool))]
        if role == GUARD:
            cases.append((scores + weights[-1] * (strides.length > 0), strides.length <= setting.points // 2))
            cases.append((scores, strides.length == 0))

        def shares(amounts: Floats | Flags) -> Floats:
            return np.asarray(amounts / np.bincount(strides.source, amounts)[strides.source])

        return np.array(
            [(1 - WHIM) * shares(np.exp(one.clip(-99, 99)) * may) + WHIM * shares(may) for one, may in cases]
        )

    def save(self, path: Path) -> None:
        np.savez(path, *self.network.layers, self.teamwork)

    @classmethod
    def load(cls, path: Path) -> "Habits":
        *layers, teamwork = Network.load(path).layers
        return cls(Network(layers), teamwork.astype(float))


def spending_of(spent: Ints, points: int) -> Ints:
    return np.asarray((spent > 0) * 1 + (spent > points // 2))


@cache
def learnt() -> Habits:
    return Habits.load(WEIGHTS)
