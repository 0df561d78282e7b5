"""Whole turns for hundreds of positions at once, chosen among a few likely walks and some drawn at random."""

from dataclasses import dataclass

import numpy as np

from games.bots.ground import HIGHEST_THROW
from games.bots.judge.network import Network
from games.bots.judge.scenes import Scenes, basket_of
from games.bots.judge.search import Effort, Options, Search, baskets_of, openers_of
from games.bots.tables import NOBODY, Flags, Floats, Ints, Routes


@dataclass(frozen=True, slots=True)
class Walkers:
    """Each child twice, with the whole throw and with half of it. All but `child` are by walker and position."""

    child: Ints
    origin: Ints
    left: Ints
    carrying: Flags


@dataclass(frozen=True, slots=True)
class QuickPlayer:
    network: Network
    effort: Effort
    # How many random walks each child is offered, with the whole throw and with half of it.
    breadth: int
    # Without a generator the walks are evenly spaced, and so they are the same in any batch.
    random: np.random.Generator | None = None
    # How often it buys at random, so that the judge also learns what unwise purchases lead to.
    random_purchases: float = 0

    def play(self, truth: Scenes, guesses: Scenes, points: Ints, haste: Floats) -> Scenes:
        """The positions at the end of the turn. It chooses by `guesses` alone, which are ordered as for a `Search`."""
        count, samples = len(truth), len(guesses) // len(truth)
        # A position is searched once for each opener that makes sense in it.
        bonuses = openers_of(truth.rules)
        openers = np.array([0, *(basket_of(truth.rules, bonus) for bonus in bonuses)])
        tries = [is_worth_a_try(truth, bonus, points) for bonus in bonuses]
        opener, position = np.nonzero([np.ones(count, bool), *tries])
        played = truth.take(position)
        imagined = guesses.take((count * np.arange(samples)[:, None] + position).ravel())
        played.buy(openers[opener])
        imagined.buy(np.tile(openers[opener], samples))
        options = self.options(imagined.take(np.arange(len(position))), points[position])
        search = Search(self.network, imagined, haste[position])
        plans, merits = search.best_plans(options, self.effort)
        options.walk(played, plans, search.positions)
        table = np.full((len(openers), count), -np.inf)
        table[opener, position] = merits
        chosen = np.flatnonzero(self.choose(table)[position] == opener)
        chosen = chosen[np.argsort(position[chosen])]

        gains = search.gains_of_baskets(search.after(options, plans[:, None], min(samples, 2)))
        played, baskets = played.take(chosen), baskets_of(truth.rules)[self.choose(gains[:, chosen])]
        played.buy(baskets * played.can_buy(baskets))
        wins = (truth.us.thief != NOBODY) & (truth.us.to_go <= points)
        played.us.cells[truth.us.thief[wins], wins] = played.them.routes.flag
        return played

    def choose(self, merits: Floats) -> Ints:
        if self.random is None:
            return np.asarray(merits.argmax(axis=0))
        is_random = self.random.random(merits.shape[1]) < self.random_purchases
        return np.asarray((merits + 9 * is_random * self.random.random(merits.shape)).argmax(axis=0))

    def options(self, scenes: Scenes, points: Ints) -> Options:
        """`points` is by position, or by child and position."""
        us, size, count = scenes.us, scenes.tables.size, len(scenes)
        routes, child = us.routes, np.repeat(np.arange(3), 2)
        is_free = (us.caught_for == 0) & (us.cells != scenes.tables.nowhere)
        whole = (points * is_free)[child]
        budget = whole // np.tile([[1], [2]], (3, 1))
        cell, carrying = us.cells[child], us.thief == child[:, None]

        # A child who can snatch the flag does, and his walk is drawn from there.
        snatches = (us.thief == NOBODY) & (routes.to_flag[cell] <= budget)
        spent = routes.to_flag[cell] * snatches
        origin, left, carrying = np.where(snatches, routes.flag, cell), budget - spent, carrying | snatches
        goals = self.likely_goals(scenes, Walkers(child, origin, left, carrying))
        enemies = np.broadcast_to(scenes.them.cells[:, None], (3, *cell.shape))
        prey = np.take_along_axis(enemies, routes.distance[origin, enemies].argsort(axis=0)[:1], axis=0)
        hideout = np.where(scenes.them.thief == NOBODY, prey, scenes.them.cells[scenes.them.thief, np.arange(count)])
        spare, goals = goals[-self.breadth], np.concatenate([goals, prey, hideout])
        goals = np.where(routes.distance[origin, goals] <= left, goals, spare)
        goals = np.where((goals[:, :, None] == us.cells).any(axis=2), origin, goals)

        def listed(values: Ints) -> Ints:
            each = np.broadcast_to(values, goals.shape).reshape(-1, count)
            return np.concatenate([np.zeros((1, count), np.intp), each])

        cost = np.where(whole, spent + routes.distance[origin, goals], 0)
        children = listed(child[:, None])[:, 0]
        return Options(children, listed(goals + size * carrying), listed(cost), listed(whole), listed(whole // 2))

    def likely_goals(self, scenes: Scenes, walkers: Walkers) -> Ints:
        """By goal, walker and position: each style of run, and last `breadth` cells at random, with bushes favoured."""
        routes, size = scenes.us.routes, scenes.tables.size
        runs = routes.runs[:-1].take((walkers.origin + size * walkers.carrying) * (HIGHEST_THROW + 1) + walkers.left, 1)
        first, second = self.draw(routes, walkers, 2 * self.breadth).reshape(2, -1, *walkers.origin.shape)
        return np.concatenate([runs % size, np.where(scenes.tables.bush[second], second, first)])

    def draw(self, routes: Routes, walkers: Walkers, count: int) -> Ints:
        """So many cells within each walker's reach."""
        spaced = np.linspace(0.02, 0.99, count)[:, None, None]
        shares = self.random.random((count, *walkers.origin.shape)) if self.random else spaced
        draws = shares**0.7 * routes.within[walkers.origin, walkers.left]
        return np.asarray(routes.nearest[walkers.origin, draws.astype(np.intp)])


def is_worth_a_try(scenes: Scenes, bonus: str, points: Ints) -> Flags:
    us, them = scenes.us, scenes.them
    allowed = scenes.can_buy(np.full(len(scenes), basket_of(scenes.rules, bonus)))
    if scenes.rules.bonuses[bonus].effects.keys() == {"bush_sight"}:
        hideout = them.cells[them.thief, np.arange(len(scenes))]
        is_near = us.routes.distance[us.cells, hideout].min(axis=0) <= points + 2
        allowed &= (them.thief != NOBODY) & scenes.tables.bush[hideout] & is_near
    return allowed
