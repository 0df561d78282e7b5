"""A simulated player that wanders, raids and chases, so that random matches meet every rule."""

from games.engine import BONUSES, BuyBonus, EndTurn, Move, Retreat, other
from games.engine.hexes import distance
from games.engine.legality import bonus_refusal, hex_refusal, retreat_options
from games.engine.reach import path_to, reach


def random_action(view, random, find_path=None):
    if view.retreat:
        return Retreat(random.choice(retreat_options(view)))
    affordable = [bonus for bonus in BONUSES if not bonus_refusal(view, bonus)]
    if affordable and random.random() < (0.9 if affordable[-1] in ("second_wind", "rescue") else 0.1):
        return BuyBonus(affordable[-1] if random.random() < 0.5 else random.choice(affordable))
    child = random.choice([child for child in view.team if child.points_left] or view.team)
    path = (find_path or _cheapest_path)(view, child, random)
    return Move(child.id, path, random.choice([None, True, False])) if path else EndTurn()


def hasty_action(view, random):
    """Several times quicker: it feels its way step by step, and so also doubles back."""
    return random_action(view, random, _groping_path)


def _goal_of(view, child, random):
    goals = [enemy.at for enemy in view.enemies if enemy.state == "free"]
    goals += [enemy.at for enemy in view.enemies if enemy.carrying] * 5
    goals += [view.field.homes[view.you if child.carrying else other(view.you)]] * 3
    return random.choice(goals)


def _cheapest_path(view, child, random):
    ways = reach(view, child.id)
    if not ways or random.random() < 0.1:
        return ()
    goal = _goal_of(view, child, random)
    end = min(ways, key=lambda at: distance(at, goal)) if random.random() < 0.7 else random.choice(list(ways))
    return path_to(ways, end)


def _groping_path(view, child, random):
    goal, path, left = _goal_of(view, child, random), [child.at], child.points_left
    left = left if random.random() < 0.6 else left // 2
    while left and path[-1] != goal:
        exits = sorted(view.field.exits(path[-1]), key=lambda way: distance(way[0], goal) + 2.3 * random.random())
        step = next(((at, cost) for at, cost in exits if cost <= left and not hex_refusal(view, child, at)), None)
        if step is None:
            break
        path.append(step[0])
        left -= step[1]
    return tuple(path[1:])
