"""Describes positions as rows of numbers, many at a time. In each, the mover is about to end his turn."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.bots.ground import FAR, FIELDS_REMEMBERED
from games.bots.judge.scenes import Camp, Scenes, pick
from games.bots.odds import reaches
from games.bots.tables import NOBODY, Flags, Ints, Routes, Tables
from games.engine.bounds import MOST_EXTRA_POINTS
from games.engine.rules import TURNS_CAUGHT

Rows = NDArray[np.float32]

WIDTH = 147
# The judge treats any longer walk as one of this many points.
LONGEST = 100
# The first two columns of a row: how far the mover is from winning, and how far his enemy is.
RACE = slice(0, 2)

_DISTANCES = np.arange(FAR + 1, dtype=np.float32)
# By dice and distance, the chance that a throw covers it. The dice are lucky or not, with each number of extra points,
# or not his to use.
_COVERS = np.array(
    [reaches(lucky, more) for more in range(MOST_EXTRA_POINTS + 1) for lucky in (False, True)], np.float32
)
COVERS = np.append(_COVERS, 0 * _DISTANCES)
# By distance: one scale that tells near distances apart, and one for far ones.
NEAR, AFAR = np.maximum(1 - _DISTANCES / 20, 0), np.minimum(_DISTANCES, 40) / 20


class Lineup:
    """A camp with its children in order: the runner, and then the others by how near they are to the enemy's."""

    def __init__(self, tables: Tables, camp: Camp, runner: Ints, prey: Ints) -> None:
        self.camp, self.routes, self.node = camp, camp.routes, camp.node_of(runner)
        second, third = np.array([[1, 2, 0], [2, 0, 1]]).take(runner, axis=1)
        gaps = camp.routes.distance.take(camp.cells * tables.size + prey)
        nearer = np.where(pick(gaps, third) < pick(gaps, second), third, second)
        order = np.array([runner, nearer, 3 - runner - nearer]) * len(prey) + np.arange(len(prey))
        self.order = order
        self.cells, self.caught_for = camp.cells.take(order), camp.caught_for.take(order)
        # Only the effects that outlast this turn matter.
        self.has = {effect: turns > 1 for effect, turns in camp.effects.items()}
        self.dice = (2 * (camp.extra_points * self.has["extra_point"] + camp.steps) + self.has["no_ones"]) * (FAR + 1)
        self.seen_from = np.where(self.has["stealth"], camp.stealth, FAR)
        self.dice_by_child = np.where(self.caught_for == TURNS_CAUGHT, len(_COVERS) * (FAR + 1), self.dice)


class Encounter:
    """What one side's children can do to the other's. The arrays are by our child, theirs, and position."""

    def __init__(self, tables: Tables, us: Lineup, them: Lineup) -> None:
        pairs = (us.cells * tables.size)[:, None] + them.cells
        self.gaps = us.routes.distance.take(pairs)
        self.reaches = COVERS.take(us.dice_by_child[:, None] + self.gaps)
        uncovered = ~tables.bush.take(them.cells) | us.has["bush_sight"]
        self.sees = (lines_of_sight(tables).take(pairs) <= them.seen_from) & uncovered


def rows_of(scenes: Scenes) -> Rows:
    return np.vstack(Matchup(scenes).columns(), dtype=np.float32).T


class Matchup:
    """Both sides' lineups, and what each can do to the other."""

    def __init__(self, scenes: Scenes) -> None:
        tables, ours, theirs = scenes.tables, scenes.us, scenes.them
        our_runner, their_runner = ours.runner, theirs.runner
        self.tables = tables
        self.us = Lineup(tables, ours, our_runner, pick(theirs.cells, their_runner))
        self.them = Lineup(tables, theirs, their_runner, self.us.cells[0])
        self.we, self.they = Encounter(tables, self.us, self.them), Encounter(tables, self.them, self.us)

    def columns(self) -> list[Rows | Flags]:
        tables, us, them = self.tables, self.us, self.them
        return [
            *(np.minimum(side.routes.to_go.take(side.node), LONGEST) / 40 for side in (us, them)),
            np.full(len(us.node), us.routes.to_camp[us.routes.flag] / 40),
            *_columns(tables, us, them, self.we, self.they),
            *_columns(tables, them, us, self.they, self.we),
        ]


def _columns(tables: Tables, us: Lineup, them: Lineup, we: Encounter, they: Encounter) -> Iterator[Rows | Flags]:
    """Each item is one column, or one for each of our children."""
    size, camp = tables.size, us.camp
    to_go, is_carrying = np.minimum(us.routes.to_go.take(us.node), LONGEST), camp.thief != NOBODY
    yield from (is_carrying, COVERS.take(us.dice + to_go), NEAR.take(to_go), AFAR.take(to_go))
    yield from (np.minimum(camp.command_points, 10) / 4, camp.command_points > 1, camp.command_points > 3)
    yield from (*us.has.values(), camp.effects["stealth"] > 3)

    is_exposed, danger = they.sees.any(axis=0), they.reaches.max(axis=0)
    yield from (is_exposed, danger, danger * is_exposed, danger[0] * is_carrying)
    yield danger[0] * (is_carrying & is_exposed[0])
    yield from (us.caught_for == TURNS_CAUGHT, us.caught_for > 0)
    yield from _places(tables, us.routes, them.routes).take(us.cells, axis=1)
    yield from (we.reaches[:, 0], AFAR.take(we.gaps[:, 0]), we.reaches[:, 1:].max(axis=1))
    yield NEAR.take(we.gaps[:, 1:].min(axis=1))
    origins = us.cells * size
    yield NEAR.take(us.routes.distance.take(origins[1:] + us.cells[0]))

    # Where their runner would be after one usual throw, and after two.
    for points in (7, 13):
        spot = them.routes.straight_on(them.node, points)
        gaps = us.routes.distance.take(origins + spot)
        yield from (NEAR.take(gaps), COVERS.take(us.dice_by_child + gaps).max(axis=0))
    to_their_camp = them.routes.to_camp.take(us.cells)
    yield np.clip(them.routes.to_camp.take(them.cells[0]) - to_their_camp, -20, 20) / 10


@lru_cache(maxsize=2 * FIELDS_REMEMBERED)
def _places(tables: Tables, ours: Routes, theirs: Routes) -> Rows:
    """What can be said of a child of ours from his cell alone."""
    detour = theirs.to_flag + theirs.to_camp - theirs.to_camp[theirs.flag]
    ways = [np.minimum(way, 60) / 30 for way in (ours.to_flag, theirs.to_flag)]
    is_out = np.arange(tables.size) == tables.nowhere
    return np.array([is_out, tables.bush, theirs.own_zone, *ways, np.minimum(detour, 20) / 10], np.float32)


@lru_cache(maxsize=FIELDS_REMEMBERED)
def lines_of_sight(tables: Tables) -> NDArray[np.uint8]:
    """By two cells, the length of the line of sight between them. It is over `FAR` if there is none."""
    dq, dr = (axis - axis[:, None] for axis in (tables.q.astype(np.int16), tables.r.astype(np.int16)))
    return np.where(tables.sees, (abs(dq) + abs(dr) + abs(dq + dr)) // 2, FAR + 1).astype(np.uint8)
