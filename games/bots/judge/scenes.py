"""Many positions on one field as arrays, and what a turn does to them.

These are simplified rules, made for speed: a walk is known only by where it ends. The engine checks every real action.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from games.bots.ground import FAR, HIGHEST_THROW, ground_of
from games.bots.tables import NOBODY, Flags, Ints, Routes, Tables, number_of, tables_of
from games.engine import Bonus, ChildView, Rules, Side, State, View, other
from games.engine.bonuses import LASTING_EFFECTS, Effect
from games.engine.rules import SNATCH_REWARD, TURNS_CAUGHT
from games.engine.state import Child

# The judge's weights depend on this order.
LASTING: tuple[Effect, ...] = ("extra_point", "no_ones", "stealth", "bush_sight")
# A stealth with at least this range hardly hides a thief from a child who has the points left to reach him.
FAINT_STEALTH = 8


def basket_of(rules: Rules, *bonuses: str) -> int:
    """A basket is a set of bonuses, as a number with one bit for each that is on offer."""
    return sum(1 << number for number, bonus in enumerate(rules.costs) if bonus in bonuses)


class Camp:
    """One side in each position. The last axis of every array is the position."""

    def __init__(self, routes: Routes, numbers: Ints, steps: int) -> None:
        self.routes = routes
        # What a handicap adds to each throw.
        self.steps = steps
        self.cells = numbers[:3]
        # By child, the turns until he recovers from a catch.
        self.caught_for = numbers[3:6]
        self.thief, self.command_points = numbers[6], numbers[7]
        # By effect, the turns for which it is still in force, this one included.
        self.effects = dict(zip(LASTING, numbers[8:12], strict=True))
        # The strengths of two of those, which are 0 while they are not in force.
        self.extra_points, self.stealth = numbers[12], numbers[13]
        # By child, where the enemy last knew him to be, and the points thrown since. Only `TracedScenes` have these.
        self.last_known, self.unseen_for = numbers[14:17], numbers[17:20]

    def forget_spent_strengths(self) -> None:
        self.extra_points *= self.effects["extra_point"] > 0
        self.stealth *= self.effects["stealth"] > 0

    @property
    def runner(self) -> Ints:
        """The thief, or else whoever is nearest to the flag."""
        nearest = (self.routes.to_flag.take(self.cells) * 4 + np.arange(3)[:, None]).min(axis=0) & 3
        return np.asarray(np.where(self.thief == NOBODY, nearest, self.thief))

    def node_of(self, child: Ints) -> Ints:
        return np.asarray(pick(self.cells, child) + len(self.routes.to_flag) * (self.thief == child))

    @property
    def to_go(self) -> Ints:
        return np.asarray(self.routes.to_go.take(self.node_of(self.runner)))


@dataclass(frozen=True, slots=True)
class Scenes:
    """Positions in which it is the turn of `mover`. The methods that play change them in place."""

    tables: Tables
    rules: Rules
    mover: Side
    # By side, the mover first, then by the rows of a `Camp`, and then by position.
    numbers: Ints

    @classmethod
    def of_states(cls, states: Sequence[State]) -> Self:
        """The states must be of one match, and have the same side to move."""
        first, tables = states[0], tables_of(ground_of(states[0].field))
        numbers = [
            [_column(tables, state, side, state.teams[side]) for state in states]
            for side in (first.to_move, other(first.to_move))
        ]
        return cls(tables, first.rules, first.to_move, np.array(numbers).transpose(0, 2, 1).copy())

    @classmethod
    def imagined(cls, view: View, enemy_cells: Ints, enemy_runners: Ints) -> Self:
        """The mover's view, once with each of these enemy teams."""
        tables, foe = tables_of(ground_of(view.field)), other(view.you)
        column = np.array([_column(tables, view, view.you, view.team), _column(tables, view, foe, view.enemies)])
        scenes = cls(tables, view.rules, view.you, np.repeat(column[:, :, None], len(enemy_runners), axis=2))
        scenes.them.cells[:] = enemy_cells
        scenes.them.thief[:] = enemy_runners if view.stolen[view.you] else NOBODY
        return scenes

    def __len__(self) -> int:
        return int(self.numbers.shape[2])

    @property
    def us(self) -> Camp:
        return Camp(self.tables.routes[self.mover], self.numbers[0], self.rules.steps_of(self.mover))

    @property
    def them(self) -> Camp:
        return Camp(self.tables.routes[other(self.mover)], self.numbers[1], self.rules.steps_of(other(self.mover)))

    def take(self, positions: Ints) -> Self:
        """Copies of the positions with these numbers."""
        return replace(self, numbers=self.numbers.take(positions, axis=2))

    def copy(self) -> Self:
        return replace(self, numbers=self.numbers.copy())

    def next_turn(self) -> Self:
        """Ends the turn. The enemy has yet to throw."""
        scenes = replace(self, mover=other(self.mover), numbers=self.numbers[::-1].copy())
        for camp in (scenes.us, scenes.them):
            for turns in (camp.caught_for, *camp.effects.values()):
                turns -= turns > 0
            camp.forget_spent_strengths()
        return scenes

    def throw(self, first: Ints, second: Ints) -> Ints:
        """Begins the turn with these dice, and returns its points."""
        us, is_double = self.us, first == second
        points = np.minimum(first + second + us.extra_points + us.steps, HIGHEST_THROW)
        for turns in (us.effects["extra_point"], us.effects["no_ones"]):
            turns *= turns > 1
        us.forget_spent_strengths()
        us.command_points += is_double
        self._bring_back(is_double)
        return np.asarray(points)

    def can_buy(self, baskets: Ints) -> Flags:
        """Whether the mover can pay for each basket, and every bonus in it would do something."""
        allowed, price = np.ones(len(self), bool), np.zeros(len(self), np.intp)
        for number, (key, bonus) in enumerate(self.rules.bonuses.items()):
            if (wanted := baskets >> number & 1).any():
                allowed &= self._would_help(bonus) | (wanted == 0)
                price += self.rules.costs[key] * wanted
        return np.asarray(allowed & (price <= self.us.command_points))

    def _would_help(self, bonus: Bonus) -> Flags:
        us, helps = self.us, np.zeros(len(self), bool)
        for effect, strength in bonus.effects.items():
            if effect == "extra_point":
                helps |= us.extra_points < strength
            elif effect == "stealth":
                helps |= (us.stealth == 0) | (us.stealth > strength)
            elif effect in LASTING_EFFECTS:
                helps |= us.effects[effect] == 0
            elif effect == "recover":
                helps |= us.caught_for.any(axis=0)
            elif effect == "bring_back":
                helps |= (us.cells == self.tables.nowhere).any(axis=0)
            elif effect == "hand_over":
                helps |= self._receiver(strength) != us.thief
        return helps

    def buy(self, baskets: Ints) -> None:
        for number, bonus in enumerate(self.rules.costs):
            if (where := baskets >> number & 1 > 0).any():
                self.buy_bonus(bonus, where)

    def buy_bonus(self, key: str, where: Flags) -> None:
        """The scenes have no fog, so revealing the thief only costs its price here."""
        us, bonus = self.us, self.rules.bonuses[key]
        us.command_points -= self.rules.costs[key] * where
        for effect in bonus.effects.keys() & LASTING_EFFECTS:
            np.maximum(us.effects[effect], (2 * bonus.turns + 1) * where, out=us.effects[effect])
        np.maximum(us.extra_points, bonus.effects.get("extra_point", 0) * where, out=us.extra_points)
        if stealth := bonus.effects.get("stealth"):
            us.stealth[where & ((us.stealth == 0) | (us.stealth > stealth))] = stealth
        if within := bonus.effects.get("hand_over"):
            us.thief[where] = self._receiver(within)[where]
        if "recover" in bonus.effects:
            us.caught_for *= ~where
        if "bring_back" in bonus.effects:
            self._bring_back(where)

    def _receiver(self, within: int) -> Ints:
        """Who would have the flag after it was handed over, which is the thief himself if nobody is near enough."""
        tables, us = self.tables, self.us
        origin = pick(us.cells, us.thief)
        dq, dr = tables.q[us.cells] - tables.q[origin], tables.r[us.cells] - tables.r[origin]
        is_mate = (us.thief != np.arange(3)[:, None]) & (us.caught_for == 0) & (us.cells != tables.nowhere)
        gaps = np.where(is_mate, (abs(dq) + abs(dr) + abs(dq + dr)) // 2, FAR)
        return np.asarray(np.where((us.thief != NOBODY) & (gaps.min(axis=0) <= within), gaps.argmin(axis=0), us.thief))

    def walk(self, child: Ints, goal: Ints, spare: Ints, *, hunch: int = 1) -> None:
        """Takes a child to a node. With the points that he has to `spare` there, he tags a thief whom he finds."""
        tables, us, them, every = self.tables, self.us, self.them, np.arange(len(self))
        size, moves = tables.size, goal != us.node_of(child)
        carrying = goal >= size
        cell = goal - size * carrying
        _snatch(us, child, carrying & (us.thief == NOBODY))

        hideout = pick(them.cells, them.thief)
        onward = us.routes.distance.take(cell * size + hideout)
        uncovered = ~tables.bush.take(hideout) | (us.effects["bush_sight"] > 0)
        if them.stealth.any():
            uncovered &= (them.stealth == 0) | (them.stealth >= FAINT_STEALTH) | (onward <= them.stealth)
        # A child goes up to `hunch` points for a thief whom he does not see, and further only for one whom he sees.
        is_found = (onward <= hunch) | (uncovered & tables.sees.take(cell * size + hideout))
        tags = moves & (them.thief != NOBODY) & (onward <= spare) & is_found
        catches = (them.cells == cell) & (them.caught_for == 0) & moves & ~tags
        them.caught_for[catches] = TURNS_CAUGHT
        beyond = us.routes.straight_on(goal, 1)
        us.cells[child, every] = np.where(tags, hideout, np.where(catches.any(axis=0), beyond, cell))
        if tags.any():
            them.cells[them.thief[tags], every[tags]] = tables.nowhere
            them.thief[tags] = NOBODY
            on_the_home = them.cells == them.routes.flag
            _snatch(them, on_the_home.argmax(axis=0), tags & on_the_home.any(axis=0))

    def _bring_back(self, where: Flags) -> None:
        cells = self.us.cells
        returns = where & (cells == self.tables.nowhere)
        if returns.any():
            for child, post in np.ndindex(3, len(posts := self.us.routes.posts)):
                goes = returns[child] & (cells != posts[post]).all(axis=0)
                cells[child, goes], returns[child, goes] = posts[post], False


def pick(by_child: NDArray[np.integer], child: Ints) -> Ints:
    """For each position, the entry of one child. `NOBODY` gives the last child's."""
    return np.asarray(by_child.take(child * len(child) + np.arange(len(child))))


def _snatch(camp: Camp, child: Ints, where: Flags) -> None:
    camp.thief[where] = child[where]
    camp.command_points += SNATCH_REWARD * where


def _column(tables: Tables, match: State | View, side: Side, known: Sequence[Child | ChildView]) -> list[int]:
    cells, caught_for, thief = [tables.nowhere] * 3, [0] * 3, NOBODY
    for child in known:
        number = number_of(child.id)
        cells[number] = tables.ground.cell[child.at] if child.at else tables.nowhere
        caught_for[number] = child.recovers_on - match.turn if child.recovers_on else 0
        thief = number if child.carrying else thief
    rules, held, turns = match.rules, match.bonuses[side], dict.fromkeys(LASTING, 0)
    for bonus, last_turn in held.items():
        for effect in rules.bonuses[bonus].effects.keys() & LASTING_EFFECTS:
            turns[effect] = max(turns[effect], last_turn - match.turn + 1)
    strengths = rules.strength(held, "extra_point"), rules.strength(held, "stealth")
    return [*cells, *caught_for, thief, match.command_points[side], *turns.values(), *strengths]
