"""A field as arrays, worked out once, so that thousands of imagined matches can be played by looking things up."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.bots.ground import FAR, FIELDS_REMEMBERED, HIGHEST_THROW, Ground
from games.engine import SIDES, Side, other

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
# In place of the number of a child.
NOBODY = -1


class Tables:
    """Arrays by cell have one cell more, `nowhere`, for children who are out.

    A node is a cell and whether the child on it carries the flag: `cell + size * carrying`.
    """

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.nowhere = len(ground.hexes)
        self.size = self.nowhere + 1
        self.cost = np.array([*ground.cost, 1])
        self.bush = self.flags(ground.bushes)
        # By direction and cell. A missing neighbour is nowhere.
        self.exits = np.array([exits + [self.nowhere] * (6 - len(exits)) for exits in [*ground.exits, []]]).T.copy()
        self.q, self.r = np.array([*ground.hexes, (-FAR, -FAR)]).T
        self.sees = self._lines_of_sight()
        self.routes = {side: Routes(self, side) for side in SIDES}

    def flags(self, cells: frozenset[int]) -> Flags:
        flags = np.zeros(self.size, bool)
        flags[list(cells)] = True
        return flags

    def watched_from(self, cells: list[int], bush_sight: bool, stealth: int) -> Flags:
        """Where children on these cells would see an enemy. `stealth` is its range, or 0 without it."""
        watched = self.sees[cells]
        if stealth:
            dq, dr = self.q - self.q[cells, None], self.r - self.r[cells, None]
            watched &= abs(dq) + abs(dr) + abs(dq + dr) <= 2 * stealth
        return np.asarray(watched.any(axis=0) & (bush_sight | ~self.bush))

    def sideways(self, side: Side) -> Floats:
        """By cell, how many hexes it lies to one side of the line from this side's home to the other."""
        x, y = self.q + self.r / 2, self.r * 0.866
        home, flag = self.ground.home[side], self.ground.home[other(side)]
        dx, dy = x[flag] - x[home], y[flag] - y[home]
        return np.asarray(((x - x[home]) * dy - (y - y[home]) * dx) / np.hypot(dx, dy))

    def _lines_of_sight(self) -> Flags:
        field, hexes = self.ground.field, self.ground.hexes
        length = field.stride * field.height // 8 + 1
        packed = np.frombuffer(b"".join(field.sight_from(at).to_bytes(length, "little") for at in hexes), np.uint8)
        bits = np.unpackbits(packed.reshape(len(hexes), length), axis=1, bitorder="little")
        # In any other order than C's, `take` would copy the whole table at each call.
        return np.ascontiguousarray(np.pad(bits[:, [field.index(at) for at in hexes]].astype(bool), (0, 1)))


class Routes:
    """One side's walks. They ignore other children."""

    def __init__(self, tables: Tables, side: Side) -> None:
        ground = tables.ground
        self.own_zone = tables.flags(ground.zone[side])
        self.flag = ground.home[other(side)]
        self.posts = [ground.cell[at] for at in ground.field.posts[side]]
        self.to_flag = np.array([*ground.to_flag[side], FAR])
        self.to_camp = np.array([*ground.to_camp[side], FAR])
        # By node.
        self.to_go = np.concatenate([self.to_flag + self.to_camp[self.flag], self.to_camp])
        self.distance = self._distances(tables)
        # By cell, how many cells each number of points reaches, and those cells with the nearest first.
        counts = [(self.distance <= points).sum(axis=1) for points in range(HIGHEST_THROW + 1)]
        self.within = np.maximum(1, np.stack(counts, axis=1))
        self.nearest = np.argsort(self.distance, axis=1, kind="stable")[:, : self.within.max()].astype(np.int16)
        # By style, and then by `node * (HIGHEST_THROW + 1) + points`: the node on which a run ends.
        self.runs = self._runs(tables, side)

    def straight_on(self, nodes: Ints, points: Ints | int) -> Ints:
        """The cells on which runners stand after so many points."""
        return np.asarray(self.runs[0].take(nodes * (HIGHEST_THROW + 1) + points) % len(self.own_zone))

    def _distances(self, tables: Tables) -> NDArray[np.uint8]:
        distance = np.full((tables.size, tables.size), FAR, np.uint8)
        np.fill_diagonal(distance[:-1, :-1], 0)
        entry = tables.cost.astype(np.uint8)[:, None]
        while True:
            through = distance + entry
            through[self.own_zone] = FAR
            shorter = distance.copy()
            for exits in tables.exits:
                np.minimum(shorter, through[exits], out=shorter)
            if np.array_equal(shorter, distance):
                return distance
            distance = shorter

    def _runs(self, tables: Tables, side: Side) -> Ints:
        """The styles: straight on, veering left, veering right, into a bush, into the enemy's zone, and not at all."""
        size, cells, points = tables.size, np.arange(tables.size), np.arange(HIGHEST_THROW + 1)
        sideways, exposed = tables.sideways(side), ~tables.flags(tables.ground.zone[other(side)])
        leanings = (0.02 * abs(sideways), 0.7 * sideways, -0.7 * sideways, 6.0 * ~tables.bush, 30.0 * exposed)
        runs = np.empty((len(leanings) + 1, 2, size, len(points)), np.intp)
        for carrying, to_go in enumerate((self.to_flag, self.to_camp)):
            for style, leaning in enumerate(leanings):
                order = np.argsort(to_go + leaning, kind="stable")
                best = np.minimum.accumulate(np.argsort(order).astype(np.int16)[self.nearest], axis=1)
                runs[style, carrying] = order[np.take_along_axis(best, self.within - 1, axis=1)] + size * carrying
            runs[-1, carrying] = cells[:, None] + size * carrying
        # A run that gets to the flag goes on with it.
        cell, spent = np.nonzero(self.to_flag[:, None] <= points)
        runs[:, 0, cell, spent] = runs[:, 1, self.flag][:, spent - self.to_flag[cell]]
        return runs.reshape(len(runs), -1)


@lru_cache(maxsize=FIELDS_REMEMBERED)
def tables_of(ground: Ground) -> Tables:
    return Tables(ground)


def number_of(child_id: str) -> int:
    return int(child_id[-1]) - 1
