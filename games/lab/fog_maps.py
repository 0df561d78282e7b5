"""A probability map of each hidden child, for hundreds of matches at once. It is `Belief`, made simple and fast.

The maps lie on a padded grid, on which a cell's neighbours are at fixed offsets.
"""

import numpy as np

from games.bots.ground import FAR, HIGHEST_THROW
from games.bots.judge.features import Rows, lines_of_sight
from games.bots.judge.scenes import Camp
from games.bots.tables import NOBODY, Flags, Ints, Routes, Tables

# By role: a child who is not the runner, the raider, and the thief.
PURPOSES = (1.0, 1.4, 0.9)
LOVE_OF_BUSHES = np.array([9, 2, 3], np.float32)
# For a runner and another child, how likely he is to stay, to spend half the throw, all of it, and any other part.
SPENDING = np.array([[0.8, 0.08, 0.1, 0.004], [0.2, 0.13, 0.55, 0.015]], np.float32)
# How much likelier the others are to move when their flag is stolen, and when their runner is seen to stay.
WHEN_ROBBED, WHEN_RUNNER_RESTS = 2.5, 6
NEGLIGIBLE = 1e-7


class Grid:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.stride = tables, len(tables.ground.field.rows[0]) + 2
        # By cell. `nowhere` is in the padding.
        self.place = np.append((tables.r[:-1] + 1) * self.stride + tables.q[:-1] + 2, 0)
        self.length = int(self.place.max()) + self.stride + 2
        self.cell = np.full(self.length, tables.nowhere)
        self.cell[self.place] = np.arange(tables.size)
        self.bush, self.sight = tables.bush[self.cell], lines_of_sight(tables)[:, self.cell].copy()

    def around(self, maps: Rows) -> Rows:
        """For each place, the sum over its six neighbours."""
        flat, stride, sums = maps.ravel(), self.stride, np.zeros(maps.size, np.float32)
        pairs, inner = flat[:-1] + flat[1:], sums[stride:-stride]
        np.add(pairs[: len(inner)], pairs[2 * stride - 1 :], out=inner)
        inner += flat[stride - 1 : -stride - 1]
        inner += flat[stride + 1 : 1 - stride]
        return sums.reshape(maps.shape)

    def watched(self, seers: Camp, lookouts: Ints, hiders: Camp) -> Flags:
        """By match and place, where one of `hiders` would be noticed from these cells."""
        reach = np.where(hiders.stealth, hiders.stealth, FAR).astype(np.uint8)[:, None]
        watched = self.sight[lookouts].min(axis=0) <= reach
        watched &= ~self.bush | (seers.effects["bush_sight"] > 0)[:, None]
        watched[np.arange(len(watched)), self.place[lookouts]] = True
        return np.asarray(watched)


