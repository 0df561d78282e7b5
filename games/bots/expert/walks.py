"""The legal walks of one position, listed for the search."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from games.bots.ground import HIGHEST_THROW
from games.bots.judge.search import Options
from games.bots.position import Position
from games.bots.tables import Ints, number_of, tables_of
from games.engine import ChildView, Move


@dataclass(frozen=True, slots=True)
class Walk:
    child: ChildView
    cell: int
    cost: int
    # He goes by way of the flag, and snatches it.
    snatches: bool = False


class WalkList:
    def __init__(
        self, position: Position, breadth: int, random: np.random.Generator, also: Collection[int] = ()
    ) -> None:
        """Of the open cells that a child other than the raider can reach, about `breadth` are listed, and `also`."""
        self.position, self.breadth, self.random, self.also = position, breadth, random, also
        self.tables = tables_of(position.ground)
        self.walks = [walk for child in position.movers for walk in self._walks_of(child)]

    def options(self) -> Options:
        position, size = self.position, self.tables.size
        # Once a child has moved, the search need only finish the turn with him or with one other.
        can_split = not any(child.spent for child in position.view.team)
        rows = [
            (
                number_of(walk.child.id),
                walk.cell + size * (walk.snatches or walk.child.carrying),
                walk.cost,
                walk.child.points_left,
                position.view.points // 2 * can_split,
            )
            for walk in self.walks
        ]
        child, *others = np.array([(0,) * 5, *rows]).T
        return Options(child, *(column[:, None].copy() for column in others))

    def of_plan(self, plan: Ints) -> list[Walk]:
        """The plan's walks in order: a catch or a tag first, and the raider last, so that the other scouts for him."""
        position, walks = self.position, [self.walks[option - 1] for option in plan.ravel() if option]
        return sorted(walks, key=lambda walk: (walk.cell not in position.targets, walk.child is position.raider()))

    def move(self, walk: Walk) -> Move:
        position, walks = self.position, self.position.walks(walk.child)
        if not walk.snatches:
            return position.move(walk.child, walk.cell)
        onward = position.walks_from(walk.child, position.flag, walk.cost - walks.costs[position.flag], carrying=False)
        path = walks.path(position.flag) + onward.path(walk.cell)
        return Move(walk.child.id, tuple(position.ground.hexes[cell] for cell in path))

    def _walks_of(self, child: ChildView) -> Iterator[Walk]:
        position, costs = self.position, self.position.walks(child).costs
        thief = next((cell for cell, enemy in position.targets.items() if enemy.carrying and cell in costs), None)
        if thief is not None:
            yield Walk(child, thief, costs[thief])
        elif not position.thief and (first := costs.get(position.flag)):
            onward = position.walks_from(child, position.flag, child.points_left - first, carrying=False)
            yield from (Walk(child, cell, first + cost, snatches=True) for cell, cost in onward.costs.items())
            yield from (Walk(child, cell, costs[cell]) for cell in position.targets if cell in costs)
        else:
            cells = list(costs)[1:]
            yield from (Walk(child, cell, costs[cell]) for cell in self._thinned(child, cells))

    def _thinned(self, child: ChildView, cells: list[int]) -> list[int]:
        position = self.position
        if child is position.raider() or len(cells) <= self.breadth:
            return cells
        first = position.cells[child.id] * (HIGHEST_THROW + 1)
        budgets = [first + min(child.points_left, HIGHEST_THROW), first + max(0, position.half_left(child))]
        runs = self.tables.routes[position.me].runs[:, budgets] % self.tables.size
        # The cells come nearest first, and there are few near ones, so each of those is likelier to be kept.
        drawn = (self.random.random(self.breadth) ** 1.5 * len(cells)).astype(int)
        kept = {*runs.ravel().tolist(), *position.targets, *self.also, *(cells[number] for number in drawn)}
        return [cell for cell in cells if cell in kept or cell in position.ground.bushes]
