"""The Normal level."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from games.bots import shopping
from games.bots.judgement import Judgement
from games.bots.memory import Memory
from games.bots.player import Player
from games.bots.position import Position
from games.engine import ChildView, EndTurn, Event, Move, PlayerAction, Retreat, View

# A gain smaller than this, in points of movement, is not worth a move.
TRIFLE = 0.05


class Normal(Player):
    """One child raids and the others guard. It looks no further than the enemy's next throw."""

    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        position = Position(view)
        memory = Memory(position, events)
        if view.retreat:
            return best_retreat(Judgement(position, memory))
        return (
            position.winning_move()
            or memory.tagging_move()
            or shopping.before_moving(position, memory)
            or shopping.look_for_thief(position, memory)
            or _search_bush(position, memory)
            or _snatch(position)
            or _best_move(Judgement(position, memory))
            or shopping.after_moving(position, memory)
            or EndTurn()
        )


def _best_move(judgement: Judgement) -> Move | None:
    options = [option for option in _options(judgement) if option[0] > TRIFLE]
    if not options:
        return None
    _, child, goal = max(options, key=lambda option: option[0])
    return judgement.position.move(child, goal)


def best_retreat(judgement: Judgement) -> Retreat:
    position = judgement.position
    catcher, cells = position.retreats()
    home = [cell for cell in cells if catcher.carrying and cell in position.ground.zone[position.me]]
    best = home[0] if home else max(zip(judgement.worth(catcher, cells), cells, strict=True))[1]
    return Retreat(position.ground.hexes[best])


def _snatch(position: Position) -> Move | None:
    return None if position.thief else position.cheapest_move(position.flag)


def _search_bush(position: Position, memory: Memory) -> Move | None:
    """Goes after a thief who seems to be in a bush within reach."""
    thief = memory.thief
    if thief is None or thief.trust == 1 or thief.cell not in position.ground.bushes:
        return None
    return position.cheapest_move(thief.cell)


def _options(judgement: Judgement) -> Iterator[tuple[float, ChildView, int]]:
    """Ways to spend the throw, each as its gain and its first walk."""
    position = judgement.position
    movers = [child for child in position.movers if not judgement.is_settled(child)]
    halves = {}
    for child in movers:
        gains = gains_of(judgement, child)
        goal = max(gains, key=gains.__getitem__)
        if goal != position.cells[child.id]:
            yield gains[goal], child, goal
        costs, half = position.walks(child).costs, position.half_left(child)
        halves[child.id] = {cell: gain for cell, gain in gains.items() if costs[cell] <= half}
    for first, second in permutations(movers, 2):
        mine, theirs = halves[first.id], halves[second.id]
        if not mine or not theirs or any(c.spent for c in position.team if c is not first and c is not second):
            continue
        goal = max(mine, key=mine.__getitem__)
        if mine[goal] > TRIFLE:
            yield mine[goal] + max(theirs.values()), first, goal
    thief = position.thief
    for child in movers:
        # A catch that clears the thief's way.
        for cell in position.targets.keys() & position.walks(child).costs.keys():
            if thief and child is not thief:
                shared = position.walks(child).costs[cell] <= position.half_left(child)
                budget = max(0, position.half_left(thief)) if shared else 0
                ends = [at for at, cost in position.walks(thief).costs.items() if cost <= budget]
                now = judgement.worth(thief, [position.cells[thief.id]])[0]
                yield max(judgement.worth(thief, ends, without=cell)) - now, child, cell


def gains_of(judgement: Judgement, child: ChildView) -> dict[int, float]:
    """What the child gains by walking to each cell in his reach."""
    position = judgement.position
    cells = list(position.walks(child).costs)
    worths = judgement.worth(child, cells)
    # The first cell is the one that he stands on.
    gains = {cell: worth - worths[0] for cell, worth in zip(cells, worths, strict=True)}
    for cell in position.targets.keys() & gains.keys():
        after = max(judgement.worth(child, position.ground.exits[cell], without=cell))
        gains[cell] = after - worths[0] + judgement.catch_gain(cell)
    return gains
