"""One side's view in terms of cells: who stands where, and which walks are legal."""

from dataclasses import dataclass

from games.bots.ground import Ground, ground_of
from games.engine import ChildView, Move, Retreat, View, other
from games.engine.hexes import distance
from games.engine.legality import retreat_options


@dataclass(frozen=True, slots=True)
class Walks:
    """The cheapest legal walks from one cell."""

    ground: Ground
    costs: dict[int, int]
    stops: frozenset[int]

    def path(self, goal: int) -> tuple[int, ...]:
        path = []
        while self.costs[goal]:
            path.append(goal)
            before = self.costs[goal] - self.ground.cost[goal]
            goal = next(at for at in self.ground.exits[goal] if self.costs.get(at) == before and at not in self.stops)
        return tuple(reversed(path))


class Position:
    def __init__(self, view: View) -> None:
        self.view = view
        self.ground = ground = ground_of(view.field)
        self.me, self.foe = view.you, other(view.you)
        self.cells = {child.id: ground.cell[child.at] for child in view.team + view.enemies if child.at}
        self.team = [child for child in view.team if child.at]
        self.movers = [child for child in self.team if child.points_left]
        self.thief = next((child for child in self.team if child.carrying), None)
        # The enemies in sight who can be caught or tagged, by cell.
        self.targets = {self.cells[enemy.id]: enemy for enemy in view.enemies if enemy.state == "free"}
        self.flag = ground.home[self.foe]
        self._walks: dict[str, Walks] = {}

    def to_go(self, child: ChildView, cell: int | None = None) -> int:
        return self.ground.to_go(self.me, self.cells[child.id] if cell is None else cell, child.carrying)

    def raider(self) -> ChildView | None:
        """The thief, or else the child who could bring the flag home first."""
        return self.thief or min(self.team, key=lambda child: self.to_go(child) + 7 * is_held(child), default=None)

    def half_left(self, child: ChildView) -> int:
        """What the child can spend and still let a second one move."""
        return min(child.points_left, self.view.points // 2 - child.spent)

    def gap(self, child: ChildView, cell: int) -> int:
        """Measures in a straight line, ignoring the terrain."""
        return distance(self.ground.hexes[self.cells[child.id]], self.ground.hexes[cell])

    def may_reach(self, child: ChildView, cell: int) -> bool:
        """A quick test, which avoids working out all of the child's walks."""
        return self.gap(child, cell) <= child.points_left

    def walks(self, child: ChildView) -> Walks:
        if child.id not in self._walks:
            self._walks[child.id] = self.walks_from(child, self.cells[child.id], child.points_left, child.carrying)
        return self._walks[child.id]

    def walks_from(self, child: ChildView, origin: int, budget: int, carrying: bool) -> Walks:
        zone = self.ground.zone[self.me]
        barred = {cell for who, cell in self.cells.items() if who != child.id and cell not in self.targets}
        stops = frozenset(self.targets)
        if carrying:
            stops |= zone
        else:
            barred |= zone
        return Walks(self.ground, self.ground.flood({origin: 0}, budget, barred, stops), stops)

    def move(self, child: ChildView, goal: int) -> Move:
        return Move(child.id, tuple(self.ground.hexes[cell] for cell in self.walks(child).path(goal)))

    def cheapest_move(self, goal: int) -> Move | None:
        """Sends whoever can get there for the fewest points."""
        able = [child for child in self.movers if self.may_reach(child, goal) and self.walks(child).costs.get(goal)]
        return self.move(min(able, key=lambda child: self.walks(child).costs[goal]), goal) if able else None

    def winning_move(self) -> Move | None:
        if self.thief is None or self.to_go(self.thief) > self.thief.points_left:
            return None
        zone = self.ground.zone[self.me]
        return next((self.move(self.thief, cell) for cell in self.walks(self.thief).costs if cell in zone), None)

    def tagging_move(self) -> Move | None:
        return next((self.cheapest_move(cell) for cell, enemy in self.targets.items() if enemy.carrying), None)

    def retreats(self) -> tuple[ChildView, list[int]]:
        """The catcher, and where he may go."""
        catcher = self.view.own(self.view.retreat.child) if self.view.retreat else None
        assert catcher is not None
        return catcher, [self.ground.cell[at] for at in retreat_options(self.view)]

    def forward_retreat(self) -> Retreat:
        catcher, cells = self.retreats()
        return Retreat(self.ground.hexes[min(cells, key=lambda cell: self.to_go(catcher, cell))])

    def advance(self, child: ChildView, budget: int) -> Move | None:
        """As far towards the flag, or home with it, as the budget allows; None if that is no step at all."""
        costs = self.walks(child).costs
        goal = min((cell for cell in costs if costs[cell] <= budget), key=lambda cell: self.to_go(child, cell))
        return self.move(child, goal) if costs[goal] else None


def is_held(child: ChildView) -> bool:
    return child.state == "caught"
