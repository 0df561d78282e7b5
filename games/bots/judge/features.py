"""Describes positions as rows of numbers, many at a time. A position is the moment before a throw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.ground import HIGHEST_THROW
from games.bots.hard.tables import Flags, Floats, Ints, Routes, Tables
from games.bots.odds import reaches
from games.engine import Side, State, other

Rows = NDArray[np.float32]

NOBODY = -1
LASTING_BONUSES = ("lucky_luke", "rapid_runner", "ninja_master", "eagle_eye")
# By Lucky Luke, Rapid Runner and distance, the chance that a throw covers it.
REACHES = np.array([[reaches(lucky, rapid) for rapid in (False, True)] for lucky in (False, True)])
# Longer walks are all alike.
LONGEST = 100
# The first two columns of a row: how far the thrower is from winning, and how far his enemy is.
RACE = slice(0, 2)


@dataclass(frozen=True, slots=True)
class Camp:
    """One side in several positions on one field. The last axis of each array is the position."""

    routes: Routes
    cells: Ints
    # Whether each child will miss the side's next turn.
    held: Flags
    thief: Ints
    command_points: Ints
    # By `LASTING_BONUSES`.
    bonuses: Flags

    @classmethod
    def of(cls, tables: Tables, states: Sequence[State], side: Side) -> "Camp":
        """Each state is one in which a turn is about to be ended."""
        teams, cell = [state.teams[side] for state in states], tables.ground.cell
        next_turns = np.array([state.turn + 1 + (state.to_move == side) for state in states])
        return cls(
            routes=tables.routes[side],
            cells=np.array([[cell[child.at] if child.at else tables.nowhere for child in team] for team in teams]).T,
            held=next_turns < np.array([[child.recovers_on or 0 for child in team] for team in teams]).T,
            thief=np.array([next((n for n, child in enumerate(team) if child.carrying), NOBODY) for team in teams]),
            command_points=np.array([state.command_points[side] for state in states]),
            bonuses=np.array([[s.bonuses[side].get(bonus, 0) > s.turn for bonus in LASTING_BONUSES] for s in states]).T,
        )

    @property
    def runner(self) -> Ints:
        """The thief, or else whoever is nearest to the flag."""
        return np.where(self.thief == NOBODY, self.routes.to_flag[self.cells].argmin(axis=0), self.thief)

    def node(self, size: int) -> Ints:
        return np.asarray(_pick(self.cells, self.runner) + size * (self.thief != NOBODY))

    def chance_to_cover(self, distance: Ints) -> Floats:
        lucky, rapid = self.bonuses[:2].astype(np.intp)
        return np.asarray(REACHES[lucky, rapid, np.minimum(distance, HIGHEST_THROW + 1)])


def rows_of_states(tables: Tables, states: Sequence[State]) -> Rows:
    """A row for each state, from the side of whoever throws after its turn has been ended."""
    parts, order = [], []
    for ender in {state.to_move: None for state in states}:
        numbers = [number for number, state in enumerate(states) if state.to_move == ender]
        chosen = [states[number] for number in numbers]
        parts.append(rows_of(tables, Camp.of(tables, chosen, other(ender)), Camp.of(tables, chosen, ender)))
        order += numbers
    return np.concatenate(parts)[np.argsort(order)]


def rows_of(tables: Tables, thrower: Camp, waiter: Camp) -> Rows:
    race = [np.minimum(camp.routes.to_go[camp.node(tables.size)], LONGEST) / 40 for camp in (thrower, waiter)]
    whole_way = np.full(len(thrower.thief), thrower.routes.to_camp[thrower.routes.flag] / 40)
    columns = [*race, whole_way, *_columns(tables, thrower, waiter), *_columns(tables, waiter, thrower)]
    return np.array(columns, np.float32).T


def _columns(tables: Tables, us: Camp, them: Camp) -> Iterator[Floats | Flags]:
    node, their_node = us.node(tables.size), them.node(tables.size)
    to_go, prey = np.minimum(us.routes.to_go[node], LONGEST), their_node % tables.size
    yield from (us.thief != NOBODY, us.chance_to_cover(to_go), np.clip(to_go / 7 - 2, 0, 1), np.sqrt(to_go / 40))
    yield from (np.minimum(us.command_points, 6) / 4, *us.bonuses)

    # Where their runner would be after one usual throw, and after two.
    ahead = [them.routes.runs[0][their_node * (HIGHEST_THROW + 1) + points] % tables.size for points in (7, 13)]
    gaps = us.routes.distance[us.cells, prey].astype(np.intp)
    hunts = us.chance_to_cover(gaps) * ~us.held
    seen = tables.sees[us.cells, prey] & (~tables.bush[prey] | us.bonuses[3])
    yield from (hunts.max(axis=0), (hunts * seen).max(axis=0), hunts.max(axis=0) * (them.thief != NOBODY))

    # The runner comes first, and then the others by how near they are to theirs.
    for child in np.argsort(np.where(np.arange(3)[:, None] == us.runner, -1, gaps), axis=0, kind="stable"):
        cell = _pick(us.cells, child)
        yield from (cell != tables.nowhere, _pick(us.held, child), tables.bush[cell], them.routes.own_zone[cell])
        yield from (_pick(hunts, child), _pick(seen, child), np.minimum(_pick(gaps, child), 40) / 20)
        yield from (np.minimum(way[cell], 60) / 30 for way in (us.routes.to_flag, them.routes.to_flag))
        yield np.clip(them.routes.to_camp[prey] - them.routes.to_camp[cell], -20, 20) / 10
        yield from (np.minimum(us.routes.distance[cell, spot], 20) / 10 for spot in ahead)
        detour = them.routes.to_flag[cell] + them.routes.to_camp[cell] - them.routes.to_camp[them.routes.flag]
        yield np.minimum(detour, 20) / 10


def _pick(by_child: NDArray[Any], child: Ints) -> NDArray[Any]:
    return np.asarray(by_child[child, np.arange(len(child))])
