"""Plays the matches that the knowing judge learns from: hundreds at once, with the real rules of sight.

Walks go hex by hex, halt at a sighting and blunder into hidden enemies, and each side chooses from its own maps. Only
two things are simplified: children do not block each other's way, and a catcher always retreats forwards.
"""

from dataclasses import dataclass, replace

import numpy as np

from games.bots.ground import HIGHEST_THROW
from games.bots.judge.features import Rows
from games.bots.judge.knowledge import TracedScenes, ways_back
from games.bots.judge.quick import QuickPlayer, is_worth_a_try
from games.bots.judge.scenes import Scenes, basket_of, pick
from games.bots.judge.search import Effort, Stage, ThriftySearch, baskets_of, haste_after, openers_of
from games.bots.tables import NOBODY, Flags, Floats, Ints
from games.engine import SIDES, other
from games.lab.fog_maps import FogMaps, Grid, SeenTurn, allowances
from games.lab.fog_player import ShrewdPlayer
from games.lab.self_play import FEWEST_LEFT, MOST_TURNS, Experience, Series, openings

GUESSES = 6
EFFORT = Effort(samples=1, short_walks=1, stages=[Stage(plans=6, samples=2), Stage(plans=3, samples=GUESSES)])
BREADTH = 1
RANDOM_PURCHASES = 0.03
# How often a side may think again in one turn.
MOST_PLANS = 4
LAMBDA = 0.8
# A throw is described by its sum, from 2 to 12, and by whether it is a double.
THROW_COLUMNS = 12


