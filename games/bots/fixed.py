"""Players with one idea each, to measure the levels against. All of them tag a thief whom they can reach."""

from abc import abstractmethod
from collections.abc import Sequence

from games.bots.player import Player
from games.bots.position import Position
from games.bots.shopping import dice_bonus
from games.engine import EndTurn, Event, Move, PlayerAction, View


class Fixed(Player):
    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        position = Position(view)
        if view.retreat:
            return position.forward_retreat()
        move = position.winning_move() or position.tagging_move() or self.move(position)
        return move or dice_bonus(view, reserve=0) or EndTurn()

    @abstractmethod
    def move(self, position: Position) -> Move | None: ...


class Rush(Fixed):
    """All three run for the flag together. Once one has it, he gets every point."""

    def move(self, position: Position) -> Move | None:
        if position.thief:
            return position.advance(position.thief, position.thief.points_left)
        for child in sorted(position.movers, key=position.to_go, reverse=True):
            if position.flag in position.walks(child).costs:
                return position.advance(child, child.points_left)
        for child in sorted(position.movers, key=position.to_go, reverse=True):
            if move := position.advance(child, max(0, position.half_left(child))):
                return move
        return None


class Guard(Fixed):
    """One raids with every point, and two stay by their zone."""

    def move(self, position: Position) -> Move | None:
        raider = position.raider()
        return position.advance(raider, raider.points_left) if raider else None


class Lurk(Fixed):
    """All three wait in the bushes nearest their flag, and go back to them after a tag."""

    def move(self, position: Position) -> Move | None:
        ground = position.ground
        outside = sorted(ground.bushes - ground.zone[position.me])
        hides = sorted(outside, key=ground.to_flag[position.foe].__getitem__)[:8]
        free = [cell for cell in hides if cell not in position.cells.values()]
        for child in position.movers:
            if free and position.cells[child.id] not in hides:
                costs = position.walks(child).costs
                goal = min(costs, key=ground.cost_to(free, ground.zone[position.me]).__getitem__)
                if costs[goal]:
                    return position.move(child, goal)
        return None
