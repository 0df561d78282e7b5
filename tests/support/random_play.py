"""A simulated player that wanders, raids and chases, so that random matches meet every rule."""

from random import Random

from games.engine import (
    SIDES,
    BuyBonus,
    Dice,
    EndTurn,
    Move,
    Retreat,
    Rules,
    apply,
    generate_field,
    other,
    start,
    view_for,
)
from games.engine.hexes import distance
from games.engine.legality import bonus_refusal, hex_refusal, retreat_options
from games.engine.reach import path_to, reach

LIVELY_RULES = Rules(costs=dict.fromkeys(Rules().costs, 1), head_start=2, turn_limit=40)


def random_action(view, random, find_path=None):
    if view.retreat:
        return Retreat(random.choice(retreat_options(view)))
    affordable = [bonus for bonus in view.rules.costs if not bonus_refusal(view, bonus)]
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


def lively_match(seed):
    """The state and each side's events so far, from the start to the end of a short match with cheap bonuses."""
    chance, dice = Random(seed), Dice(seed.to_bytes(32), "aa", "bb")
    change, events = start(generate_field("small", seed), LIVELY_RULES, dice.throw), {side: [] for side in SIDES}
    while True:
        state, events = change.state, {side: events[side] + change.events[side] for side in SIDES}
        yield state, events
        if state.outcome:
            return
        change = apply(state, state.to_move, hasty_action(view_for(state, state.to_move), chance), dice.throw)
