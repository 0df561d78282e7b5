"""Positions that also hold what each side knows of the other, and the numbers that describe that to a judge."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from games.bots.ground import FAR, FIELDS_REMEMBERED
from games.bots.judge import features, prospects
from games.bots.judge.features import Encounter, Lineup, Matchup, Rows, lines_of_sight
from games.bots.judge.prospects import prospects_of
from games.bots.judge.scenes import Camp, Scenes, pick
from games.bots.tables import NOBODY, Flags, Ints, Routes, Tables

WIDTH = features.WIDTH + 46 + 2 * prospects.WIDTH
# Of a walk that is known only by its end, the cells so many steps before the end are checked for sightings.
WAYPOINTS = (1, 2, 4, 7)
# A child who has been unseen for this many points could be anywhere.
LONG_UNSEEN = 30
# Which item of `_columns` says how unsure the enemy is of each child's place.
DOUBT = 1


class TracedScenes(Scenes):
    """Each child has a trace: where the enemy last knew him to be, and how many points his side has thrown since."""

    __slots__ = ()

    @classmethod
    def traced(cls, scenes: Scenes, traces: Ints | None = None) -> Self:
        """`traces` is by side, the six rows of a trace, and position. Without it, everyone's place is known."""
        if traces is None:
            traces = np.concatenate([scenes.numbers[:, :3], 0 * scenes.numbers[:, :3]], axis=1)
        return cls(scenes.tables, scenes.rules, scenes.mover, np.concatenate([scenes.numbers, traces], axis=1))

    def throw(self, first: Ints, second: Ints) -> Ints:
        self.look()
        points = super().throw(first, second)
        self.us.unseen_for += points
        self.look()
        return points

    def look(self) -> None:
        """Brings up to date the trace of everyone who is in sight."""
        for seers, hiders in ((self.us, self.them), (self.them, self.us)):
            _note(hiders, hiders.cells, self.is_seen(seers, seers.cells, hiders, hiders.cells))
            _note(hiders, hiders.cells, hiders.caught_for > 0)

    def sightings(self, seers: Camp, lookouts: Ints, hiders: Camp, cells: Ints) -> Flags:
        """By lookout, cell and position, whether one of `seers` on the first sees one of `hiders` on the second."""
        lengths = lines_of_sight(self.tables).take((lookouts * self.tables.size)[:, None] + cells)
        uncovered = ~self.tables.bush.take(cells) | (seers.effects["bush_sight"] > 0)
        return np.asarray((lengths <= np.where(hiders.stealth, hiders.stealth, FAR).astype(np.uint8)) & uncovered)

    def is_seen(self, seers: Camp, lookouts: Ints, hiders: Camp, cells: Ints) -> Flags:
        """As `sightings`, from any of the lookouts."""
        return np.asarray(self.sightings(seers, lookouts, hiders, cells).any(axis=0))

    def walk(self, child: Ints, goal: Ints, spare: Ints, *, hunch: int = 1) -> None:
        us, size = self.us, self.tables.size
        snatches = (goal >= size) & (us.thief == NOBODY)
        origin, steps = np.where(snatches, us.routes.flag, pick(us.cells, child)), [goal % size]
        back, row = ways_back(self.tables, us.routes), origin * size
        for _ in range(WAYPOINTS[-1]):
            steps.append(back.take(row + steps[-1]))
        self.pass_along(child, np.array([origin, *(steps[count] for count in WAYPOINTS[::-1])]), snatches)
        super().walk(child, goal, spare, hunch=hunch)

    def pass_along(self, child: Ints, way: Ints, is_announced: Flags) -> None:
        """Notes who sees whom as a child passes these cells. `is_announced` gives the first of them away."""
        us, them = self.us, self.them
        _note(them, them.cells, self.is_seen(us, way, them, them.cells))
        is_spotted = self.is_seen(them, them.cells, us, way)
        is_spotted[0] |= is_announced
        last = (is_spotted * np.arange(len(way))[:, None]).max(axis=0)
        _note(us, pick(way, last), is_spotted.any(axis=0) & (child == np.arange(3)[:, None]))

    def _bring_back(self, where: Flags) -> None:
        us = self.us
        returns = where & (us.cells == self.tables.nowhere)
        super()._bring_back(where)
        _note(us, us.cells, returns)


