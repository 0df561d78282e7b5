"""What a player's orders do next. It is worked out from his side's view and events alone, and buys nothing."""

from collections.abc import Sequence
from typing import Literal

from games.engine.actions import EndTurn, Move
from games.engine.change import Event
from games.engine.goals import Goal, has_arrived, stretch, throws_against
from games.engine.legality import can_move
from games.engine.view import View

# When the turn is left to the player. Each also stops where the one before it does.
Caution = Literal["never", "danger", "sighting"]
Reason = Literal[
    "retreat", "caught", "out", "arrived", "no_way", "six_turns", "flag", "catch", "thief", "risk", "sighting"
]
MOST_GOALS, MOST_TURNS = 2, 6
# A walk is risky if an enemy in sight reaches its end with more than this share of his throws. For a thief any is.
RISKY = 1 / 2


def next_action(
    view: View, goals: Sequence[Goal], caution: Caution, *, news: Sequence[Event], turns_played: int
) -> Move | EndTurn | Reason:
    """In the side's own turn: the next action, or why the orders stop. `news` are its events since they were given."""
    if reason := _why_stop(view, goals, caution, news):
        return reason
    if turns_played >= MOST_TURNS:
        return "six_turns"
    moves = []
    for goal in goals:
        child = view.own(goal.child)
        assert child is not None
        share = view.points // len(goals) - child.spent
        if has_arrived(view, goal) or not child.points_left or child.done:
            continue
        walk = stretch(view, goal, share)
        if walk.refusal:
            return "no_way"
        if (
            walk.path
            and caution != "never"
            and throws_against(view, goal.child, walk.path[-1]) > RISKY * (not child.carrying)
        ):
            return "risk"
        moves += [Move(goal.child, walk.path)] if walk.path else []
    if moves:
        return moves[0]
    has_points = any(can_move(view, child) for child in view.team)
    return "arrived" if has_points and any(has_arrived(view, goal) for goal in goals) else EndTurn()


def _why_stop(view: View, goals: Sequence[Goal], caution: Caution, news: Sequence[Event]) -> Reason | None:
    states = {child.state for child in view.team if any(goal.child == child.id for goal in goals)}
    happened, in_sight = {event["type"] for event in news}, [enemy for enemy in view.enemies if enemy.at]
    is_wary, is_fresh = caution != "never", not any(child.spent for child in view.team)
    reasons: dict[Reason, object] = {
        "retreat": view.retreat,
        "out": "out" in states,
        "caught": "caught" in states,
        "flag": is_wary and happened & {"snatch", "flag_home", "handed"},
        "catch": is_wary and "catch" in happened,
        "thief": is_wary and any(enemy.carrying for enemy in in_sight),
        "sighting": caution == "sighting" and (in_sight or "seen" in happened),
        "arrived": is_fresh and any(has_arrived(view, goal) for goal in goals),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
