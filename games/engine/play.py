"""The two ways to get a state: start a match, or apply an action to one."""

from games.engine import legality, turns, walking
from games.engine.actions import Abort, Action, BuyBonus, Draw, EndTurn, Move, Resign, Retreat, Timeout
from games.engine.change import Change
from games.engine.dice import Thrower
from games.engine.field import Field
from games.engine.rules import SIDES, TEAMS, Rules, Side, other
from games.engine.state import Child, State
from games.engine.view import view_for


def start(field: Field, rules: Rules, throw: Thrower) -> Change:
    """Puts each side's children on its first three posts, and throws for red's first turn.

    >>> from games.engine import Rules, generate_field, start
    >>> throw = lambda turn, lucky: (3, 4)
    >>> state = start(generate_field("small", seed=1), Rules(), throw).state
    >>> state.turn, state.to_move, state.points
    (1, 'red', 7)
    """
    teams = {side: [Child(*start) for start in zip(TEAMS[side], field.posts[side], strict=False)] for side in SIDES}
    state = State(field.with_sight(rules.sight), rules, teams, rules.first_command_points(), {"red": {}, "blue": {}})
    return start_from(state, throw)


def start_from(state: State, throw: Thrower) -> Change:
    """Begins the first turn of a position that has been set up."""
    change = Change(state)
    for side in SIDES:
        # Nobody has been told of anyone yet.
        change.in_sight[side].clear()
        children = [{"id": child.id, "at": list(child.at)} for child in state.teams[side] if child.at]
        change.tell(side, "start", turn=1, children=children)
    turns.begin_turn(change, throw)
    return change


def apply(state: State, side: Side, action: Action, throw: Thrower) -> Change:
    """Plays one action of `side`, and returns the next state with the events of each side.

    `state` itself is never changed. `throw` is called if a new turn begins.

    >>> from games.engine import EndTurn, Rules, generate_field, start
    >>> throw = lambda turn, lucky: (3, 4)
    >>> state = start(generate_field("small", seed=1), Rules(), throw).state
    >>> change = apply(state, "red", EndTurn(), throw)
    >>> change.state.to_move, change.events["blue"][0]
    ('blue', {'turn': 1, 'type': 'end_turn', 'side': 'red'})

    An action that the rules forbid raises `Illegal`.

    >>> apply(state, "blue", EndTurn(), throw)
    Traceback (most recent call last):
    games.errors.Illegal: It is not your turn.
    """
    if state.outcome:
        raise legality.match_over()
    if isinstance(action, Move | Retreat | BuyBonus | EndTurn):
        legality.check(view_for(state, side), action)
    return carry_out(state, side, action, throw)


def carry_out(state: State, side: Side, action: Action, throw: Thrower) -> Change:
    """As `apply`, for an action that has been checked against the side's view already."""
    change = Change(state.copy())
    match action:
        case Move():
            walking.walk(change, side, action)
        case Retreat(to):
            walking.retreat(change, side, to)
        case BuyBonus(bonus):
            turns.buy(change, side, bonus)
        case EndTurn():
            turns.end_turn(change, throw)
        case Resign(loser):
            change.finish(other(loser), "resign")
        case Timeout(loser):
            change.finish(other(loser), "timeout")
        case Draw():
            change.finish(None, "draw")
        case Abort():
            change.finish(None, "abort")
    return change