def _note(camp: Camp, cells: Ints, is_seen: Flags) -> None:
    np.copyto(camp.last_known, cells, where=is_seen)
    camp.unseen_for *= ~is_seen


@lru_cache(maxsize=2 * FIELDS_REMEMBERED)
def ways_back(tables: Tables, routes: Routes) -> NDArray[np.int16]:
    """By origin and cell, the cell before it on a cheapest walk. The origin is before itself."""
    cells = np.arange(tables.size, dtype=np.int16)
    back, least = np.tile(cells, (tables.size, 1)), routes.distance.copy()
    for exits in tables.exits:
        gaps = routes.distance.take(exits, axis=1)
        np.copyto(back, exits.astype(np.int16), where=gaps < least)
        np.minimum(least, gaps, out=least)
    return back


def knowing_rows_of(scenes: Scenes) -> Rows:
    """The first judge's columns, then those of what each side knows, and then each runner's prospects."""
    both = Matchup(scenes)
    tables, us, them = both.tables, both.us, both.them
    ours, theirs = list(_columns(tables, us, both.they)), list(_columns(tables, them, both.we))
    ahead = *prospects_of(tables, us, them, theirs[DOUBT]), *prospects_of(tables, them, us, ours[DOUBT])
    return np.vstack([*both.columns(), *ours, *theirs, *ahead], dtype=np.float32).T


def _columns(tables: Tables, us: Lineup, they: Encounter) -> Iterator[Rows]:
    """How well the enemy knows where our children are. Each item is one column, or one for each child."""
    is_hidden = ~they.sees.any(axis=0) & (us.caught_for == 0) & (us.cells != tables.nowhere)
    known = np.where(is_hidden, us.camp.last_known.take(us.order), us.cells)
    drift = np.minimum(us.routes.distance.take(known * tables.size + us.cells), 20) * is_hidden.astype(np.float32)
    unseen_for = np.minimum(us.camp.unseen_for.take(us.order), LONG_UNSEEN).astype(np.float32) * is_hidden
    doubt, (thicket, outlook) = drift / (drift + 3), cover_of(tables)
    bushes = thicket.take(us.cells)
    yield from (drift / 10, doubt, unseen_for / 15, unseen_for > 0, bushes, outlook.take(us.cells))

    # A runner who has left the straight way, or has hung back, is not where they will look for him.
    progress = us.routes.to_go.take(us.node - us.cells[0] + known[0]) - us.routes.to_go.take(us.node)
    progress = np.minimum(np.maximum(progress, -10), 20).astype(np.float32)
    yield from (np.minimum(drift[0] - progress, 10) / 5, np.minimum(np.maximum(unseen_for[0] - progress, -10), 20) / 10)
    danger = they.reaches[:, 0].max(axis=0) * (us.camp.thief != NOBODY) * is_hidden[0]
    yield from (danger * doubt[0], danger * bushes[0], danger * (unseen_for[0] > 0))


@lru_cache(maxsize=FIELDS_REMEMBERED)
def cover_of(tables: Tables) -> tuple[Rows, Rows]:
    """By cell: for a bush, how many bushes are within two steps, and for any cell, how much is seen from it."""
    dq, dr = tables.q[tables.bush] - tables.q[:, None], tables.r[tables.bush] - tables.r[:, None]
    near = (abs(dq) + abs(dr) + abs(dq + dr) <= 4).sum(axis=1) * tables.bush
    return (np.minimum(near, 8) / 4).astype(np.float32), (tables.sees.sum(axis=1) / 150).astype(np.float32)
