"""A simulated player that wanders, raids and chases, so that random matches meet every rule."""

from games.engine import BONUSES, BuyBonus, EndTurn, Move, Retreat, other
from games.engine.hexes import distance
from games.engine.legality import bonus_refusal, retreat_options
from games.engine.reach import path_to, reach


def random_action(view, random):
    if view.retreat:
        return Retreat(random.choice(retreat_options(view)))
    affordable = [bonus for bonus in BONUSES if not bonus_refusal(view, bonus)]
    if affordable and random.random() < (0.9 if affordable[-1] in ("second_wind", "rescue") else 0.1):
        return BuyBonus(affordable[-1] if random.random() < 0.5 else random.choice(affordable))
    child = random.choice([child for child in view.team if child.points_left] or view.team)
    ways = reach(view, child.id)
    if not ways or random.random() < 0.1:
        return EndTurn()
    goals = [enemy.at for enemy in view.enemies if enemy.state == "free"]
    goals += [enemy.at for enemy in view.enemies if enemy.carrying] * 5
    goals += [view.field.homes[view.you if child.carrying else other(view.you)]] * 3
    goal = random.choice(goals)
    end = min(ways, key=lambda at: distance(at, goal)) if random.random() < 0.7 else random.choice(list(ways))
    return Move(child.id, path_to(ways, end), random.choice([None, True, False]))
