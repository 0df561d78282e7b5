"""Players that the tests name to the lab."""

from games.bots import Player
from games.bots.hard.player import Hard
from games.bots.hard.search import Round
from games.bots.position import Position
from games.engine import BuyBonus, EndTurn, Retreat
from games.engine.legality import bonus_refusal, retreat_options


class Hasty(Hard):
    rounds = (Round(200, 36, 2),)


class Erratic(Player):
    """Does all that is legal, in no order: it pounces, snatches, wanders, splits throws and buys anything."""

    def choose(self, view, events):
        random, position = self.random(len(events)), Position(view)
        if view.retreat:
            return Retreat(random.choice(retreat_options(view)))
        if (bonus := random.choice(list(view.rules.costs) or [""])) and not bonus_refusal(view, bonus):
            return BuyBonus(bonus)
        if not position.movers:
            return EndTurn()
        for goal in [*position.targets, *([] if position.thief else [position.flag])]:
            if move := position.cheapest_move(goal):
                return move
        if random.random() < 0.6:
            child = min(position.movers, key=position.to_go)
            return position.advance(child, child.points_left) or EndTurn()
        child = random.choice(position.movers)
        goals = [cell for cell, cost in position.walks(child).costs.items() if 0 < cost <= 3]
        return position.move(child, random.choice(goals)) if goals else EndTurn()