class FogTurn:
    """One turn of each match. `scenes` is the truth, and is changed in place."""

    def __init__(self, scenes: TracedScenes, points: Ints, enemies: FogMaps) -> None:
        self.scenes, self.points, self.enemies = scenes, points, enemies
        self.runner = scenes.us.runner
        self.spent, self.spent_in_sight = np.zeros((2, 3, len(scenes)), np.intp)
        self.done, self.won = np.zeros((3, len(scenes)), bool), np.zeros(len(scenes), bool)

    @property
    def left(self) -> Ints:
        us = self.scenes.us
        is_free = ~self.done & (us.caught_for == 0) & (us.cells != self.scenes.tables.nowhere)
        return np.asarray(np.maximum(allowances(self.points, self.spent) - self.spent, 0) * is_free)

    def play(self, player: QuickPlayer, haste: Floats) -> None:
        scenes, thinking = self.scenes, np.arange(len(self.scenes))
        for _ in range(MOST_PLANS):
            self.won |= (scenes.us.thief != NOBODY) & (scenes.us.to_go <= pick(self.left, scenes.us.thief))
            if not len(thinking := thinking[~self.won[thinking]]):
                break
            is_news = self._play_a_plan(player, thinking, haste[thinking])
            thinking = thinking[is_news & self.left[:, thinking].any(axis=0)]
        search = ThriftySearch(player.network, self._guesses(player, np.arange(len(scenes)), 2), haste)
        baskets = baskets_of(scenes.rules)[player.choose(search.gains_of_baskets(search.imagined))]
        scenes.buy(baskets * scenes.can_buy(baskets))
        scenes.us.cells[scenes.us.thief[self.won], self.won] = scenes.them.routes.flag

    def _guesses(self, player: QuickPlayer, matches: Ints, count: int) -> TracedScenes:
        assert player.random
        guesses = self.scenes.take(np.tile(matches, count))
        guesses.them.cells[:] = self.enemies.sample(matches, count, player.random)
        return guesses

    def _play_a_plan(self, player: QuickPlayer, matches: Ints, haste: Floats) -> Flags:
        """Returns where something was learnt, so that the rest of the turn must be planned again."""
        guesses, count, bonuses = self._guesses(player, matches, GUESSES), len(matches), openers_of(self.scenes.rules)
        openers = np.array([0, *(basket_of(guesses.rules, bonus) for bonus in bonuses)])
        first, points = guesses.take(np.arange(count)), self.points[matches]
        opener, position = np.nonzero([np.ones(count, bool), *(is_worth_a_try(first, one, points) for one in bonuses)])
        imagined = guesses.take((count * np.arange(GUESSES)[:, None] + position).ravel())
        imagined.buy(np.tile(openers[opener], GUESSES))
        left = np.maximum(allowances(self.points, self.spent) - self.spent, 0) * ~self.done
        options = player.options(imagined.take(np.arange(len(position))), left[:, matches[position]])
        options = replace(options, half=options.half * ~self.spent[:, matches[position]].any(axis=0))
        plans, merits = ThriftySearch(player.network, imagined, haste[position]).best_plans(options, player.effort)
        table = np.full((len(openers), count), -np.inf)
        table[opener, position] = merits
        bought = openers[player.choose(table)]

        is_news = bought > 0
        if is_news.any():
            buyers = self.scenes.take(matches[is_news])
            buyers.buy(bought[is_news])
            self._show(matches[is_news], buyers, buyers.us.cells)
        # The first `count` plans are those with no purchase.
        every, is_searching = np.arange(count), self.scenes.them.thief[matches] != NOBODY
        for option in plans[:, :count]:
            child, goal = options.child[option], options.goal[option, every]
            goes = (options.cost[option, every] > 0) & ~is_news
            snatches = goes & (goal >= guesses.tables.size) & (self.scenes.us.thief[matches] == NOBODY)
            is_news[snatches] = self.walk(matches[snatches], child[snatches], first.us.routes.flag + 0 * goal[snatches])
            goes &= ~is_news
            is_news[goes] = self.walk(matches[goes], child[goes], goal[goes] % guesses.tables.size)
        return np.asarray(is_news | is_searching & (options.cost[plans[0, :count], every] > 0))

    def walk(self, matches: Ints, child: Ints, goal: Ints) -> Flags:
        """Takes a child of each match towards a cell. Returns where he met an enemy, or halted at the sight of one."""
        if not len(matches):
            return np.zeros(0, bool)
        scenes, every = self.scenes.take(matches), np.arange(len(matches))
        us, them, size = scenes.us, scenes.them, scenes.tables.size
        origin, steps, back = pick(us.cells, child), [goal], ways_back(scenes.tables, us.routes)
        while len(steps) <= HIGHEST_THROW and (steps[-1] != origin).any():
            steps.append(back.take(origin * size + steps[-1]).astype(np.intp))
        way = np.array(steps[::-1])
        in_sight = scenes.is_seen(us, us.cells, them, them.cells) | (them.caught_for > 0)
        meets = ((way[:, None] == them.cells) & (them.caught_for == 0)).any(axis=1) & (way != origin)
        stops = meets | (scenes.sightings(us, way, them, them.cells) & ~in_sight).any(axis=1)
        last = np.where(stops.any(axis=0), stops.argmax(axis=0), len(way) - 1)
        way = way[np.minimum(np.arange(len(way))[:, None], last), every]
        end, has_met = way[-1], meets[last, every]

        snatches = (end == us.routes.flag) & (us.thief == NOBODY) & ~has_met
        scenes.pass_along(child, way, np.zeros(len(matches), bool))
        Scenes.walk(scenes, child, end + size * (snatches | (us.thief == child)), 0 * end, hunch=0)
        scenes.pass_along(child, end[None], has_met | snatches)
        known = pick(us.last_known, child)
        was_spotted = (pick(us.unseen_for, child) == 0) & (way == known).any(axis=0)
        spent = self.spent[child, matches]
        self.spent_in_sight[child[was_spotted], matches[was_spotted]] = (spent + us.routes.distance[origin, known])[
            was_spotted
        ]
        self.spent[child, matches] = spent + us.routes.distance[origin, end]
        self.done[child, matches] |= has_met
        self._show(matches, scenes, np.vstack([us.cells, way]))
        return np.asarray(stops.any(axis=0))

    def _show(self, matches: Ints, scenes: TracedScenes, lookouts: Ints) -> None:
        """Stores these matches' scenes, and shows the mover what can be seen from the lookouts."""
        scenes.look()
        grid, them = self.enemies.grid, scenes.them
        watched = grid.watched(scenes.us, lookouts, them)
        is_seen = watched[np.arange(len(matches)), grid.place[them.cells]] | (them.caught_for > 0)
        self.enemies.learn(matches, them, watched, is_seen)
        self.scenes.numbers[..., matches] = scenes.numbers

    def show_the_enemy(self, ours: FogMaps) -> None:
        """Moves the enemy's maps on, by what he has seen of this turn."""
        us, them, every = self.scenes.us, self.scenes.them, np.arange(len(self.scenes))
        watched = ours.grid.watched(them, them.cells, us)
        in_sight = watched[every, ours.grid.place[us.cells]] | (us.caught_for > 0)
        runner = np.where(us.thief == NOBODY, self.runner, us.thief)
        ours.spread(us, SeenTurn(self.points, runner, them.thief != NOBODY, self.spent_in_sight, in_sight), watched)
        ours.learn(every, us, watched, in_sight)


