"""A field as numbered cells, with the walking distances that every player needs."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache

from games.engine import SIDES, Field, Side, other
from games.engine.field import BUSH
from games.engine.hexes import neighbours, within
from games.engine.rules import ZONE_RADIUS

# Further than any walk on any field.
FAR = 250
# The tables go this far. Under rules that allow more, the players plan later turns as if this were the most.
HIGHEST_THROW = 13
# Enough for a class that plays the computer all at once. The tables of a standard field take about 6 MB.
FIELDS_REMEMBERED = 32


class Ground:
    """A cell is the number of a hex on which a child can stand."""

    def __init__(self, field: Field) -> None:
        self.field = field
        costs = {at: cost for at in field.hexes() if (cost := field.entry_cost(at))}
        self.hexes, self.cost = list(costs), list(costs.values())
        self.cell = cell = {at: number for number, at in enumerate(self.hexes)}
        self.bushes = frozenset(cell[at] for at in self.hexes if field.terrain(at) == BUSH)
        self.exits = [[cell[to] for to in neighbours(at) if to in cell] for at in self.hexes]
        self.home = {side: cell[field.homes[side]] for side in SIDES}
        self.zone = {
            side: frozenset(cell[at] for at in within(field.homes[side], ZONE_RADIUS) if at in cell) for side in SIDES
        }
        # What it costs a side to walk from each cell to the enemy flag, and to carry the flag home from each.
        self.to_flag = {side: self.cost_to([self.home[other(side)]], self.zone[side]) for side in SIDES}
        self.to_camp = {side: self.cost_to(self.zone[side]) for side in SIDES}
        self._range: dict[tuple[Side, int], dict[int, int]] = {}

    def flood(
        self, origins: Mapping[int, int], budget: int, barred: Container[int] = (), stops: Container[int] = ()
    ) -> dict[int, int]:
        """The cost of each cell within the budget, starting with these costs. Nobody walks on from a stop."""
        costs, entry, exits = dict(origins), self.cost, self.exits
        waiting = defaultdict(list)
        for cell, cost in origins.items():
            waiting[cost].append(cell)
        for spent in range(budget):
            if not waiting:
                break
            for cell in waiting.pop(spent, ()):
                if cell in stops:
                    continue
                for to in exits[cell]:
                    # A cell costs the same from every side, so the first way to it is the cheapest.
                    if to not in costs and to not in barred and (cost := spent + entry[to]) <= budget:
                        costs[to] = cost
                        waiting[cost].append(to)
        return costs

    def cost_to(self, goals: Iterable[int], barred: Container[int] = ()) -> list[int]:
        """For every cell, the cost of walking from it to the nearest goal."""
        back = self.flood({goal: self.cost[goal] for goal in goals}, FAR, barred)
        return [back[cell] - entry if cell in back else FAR for cell, entry in enumerate(self.cost)]

    def range_of(self, side: Side, cell: int) -> dict[int, int]:
        """What each cell within one throw costs a child of this side, with nobody in his way."""
        if (side, cell) not in self._range:
            self._range[side, cell] = self.flood({cell: 0}, HIGHEST_THROW, self.zone[side])
        return self._range[side, cell]

    def downhill(self, costs: Sequence[int], cell: int) -> list[int]:
        """A cheapest way from the cell to the goal of `costs`, which `cost_to` made. It starts with the cell."""
        way = [cell]
        while 0 < costs[way[-1]] < FAR:
            way.append(min(self.exits[way[-1]], key=lambda to: costs[to] + self.cost[to]))
        return way

    def to_go(self, side: Side, cell: int, carrying: bool) -> int:
        """The points that a child on this cell still needs to win."""
        if carrying:
            return self.to_camp[side][cell]
        return self.to_flag[side][cell] + self.to_camp[side][self.home[other(side)]]


@lru_cache(maxsize=FIELDS_REMEMBERED)
def ground_of(field: Field) -> Ground:
    return Ground(field)
