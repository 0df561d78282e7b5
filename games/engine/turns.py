"""The start and end of a turn, and the bonuses that act on them."""

from games.engine import flag_effects
from games.engine.bonuses import THROW_FLAGS
from games.engine.change import Change, ThrowMade
from games.engine.dice import Thrower
from games.engine.rules import SIDES, Side, other


def end_turn(change: Change, throw: Thrower) -> None:
    """Ends the turn, with the bonuses that run out in it. The next turn begins, unless the limit is reached."""
    state = change.state
    side = state.to_move
    change.announce("end_turn", side=side)
    if state.turn >= state.rules.turn_limit:
        change.finish(None, "turn_limit")
        return
    for child in state.teams[side]:
        child.spent, child.done = 0, False
    for key, bonus in state.rules.bonuses.items():
        if state.bonuses[side].get(key) == state.turn:
            del state.bonuses[side][key]
            if bonus.turns:
                change.announce("expired", side=side, bonus=key)
    begin_turn(change, throw)


def begin_turn(change: Change, throw: Thrower) -> None:
    """Frees the caught children who are due, and throws.

    A double earns a command point, and brings back the side's children who are out.
    """
    state = change.state
    state.turn += 1
    side = state.to_move
    _recover(change, side, due_by=state.turn)
    rules, held = state.rules, state.bonuses[side]
    flags = {flag: bool(rules.strength(held, effect)) for flag, effect in THROW_FLAGS.items()}
    state.dice = throw(state.turn, flags["lucky_luke"])
    state.points = sum(state.dice) + rules.strength(held, "extra_point") + rules.steps_of(side)
    if held:
        state.bonuses[side] = {
            key: last for key, last in held.items() if last > state.turn or not rules.bonuses[key].is_used_by_a_throw
        }
    double = state.dice[0] == state.dice[1]
    change.throw = ThrowMade(state.turn, side, state.dice, state.points, flags)
    change.announce("throw", side=side, dice=list(state.dice), points=state.points, double=double, **flags)
    if double:
        state.command_points[side] += 1
        _bring_back(change, side)
    change.look()


def buy(change: Change, side: Side, key: str) -> None:
    """Pays for a bonus and puts it into effect. The purchase must have been checked already."""
    state = change.state
    cost, bonus = state.rules.costs[key], state.rules.bonuses[key]
    state.command_points[side] -= cost
    if bonus.lasts is not None:
        state.bonuses[side][key] = state.turn + bonus.lasts
    change.announce("bonus", side=side, bonus=key, cost=cost, last_turn=state.bonuses[side].get(key))
    # Trackers rely on the flag being passed before anything else changes.
    if "hand_over" in bonus.effects:
        flag_effects.hand_over(change, side, bonus.effects["hand_over"])
    if "recover" in bonus.effects:
        _recover(change, side, due_by=None)
    if "bring_back" in bonus.effects:
        _bring_back(change, side)
    change.look()
    if "reveal_thief" in bonus.effects:
        flag_effects.reveal_thief(change, side)


def _recover(change: Change, side: Side, due_by: int | None) -> None:
    for child in change.state.teams[side]:
        if child.recovers_on is not None and (due_by is None or child.recovers_on <= due_by):
            child.recovers_on = None
            change.announce("recovered", child=child.id)


def _bring_back(change: Change, side: Side) -> None:
    state = change.state
    for child in state.teams[side]:
        if child.at is None:
            # Six posts and five other children: one is always free.
            child.at = next(at for at in state.field.posts[side] if not any(state.child_on(at, s) for s in SIDES))
            change.tell(side, "returned", child=child.id, at=list(child.at))
            change.tell(other(side), "returned", child=child.id, at=None)