@dataclass(frozen=True, slots=True)
class Moment:
    """The matches that go on after a turn, and the throw that began that turn in each that was still being played."""

    rows: Rows
    goes_on: Flags
    throws: Rows


def play_in_fog(series: Series) -> Experience:
    random = np.random.default_rng(series.seed)
    scenes = TracedScenes.traced(openings(series, random))
    player, grid = ShrewdPlayer(series.network, EFFORT, BREADTH, random, RANDOM_PURCHASES), Grid(scenes.tables)
    maps = {side: FogMaps(grid, scenes.tables.routes[side], len(scenes)) for side in SIDES}
    for side, camp in zip(SIDES, (scenes.us, scenes.them), strict=True):
        maps[side].learn(np.arange(len(scenes)), camp, np.zeros((len(scenes), grid.length), bool), camp.cells >= 0)
    lull, moments = np.zeros(len(scenes), np.intp), list[Moment]()
    while len(moments) < MOST_TURNS and len(scenes) > FEWEST_LEFT * series.matches:
        is_lucky = scenes.us.effects["no_ones"] > 0
        first, second = random.integers(1 + is_lucky, 7), random.integers(1 + is_lucky, 7)
        turn, thieves = (
            FogTurn(scenes, scenes.throw(first, second), maps[other(scenes.mover)]),
            scenes.numbers[:, 6].copy(),
        )
        turn.play(player, haste_after(lull))
        turn.show_the_enemy(maps[scenes.mover])
        lull = (lull + 1) * (scenes.numbers[:, 6] == thieves).all(axis=0)
        live = np.flatnonzero(~turn.won)
        scenes, lull = scenes.take(live), lull[live]
        moments.append(Moment(series.network.describe(scenes), ~turn.won, _surprises(first, second, is_lucky)))
        for one in maps.values():
            one.keep(live)
        scenes = scenes.next_turn()
    return _lessons(series, moments)


def _columns_of(first: Ints, second: Ints) -> Rows:
    return np.column_stack([np.eye(THROW_COLUMNS - 1)[first + second - 2], first == second]).astype(np.float32)


def _surprises(first: Ints, second: Ints, is_lucky: Flags) -> Rows:
    """Each throw's columns, less their mean over all throws. Any weighted sum of them is nought on average."""
    means = [_columns_of(*np.mgrid[lowest:7, lowest:7].reshape(2, -1)).mean(axis=0) for lowest in (1, 2)]
    return np.asarray(_columns_of(first, second) - np.array(means)[is_lucky * 1])


def _lessons(series: Series, moments: list[Moment]) -> Experience:
    """TD(λ), less the luck of each throw, which the network's spare outputs estimate. Luck is most of the noise."""
    lessons = []
    estimates = scores = series.network.chances(moments[-1].rows)
    for moment, following in zip(moments[-2::-1], moments[:0:-1], strict=True):
        soon, later = np.zeros((2, len(moment.rows)), np.float32)
        soon[following.goes_on], later[following.goes_on] = 1 - estimates, 1 - scores
        estimates, outputs = series.network.chances(moment.rows), series.network.activations(moment.rows)[-1]
        scores = (1 - LAMBDA) * soon + LAMBDA * later - (outputs[:, 1:] * following.throws).sum(axis=1)
        lessons.append(Experience(moment.rows, scores, np.column_stack([following.throws, soon - estimates])))
    return Experience.joined(lessons)
