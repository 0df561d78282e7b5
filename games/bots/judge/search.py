"""Finds the best turn in many positions at once, by asking the judge how each would end."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from games.bots.judge.features import LONGEST
from games.bots.judge.network import Network, trained
from games.bots.judge.scenes import Scenes, basket_of
from games.bots.tables import Flags, Floats, Ints
from games.engine import Rules
from games.engine.bonuses import DICE_EFFECTS, Effect

# The effects that can change the walks of the turn in which they are bought.
OPENING_EFFECTS: tuple[Effect, ...] = ("recover", "bring_back", "hand_over", "bush_sight")
SAMPLES_FOR_A_PURCHASE = 32
# After so many turns in which neither flag changes hands, each further one adds this much haste.
PATIENCE, HASTE_BY_LULL = 10, 0.0004


@dataclass(frozen=True, slots=True)
class Options:
    """Walks to choose from, by option and position. Option 0 is to stay."""

    # By option alone.
    child: Ints
    goal: Ints
    cost: Ints
    # The most that the child may spend by himself, and if a second child is to move as well.
    whole: Ints
    half: Ints

    @property
    def shares(self) -> Flags:
        return (self.cost > 0) & (self.cost <= self.half)

    def walk(self, scenes: Scenes, plans: Ints, positions: Ints) -> None:
        """Plays a plan in each scene. A plan is two options, of which the second is 0 unless the throw is split."""
        for option in plans if plans[1].any() else plans[:1]:
            at = option * self.goal.shape[1] + positions
            child, budget = self.child.take(option), np.where(plans[1], self.half.take(at), self.whole.take(at))
            goal = np.where(option, self.goal.take(at), scenes.us.node_of(child))
            self.walk_one(scenes, option, child, goal, budget - self.cost.take(at))

    def walk_one(self, scenes: Scenes, option: Ints, child: Ints, goal: Ints, spare: Ints) -> None:
        scenes.walk(child, goal, spare)


@dataclass(frozen=True, slots=True)
class Stage:
    # How many of the best plans so far it tries, and against how many imagined enemies.
    plans: int
    samples: int


@dataclass(frozen=True, slots=True)
class Effort:
    # Every option is tried against so many, and so many of each child's short walks are then tried in pairs.
    samples: int
    short_walks: int
    stages: Sequence[Stage]


def openers_of(rules: Rules) -> list[str]:
    """The bonuses that may be bought before the walks, for this turn."""
    return list(dict.fromkeys(bonus for effect in OPENING_EFFECTS for bonus in rules.offers(effect)))


def baskets_of(rules: Rules) -> Ints:
    """What may be bought at the end of a turn, for the next: nothing, one bonus, or one for each effect on the dice."""
    dice = [key for key, bonus in rules.bonuses.items() if bonus.has_any(DICE_EFFECTS)]
    both = [bonus for effect in DICE_EFFECTS if (bonus := rules.cheapest(effect))]
    others = [key for key, bonus in rules.bonuses.items() if bonus.turns or "hand_over" in bonus.effects]
    choices = [[], *([key] for key in dice), both, *([key] for key in others)]
    return np.array(list(dict.fromkeys(basket_of(rules, *choice) for choice in choices)))


def haste_after(lull: Ints | int) -> Floats:
    """The chance that a side gives up for a point of progress. Without it, two careful sides would wait for ever."""
    return np.asarray(0.0001 + HASTE_BY_LULL * np.maximum(0, lull - PATIENCE))


class Search:
    def __init__(self, network: Network, imagined: Scenes, haste: Floats) -> None:
        """`imagined` has all the positions with one guess at the enemies, then all with the next, and so on."""
        self.network, self.imagined, self.haste = network, imagined, haste
        self.positions = np.arange(len(haste))

    def best_plans(self, options: Options, effort: Effort) -> tuple[Ints, Floats]:
        """For each position, the best plan and its merit."""
        singles = np.zeros((2, *options.goal.shape), np.intp)
        singles[0] = np.arange(len(options.child))[:, None]
        merits = self.first_merits(options, singles, effort.samples)
        plans = np.concatenate([_best(singles, merits, effort.stages[0].plans), _pairs(options, merits, effort)], 1)
        for number, stage in enumerate(effort.stages):
            plans = _best(plans, merits, stage.plans) if number else plans
            merits = self.merits(options, plans, stage.samples)
        return _best(plans, merits, 1)[:, 0], merits.max(axis=0)

    def merits(self, options: Options, plans: Ints, samples: int) -> Floats:
        """By plan and position. All plans meet the same enemies, so the luck of the guesses cancels out."""
        scenes = self.after(options, plans, samples)
        shape = (-1, samples, len(self.positions))
        chances, to_go = self.network.judge(scenes).reshape(shape), scenes.us.to_go.reshape(shape)
        return np.asarray(chances.mean(axis=1) - self.haste * np.minimum(to_go, LONGEST).mean(axis=1))

    def first_merits(self, options: Options, singles: Ints, samples: int) -> Floats:
        """What decides which options are looked at again."""
        return self.merits(options, singles, samples)

    def after(self, options: Options, plans: Ints, samples: int) -> Scenes:
        """The scenes that these plans lead to, by plan, sample and position."""
        count = plans.shape[1]
        scenes = self.imagined.take(np.tile(np.arange(samples * len(self.positions)), count))
        each = np.repeat(plans, samples, axis=1).reshape(2, -1)
        options.walk(scenes, each, np.tile(self.positions, count * samples))
        return scenes

    def gains_of_baskets(self, scenes: Scenes) -> Floats:
        """By `baskets_of` and position, what buying it adds to the chance: minus infinity if it cannot be bought."""
        choices = baskets_of(scenes.rules)
        baskets, copies = np.repeat(choices, len(scenes)), np.tile(np.arange(len(scenes)), len(choices))
        allowed = np.flatnonzero(scenes.take(copies).can_buy(baskets))
        bought, chances = scenes.take(copies[allowed]), np.full(len(copies), -np.inf)
        bought.buy(baskets[allowed])
        chances[allowed] = self.network.judge(bought)
        means = chances.reshape(len(choices), -1, len(self.positions)).mean(axis=1)
        return np.asarray(means - means[0])


class ThriftySearch(Search):
    """Tries each different plan once, and gives its copies no merit, so that they crowd nothing out."""

    def merits(self, options: Options, plans: Ints, samples: int) -> Floats:
        count, nodes = len(self.positions), 2 * self.imagined.tables.size
        costs, goals = options.cost[plans, self.positions], options.goal[plans, self.positions]
        first, second = ((3 * np.minimum(costs, 31) + options.child[plans]) * nodes + goals) * (costs > 0)
        keys = (first * 96 * nodes + second) * count + self.positions
        plan, position = np.divmod(np.unique(keys, return_index=True)[1], count)
        scenes = self.imagined.take((count * np.arange(samples)[:, None] + position).ravel())
        options.walk(scenes, np.tile(plans[:, plan, position], samples), np.tile(position, samples))
        worth = self.network.judge(scenes) - np.tile(self.haste[position], samples) * np.minimum(
            scenes.us.to_go, LONGEST
        )
        merits = np.full(plans.shape[1:], -np.inf)
        merits[plan, position] = worth.reshape(samples, -1).mean(axis=0)
        return merits


def best_basket(scenes: Scenes, *, but: Container[str], network: Network | None = None) -> list[str]:
    """What to buy at the end of the turn, in one position against several imagined enemies. `but` are held."""
    scenes = scenes.take(np.arange(min(len(scenes), SAMPLES_FOR_A_PURCHASE)))
    gains = Search(network or trained(), scenes, np.zeros(1)).gains_of_baskets(scenes)
    rules, baskets = scenes.rules, baskets_of(scenes.rules)
    gains[baskets & basket_of(rules, *(bonus for bonus in rules.costs if bonus in but)) > 0] = -np.inf
    return [bonus for bonus in rules.costs if baskets[gains.argmax()] & basket_of(rules, bonus)]


def _best(plans: Ints, merits: Floats, count: int) -> Ints:
    return np.take_along_axis(plans, np.argsort(-merits, axis=0, kind="stable")[None, :count], axis=1)


def _pairs(options: Options, merits: Floats, effort: Effort) -> Ints:
    """Each child's best short walks with each other child's. A pair that cannot be played becomes a stay."""
    short_merits, favourites = np.where(options.shares, merits, -np.inf), []
    for child in np.unique(options.child):
        his = np.flatnonzero(options.child == child)
        favourites.append(his[np.argsort(-short_merits[his], axis=0, kind="stable")[: effort.short_walks]])
    listed = [(one, two) for ones, twos in combinations(favourites, 2) for one in ones for two in twos]
    pairs = np.array(listed, np.intp).reshape(-1, 2, merits.shape[1]).transpose(1, 0, 2)
    positions = np.arange(merits.shape[1])
    goals = options.goal[pairs, positions]
    return np.asarray(pairs * (options.shares[pairs, positions].all(axis=0) & (goals[0] != goals[1])))
