"""Finds the best plan by trying each against imagined enemies and dice, and giving the better ones more tries."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.belief import Belief
from games.bots.ground import FAR, HIGHEST_THROW
from games.bots.hard.futures import CHILDREN, Futures, Team
from games.bots.hard.plans import Leg, Plan
from games.bots.position import Position
from games.bots.tables import NOBODY, Flags, Floats, Ints, number_of
from games.engine import ChildView, Side
from games.engine.bonuses import DICE_EFFECTS
from games.engine.rules import SNATCH_REWARD, TURNS_CAUGHT

# Plans this close to the best, in chance of winning, are picked now and then, so that its play cannot be learnt.
NEARLY_BEST = 0.004


@dataclass(frozen=True, slots=True)
class Round:
    # How many plans it takes from the round before, the best first.
    plans: int
    # A multiple of 36, so that each plan meets every throw equally often in every turn.
    samples: int
    turns: int


class Search:
    def __init__(self, position: Position, belief: Belief, haste: float, random: np.random.Generator) -> None:
        """`haste` is the chance of winning that it gives up for a point of progress."""
        self.position, self.belief, self.haste, self.random = position, belief, haste, random
        self.tables, self.view = belief.tables, position.view
        self.routes = self.tables.routes[position.me]
        # The points of movement that a command point buys.
        self.exchange = 1 / max(1, min(map(self.view.rules.cost_of, DICE_EFFECTS)))
        self._finds: dict[Leg, Flags] = {}

    def best(self, plans: Sequence[Plan], rounds: Sequence[Round]) -> Plan:
        for stage in rounds:
            plans = plans[: stage.plans]
            if len(plans) == 1:
                break
            merits = self.merits(plans, stage) + self.random.uniform(0, NEARLY_BEST, len(plans))
            plans = [plans[number] for number in np.argsort(-merits, kind="stable")]
        return plans[0]

    def merits(self, plans: Sequence[Plan], stage: Round) -> Floats:
        """Each plan's chance of winning, less its delay. All meet the same enemies and dice, so luck cancels out."""
        view, count = self.view, len(plans)
        cells, runners = self.belief.sample(stage.samples, self.random)
        thief = runners if view.stolen[view.you] else np.full(stage.samples, NOBODY)
        them = self._team(self.position.foe, view.enemies, np.tile(cells, count), np.tile(thief, count))
        mine = [self.position.cells.get(child.id, self.tables.nowhere) for child in view.team]
        carrier = np.full(len(them.thief), number_of(self.position.thief.id) if self.position.thief else NOBODY)
        us = self._team(view.you, view.team, np.repeat(np.array(mine)[:, None], len(carrier), axis=1), carrier)
        for order in range(2):
            self._walk(us, them, [plan[order] if order < len(plan) else None for plan in plans], stage.samples)
        futures = Futures(self.tables, them, us, view.turn + 1, self.exchange)
        delay = futures.to_go(us) * self.haste
        for turn in range(stage.turns):
            side = view.you if turn % 2 else self.position.foe
            no_ones, more = view.next_throw(side) if turn < 2 else (False, view.rules.steps_of(side))
            faces = 5 if no_ones else 6
            throw = np.tile(self.random.permutation(stage.samples), count)
            first, second = 6 - throw % faces, 6 - throw // faces % faces
            extra = more + (futures.spend_savings() if turn else 0)
            luck = np.tile((self.random.permutation(stage.samples) + 0.5) / stage.samples, count)
            futures.play_turn(np.minimum(first + second + extra, HIGHEST_THROW), first == second, luck)
        return np.asarray((futures.chances(us) - delay).reshape(count, stage.samples).mean(axis=1))

    def _team(self, side: Side, known: Sequence[ChildView], cells: Ints, thief: Ints) -> Team:
        free_from = np.zeros_like(cells)
        for child in known:
            free_from[number_of(child.id)] = child.recovers_on or 0
        savings = np.full(len(thief), self.view.command_points[side] * self.exchange)
        return Team(self.tables.routes[side], cells, free_from, thief, savings, np.zeros(len(thief), bool))

    def _walk(self, us: Team, them: Team, legs: Sequence[Leg | None], samples: int) -> None:
        """Carries out one leg of every plan. It ends early on meeting an enemy, or in a tag on sighting the thief."""
        tables, turn = self.tables, self.view.turn
        steps = np.full((len(legs), tables.size), FAR)
        finds = np.zeros(steps.shape, bool)
        walkers, goals = np.full(len(legs), NOBODY), np.zeros(len(legs), np.intp)
        for number, leg in enumerate(legs):
            if leg:
                steps[number, leg.path[::-1]] = range(len(leg.path), 0, -1)
                walkers[number], goals[number] = number_of(leg.child), leg.path[-1]
                finds[number] = self._thief_found_on(leg)
        at = np.flatnonzero(np.repeat(walkers, samples) != NOBODY)
        plan, enemies, every = at // samples, them.cells[:, at], np.arange(len(at))
        is_thief = them.thief[at] == CHILDREN
        meetings = np.where(them.free_from[:, at] > turn, FAR, steps[plan, enemies])
        meetings[is_thief & finds[plan, enemies]] = 0
        met, step = meetings.argmin(axis=0), meetings.min(axis=0)
        tags = (step < FAR) & is_thief[met, every]
        catches = (step < FAR) & ~tags
        snatches = (us.thief[at] == NOBODY) & (steps[plan, self.routes.flag] < step)
        us.thief[at[snatches]] = walkers[plan[snatches]]
        us.savings[at[snatches]] += SNATCH_REWARD * self.exchange
        cell = enemies[met, every]
        node = cell + tables.size * (us.thief[at] == walkers[plan])
        beyond = self.routes.straight_on(node, 1)
        us.cells[walkers[plan], at] = np.where(tags, cell, np.where(catches, beyond, goals[plan]))
        them.free_from[met[catches], at[catches]] = turn + TURNS_CAUGHT
        them.cells[met[tags], at[tags]] = tables.nowhere
        them.thief[at[tags]] = NOBODY

    def _thief_found_on(self, leg: Leg) -> Flags:
        """Where the walker would spot a thief on his way, and have enough left to get to him."""
        if leg not in self._finds:
            tables, view, path = self.tables, self.view, list(leg.path)
            finds = np.zeros(tables.size, bool)
            if view.stolen[view.you] and not any(enemy.carrying for enemy in view.enemies):
                left = leg.budget - np.cumsum(tables.cost[path])
                finds = (tables.sees[path] & (self.routes.distance[path] <= left[:, None])).any(axis=0)
                finds &= ~tables.bush | view.has(view.you, "bush_sight")
            self._finds[leg] = finds
        return self._finds[leg]
