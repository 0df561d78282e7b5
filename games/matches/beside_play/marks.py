"""What a player marks on the field for himself: pins, and a goal that the board offers him to walk towards."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from games.engine import Change, Hex, Side, other, view_for
from games.engine.goals import FLAG, Goal, goal_refusal, has_arrived
from games.engine.hexes import label
from games.engine.rules import TEAMS
from games.errors import Malformed, Refusal
from games.matches.access import playing_seat, require_aids
from games.models import Seat
from games.wording import gettext_noop, ngettext_lazy

MOST_PINS = 12


def goal_of(seat: Seat) -> Goal | None:
    """One that was kept for a certain turn lapses with it."""
    return (
        Goal.from_json(seat.plan) if seat.plan and seat.plan.get("turn", seat.match.turn) >= seat.match.turn else None
    )


def marks_of(seat: Seat) -> dict[str, Any]:
    """`plan` is the goal as a walk for the player's next turn."""
    if (goal := goal_of(seat)) is None:
        return {"pins": seat.pins, "plan": None}
    match, homes = seat.match, seat.match.field_and_rules[0].homes
    flags_side = seat.colour if match.position.child(goal.child).carrying else other(seat.colour)
    via = [list(at) for at in (*goal.via, homes[flags_side] if goal.to == FLAG else goal.to)]
    return {
        "pins": seat.pins,
        "plan": {"turn": match.turn + (match.to_move != seat.side), "child": goal.child, "via": via},
    }


@transaction.atomic
def set_pin(*, match_id: str, player: User, at: Hex, pinned: bool, side: Side | None = None) -> Seat:
    """Sets or removes one pin. It never replaces the whole list, so two devices cannot undo each other's pins."""
    seat = _seat_for(match_id, player, side, [at])
    seat.pins = [pin for pin in seat.pins if tuple(pin) != at] + [list(at)] * pinned
    if len(seat.pins) > MOST_PINS:
        why = ngettext_lazy(
            "You have %(count)s pin. Take it out to place another.",
            "You have %(count)s pins. Take one out to place another.",
            MOST_PINS,
        )
        raise Refusal("not_possible", why)
    seat.save(update_fields=["pins"])
    return seat


@transaction.atomic
def set_goal(*, match_id: str, player: User, goal: Goal | None, side: Side | None = None) -> Seat:
    """It stays until the child is there. It is only offered, never played unasked."""
    seat = playing_seat(match_id=match_id, player=player, side=side, lock=True)
    if goal and (refusal := goal_refusal(view_for(seat.match.position, seat.colour), goal)):
        raise refusal
    _keep(seat, goal.to_json() if goal else None)
    return seat


@transaction.atomic
def keep_plan(
    *, match_id: str, player: User, turn: int, child: str, via: Sequence[Hex], side: Side | None = None
) -> Seat:
    """Sets a goal for the next turn alone, or drops it if `via` is empty."""
    seat = _seat_for(match_id, player, side, via)
    if child not in TEAMS[seat.colour]:
        raise Malformed(gettext_noop("That child is not on your team."))
    if via and (turn != seat.match.turn + 1 or seat.match.to_move == seat.side):
        raise Refusal("stale", gettext_noop("The match has moved on since you last saw it, so nothing was done."))
    if via:
        _keep(seat, {"turn": turn, **Goal(child, via[-1], tuple(via[:-1])).to_json()})
    elif (plan := marks_of(seat)["plan"]) and plan["turn"] == turn:
        _keep(seat, None)
    return seat


def follow_walk(seat: Seat, change: Change) -> None:
    """After an action of this side: drops the waypoints that were passed, and the goal once the child is there."""
    if (goal := goal_of(seat)) and "turn" not in seat.plan:
        goal = goal.after(change.events[seat.colour])
        _keep(seat, None if has_arrived(view_for(change.state, seat.colour), goal) else goal.to_json())


def keep_first_unreached(seat: Seat, goals: Sequence[Goal]) -> None:
    """When orders stop, the board goes on offering a goal of theirs, unless the player has set another."""
    view = view_for(seat.match.position, seat.colour)
    left = [goal for goal in goals if not (goal_refusal(view, goal) or has_arrived(view, goal))]
    if left and not goal_of(seat):
        _keep(seat, left[0].to_json())


def _keep(seat: Seat, plan: dict[str, Any] | None) -> None:
    if plan != seat.plan:
        seat.plan = plan
        seat.save(update_fields=["plan"])


def _seat_for(match_id: str, player: User, side: Side | None, hexes: Sequence[Hex]) -> Seat:
    seat = playing_seat(match_id=match_id, player=player, side=side, lock=True)
    require_aids(seat.match)
    for at in hexes:
        if seat.match.field_and_rules[0].terrain(at) is None:
            raise Malformed(gettext_noop("%(hex)s is off the field.", hex=label(at)))
    return seat
