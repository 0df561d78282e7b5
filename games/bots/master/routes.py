"""Master's walks. Their way matters as well as their end: it keeps out of sight, or passes a thief's hiding places."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.expert.walks import Walk, WalkList
from games.bots.ground import FAR
from games.bots.judge.knowledge import TracedScenes
from games.bots.judge.scenes import Scenes, pick
from games.bots.judge.search import Options
from games.bots.position import Position, Walks
from games.bots.tables import NOBODY, Flags, Floats, Ints
from games.engine import ChildView, Move, View

# A sweep is planned against so many of the thief's imagined places, which are the bits of one number.
HIDEOUTS = 64
# Of each child's sweeps, so many are listed of each kind: any, those that end in a bush, and those of half the throw.
SWEEPS_OF_A_KIND = 4
# What it costs a way to be seen, for each point spent before, and to blunder into a hidden enemy.
SEEN, BLUNDER = 0.05, 2


@dataclass(frozen=True, slots=True)
class Sweep(Walk):
    path: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class SweepingOptions(Options):
    # By option and cell, whether a thief who hides there is found and tagged on the way.
    finds: Flags

    def walk_one(self, scenes: Scenes, option: Ints, child: Ints, goal: Ints, spare: Ints) -> None:
        """It has no hunches: one spare point would seem to try every bush around, and outshine the real sweeps."""
        hideout, size = pick(scenes.them.cells, scenes.them.thief), scenes.tables.size
        is_found = self.finds.take(option * size + hideout) & (scenes.them.thief != NOBODY)
        scenes.walk(child, np.where(is_found, hideout + goal // size * size, goal), spare, hunch=0)


def is_searching(view: View) -> bool:
    return view.stolen[view.you] and not any(enemy.carrying for enemy in view.enemies)


def points_to_tag(scenes: TracedScenes, cells: Ints, hideouts: Ints) -> Ints:
    """By cell and hideout, what a child there must have left to tag the thief. It is `FAR` if he would not see him."""
    first = scenes.take(np.zeros(1, np.intp))
    is_seen = first.sightings(first.us, cells[:, None], first.them, hideouts[:, None])[:, :, 0]
    gaps = first.us.routes.distance[cells][:, hideouts]
    return np.asarray(np.where(is_seen | (gaps == 0), gaps, FAR))


def finds_of(scenes: TracedScenes, path: Sequence[int], points: int) -> Flags:
    """By cell, whether a child who has these points and takes this path would tag a thief who hides there."""
    cells = np.array(path)
    spare = points - np.cumsum(scenes.tables.cost[cells])
    return np.asarray((points_to_tag(scenes, cells, np.arange(scenes.tables.size)) <= spare[:, None]).any(axis=0))


class RouteList(WalkList):
    def __init__(
        self, position: Position, breadth: int, random: np.random.Generator, also: Collection[int], scenes: TracedScenes
    ) -> None:
        super().__init__(position, breadth, random, also)
        self.scenes = scenes
        if is_searching(position.view):
            hideouts = np.sort(pick(scenes.them.cells, scenes.them.thief))
            hideouts = hideouts[np.arange(HIDEOUTS) * len(hideouts) // HIDEOUTS]
            sweeps = [sweep for child in position.movers for sweep in self._sweeps(child, hideouts)]
            taken = {(sweep.child.id, sweep.cell, sweep.cost) for sweep in sweeps}
            self.walks = [*(one for one in self.walks if (one.child.id, one.cell, one.cost) not in taken), *sweeps]

    def options(self) -> SweepingOptions:
        plain, finds = super().options(), np.zeros((1 + len(self.walks), self.tables.size), bool)
        for option, walk in enumerate(self.walks, 1):
            if isinstance(walk, Sweep):
                finds[option] = finds_of(self.scenes, walk.path, walk.child.points_left)
        return SweepingOptions(plain.child, plain.goal, plain.cost, plain.whole, plain.half, finds)

    def move(self, walk: Walk) -> Move:
        position, walks = self.position, self.position.walks(walk.child)
        if isinstance(walk, Sweep):
            path = walk.path
        elif walk.snatches:
            onward = position.walks_from(walk.child, position.flag, walk.cost - walks.costs[position.flag], False)
            path = self._quietest(walks, position.flag) + self._quietest(onward, walk.cell)
        else:
            path = self._quietest(walks, walk.cell)
        return Move(walk.child.id, tuple(position.ground.hexes[cell] for cell in path))

    def _quietest(self, walks: Walks, goal: int) -> tuple[int, ...]:
        """Of the cheapest ways, that on which the child is least likely to be seen late or to meet a hidden guard."""
        ground, costs, befores, waiting = walks.ground, walks.costs, {}, [goal]
        while waiting:
            if (cell := waiting.pop()) not in befores:
                spent = costs[cell] - ground.cost[cell]
                befores[cell] = [at for at in ground.exits[cell] if costs.get(at) == spent and at not in walks.stops]
                waiting += befores[cell]
        cells = sorted(befores, key=costs.__getitem__)
        ways: dict[int, tuple[float, tuple[int, ...]]] = {cells[0]: (0, ())}
        for cell, risk in zip(cells[1:], self._risks(cells, costs)[1:].tolist(), strict=True):
            so_far, way = min(ways[at] for at in befores[cell])
            ways[cell] = so_far + risk, (*way, cell)
        return ways[goal][1]

    def _risks(self, cells: list[int], costs: dict[int, int]) -> Floats:
        scenes, them, column = self.scenes, self.scenes.them, np.array(cells)[:, None]
        seen = scenes.is_seen(them, them.cells, scenes.us, column).mean(axis=1)
        worth = np.where(them.thief == np.arange(3)[:, None], -2 * BLUNDER, BLUNDER)
        met = ((them.cells[:, None] == column) * worth[:, None]).sum(axis=0).mean(axis=1)
        return np.asarray(SEEN * seen * [costs[cell] for cell in cells] + met)

    def _sweeps(self, child: ChildView, hideouts: Ints) -> Iterator[Sweep]:
        """For each cell and cost it keeps the way that finds the thief in most of his imagined places."""
        position, ground, points = self.position, self.position.ground, child.points_left
        barred = {*position.targets, *ground.zone[position.me], *([] if position.thief else [position.flag])}
        cells = [cell for cell in position.walks(child).costs if cell not in barred]
        if set(cells).isdisjoint(hideouts.tolist()):
            return
        is_found = points_to_tag(self.scenes, np.array(cells), hideouts)[:, None] <= np.arange(points + 1)[:, None]
        bits = np.packbits(np.ascontiguousarray(is_found), axis=2).view(np.uint64)[:, :, 0]
        found_from = dict(zip(cells, bits.tolist(), strict=True))
        # By cost and cell: how many places are covered, which, and the path.
        layers: list[dict[int, tuple[int, int, tuple[int, ...]]]] = [{} for _ in range(points + 1)]
        layers[0][position.cells[child.id]] = 0, 0, ()
        for spent, layer in enumerate(layers[:-1]):
            for cell, (_, covered, path) in layer.items():
                for to in ground.exits[cell]:
                    if to in found_from and (cost := spent + ground.cost[to]) <= points:
                        more = covered | found_from[to][points - cost]
                        if (rival := layers[cost].get(to)) is None or more.bit_count() > rival[0]:
                            layers[cost][to] = more.bit_count(), more, (*path, to)
        to_their_camp = ground.to_camp[position.foe]
        ranked = sorted(
            (-count, cost, to_their_camp[cell], cell)
            for cost, layer in enumerate(layers)
            for cell, (count, _, _) in layer.items()
            if count and cell != position.cells[child.id]
        )
        kinds = (
            ranked,
            sorted(ranked, key=lambda row: (row[0], row[2])),
            [row for row in ranked if row[3] in ground.bushes],
            [row for row in ranked if row[1] <= position.half_left(child)],
        )
        for _, cost, _, cell in dict.fromkeys(row for kind in kinds for row in kind[:SWEEPS_OF_A_KIND]):
            yield Sweep(child, cell, cost, path=layers[cost][cell][2])