class FogMaps:
    """Where one side's children may be, as their enemy sees it. The enemy is told which of them is the runner."""

    def __init__(self, grid: Grid, routes: Routes, matches: int) -> None:
        self.grid, self.chances = grid, np.zeros((3, matches, grid.length), np.float32)
        self.allowed = (~routes.own_zone & (routes.to_flag < FAR))[grid.cell]
        to_go = np.array([routes.to_flag, routes.to_flag, routes.to_camp])[:, grid.cell]
        # A step's chance is its cell's liking, over that of all the neighbours. The shift keeps it within a float32.
        liking = np.exp(-np.array(PURPOSES)[:, None] * (np.minimum(to_go, 70) - 35)) / grid.tables.cost[grid.cell] ** 2
        self.liking = (liking * self.allowed).astype(np.float32)
        around = grid.around(self.liking)
        self.shares = np.divide(self.allowed, around, out=np.zeros_like(around), where=around > 0)

    def keep(self, matches: Ints) -> None:
        self.chances = self.chances[:, matches]

    def learn(self, matches: Ints, hiders: Camp, watched: Flags, is_known: Flags) -> None:
        """The children are on no watched place, but for those whose cells are known."""
        chances = self.chances[:, matches]
        chances *= ~watched
        child, match = np.nonzero(is_known | (hiders.cells == self.grid.tables.nowhere))
        chances[child, match] = 0
        chances[child, match, self.grid.place[hiders.cells[child, match]]] = 1
        child, match = np.nonzero(chances.sum(axis=2) < 1e-30)
        chances[child, match] = self.allowed & ~watched[match]
        chances /= chances.sum(axis=2, keepdims=True)
        chances *= chances > NEGLIGIBLE
        self.chances[:, matches] = chances

    def sample(self, matches: Ints, count: int, random: np.random.Generator) -> Ints:
        """Imagined cells by child, and then by sample and match."""
        chances = self.chances[:, matches].ravel()
        places = np.flatnonzero(chances > 0)
        bounds = np.cumsum(chances[places], dtype=np.float64)
        ends = bounds[np.searchsorted(places, self.grid.length * np.arange(1, 3 * len(matches) + 1)) - 1]
        widths = np.diff(ends, prepend=0)
        marks = (
            random.permuted(np.tile(np.arange(count), (len(ends), 1)), axis=1) + random.uniform(0.01, 0.99)
        ) / count
        drawn = places[np.searchsorted(bounds, ends[:, None] - widths[:, None] * marks)] % self.grid.length
        return np.asarray(self.grid.cell[drawn].reshape(3, -1, count).transpose(0, 2, 1).reshape(3, -1))

    def spread(self, movers: Camp, turn: "SeenTurn", watched: Flags) -> None:
        """Moves the maps on by a turn of these children's. `watched` is what their enemy looked at meanwhile."""
        child, match = np.nonzero(movers.unseen_for == 0)
        self.chances[child, match] = 0
        self.chances[child, match, self.grid.place[movers.last_known[child, match]]] = 1

        odds = turn.odds_of_further_steps()
        steps = (np.arange(HIGHEST_THROW + 1) * (odds > 0)).max(axis=2) * ~turn.in_sight
        steps *= movers.cells != self.grid.tables.nowhere
        order = np.argsort(-steps.ravel(), kind="stable")[: np.count_nonzero(steps)]
        child, match = np.divmod(order, steps.shape[1])
        odds, steps = odds[child, match], steps[child, match]
        role = (turn.runner[match] == child) * (1 + (movers.thief[match] != NOBODY))
        before, onward = self.chances[child, match], (self.liking * self.shares)[role] * ~watched[match]
        walking, ends = before * self.shares[role], np.zeros_like(before)
        for step in range(1, steps.max(initial=0) + 1):
            count = np.count_nonzero(steps >= step)
            walking = self.grid.around(walking[:count])
            ends[:count] += odds[:count, step, None] * walking
            walking *= onward[:count]
        # A tenth of the cells are bushes, so this leaves the sum of a map about the same.
        love = LOVE_OF_BUSHES[:, None]
        ends *= (self.liking * np.where(self.grid.bush, love, 1) / (0.9 + love / 10))[role]
        self.chances[child, match] = ends + before * odds[:, :1]


class SeenTurn:
    """What the enemy could tell of how a throw was spent. The arrays are by child and match."""

    def __init__(self, points: Ints, runner: Ints, is_robbed: Flags, spent: Ints, in_sight: Flags) -> None:
        self.points, self.runner, self.is_robbed = points, runner, is_robbed
        # What each had spent when he was last seen, and whether he still is.
        self.spent, self.in_sight = spent, in_sight

    def odds_of_further_steps(self) -> Rows:
        """By child, match and number of points."""
        points, half = self.points[:, None], self.points[:, None] // 2
        is_runner = self.runner == np.arange(3)[:, None]
        total = self.spent[:, :, None] + np.arange(HIGHEST_THROW + 1)
        share = np.select([total == 0, total == points, total == half], [0, 2, 1], 3)
        rests = (is_runner & self.in_sight & (self.spent <= half.T)).any(axis=0)
        keenness = np.where(is_runner, 1, np.where(rests, WHEN_RUNNER_RESTS, np.where(self.is_robbed, WHEN_ROBBED, 1)))
        odds = SPENDING[is_runner[:, :, None] * 1, share] * np.where(total > 0, keenness[:, :, None], 1)
        most = np.maximum(allowances(self.points, self.spent), self.spent)
        return np.asarray(odds * (total <= most[:, :, None]), np.float32)


def allowances(points: Ints, spent: Ints) -> Ints:
    """By child, the most that he may spend in all: one spends up to the whole throw, or two up to half each."""
    others, theirs, half = (spent > 0).sum(axis=0) - (spent > 0), spent.sum(axis=0) - spent, points // 2
    return np.asarray(np.where(others == 0, points, half * ((others == 1) & (theirs <= half))))
