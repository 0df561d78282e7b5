"""What a side may do. Every check reads a view, so no refusal can depend on a secret."""

from games.engine.actions import BuyBonus, EndTurn, Move, Retreat
from games.engine.errors import Illegal, Malformed
from games.engine.field import TREE
from games.engine.hexes import Hex, distance, label, neighbours
from games.engine.rules import BONUSES
from games.engine.view import ChildView, View


def check(view: View, action: Move | Retreat | BuyBonus | EndTurn) -> None:
    """Raises `Illegal` unless the side may do this now."""
    match action:
        case Move():
            refusal = _move_refusal(view, action)
        case Retreat(to):
            refusal = _retreat_refusal(view, to)
        case BuyBonus(bonus):
            refusal = bonus_refusal(view, bonus)
        case EndTurn():
            refusal = turn_refusal(view)
    if refusal:
        raise refusal


def match_over() -> Illegal:
    return Illegal("match_over", "The match is over.")


def turn_refusal(view: View) -> Illegal | None:
    if view.outcome:
        return match_over()
    if view.to_move != view.you:
        return Illegal("not_your_turn", "It is not your turn.")
    if view.retreat:
        return Illegal("must_retreat", "Your catcher must retreat first.")
    return None


def child_refusal(view: View, child_id: str) -> Illegal | None:
    """Why this child cannot set out, points aside."""
    child = view.own(child_id)
    if child is None:
        why = "That child is not on your team."
    elif child.state == "out":
        why = "That child is out until you throw a double or buy Rescue."
    elif child.state == "caught":
        why = f"That child is caught, and recovers on turn {child.recovers_on}."
    elif child.done:
        why = "A child who has caught or tagged moves no more this turn."
    else:
        return turn_refusal(view)
    return turn_refusal(view) or Illegal("child_unavailable", why)


def hex_refusal(view: View, child: ChildView, at: Hex) -> Illegal | None:
    """Why this child cannot enter this hex, wherever he comes from."""
    terrain = view.field.terrain(at)
    if terrain is None:
        return Illegal("impassable", "That hex is off the field.")
    if terrain == TREE:
        return Illegal("impassable", "A tree is in the way.")
    if not child.carrying and view.field.in_zone(view.you, at):
        return Illegal("own_zone", "Only a child who carries the enemy flag may enter your own zone.")
    for mate in view.team:
        if mate.at == at and mate is not child:
            return Illegal("occupied", "A team-mate is standing there.")
    for enemy in view.enemies:
        if enemy.at == at and enemy.state == "caught":
            return Illegal("occupied", "A caught child is standing there, and cannot be caught again yet.")
    return None


def too_far(view: View, child: ChildView, cost: int) -> Illegal:
    others = [mate for mate in view.team if mate.spent and mate is not child]
    if len(others) == 2:
        return Illegal("too_far", "Two children have moved this turn, and a third never may.")
    if others and others[0].spent > view.points // 2:
        return Illegal("too_far", "Another child has spent more than half the throw, so no second child may move.")
    sharing = ": two children get half the throw each" if others else ""
    return Illegal("too_far", f"That way costs {cost}, and this child has {child.points_left} left{sharing}.")


def _step_refusal(view: View, child: ChildView, origin: Hex, to: Hex) -> Illegal | None:
    if distance(origin, to) != 1:
        return Illegal("not_adjacent", f"{label(to)} is not next to {label(origin)}.")
    refusal = hex_refusal(view, child, to)
    return refusal and Illegal(refusal.code, f"Cannot enter {label(to)}. {refusal.message}")


def _move_refusal(view: View, move: Move) -> Illegal | None:
    if not move.path:
        raise Malformed("A path must hold at least one hex.")
    if refusal := child_refusal(view, move.child):
        return refusal
    child = view.own(move.child)
    assert child is not None and child.at is not None
    origin, cost = child.at, 0
    for at in move.path:
        if refusal := _step_refusal(view, child, origin, at):
            return refusal
        origin, cost = at, cost + (view.field.entry_cost(at) or 0)
    return too_far(view, child, cost) if cost > child.points_left else None


def _catcher(view: View) -> tuple[ChildView, Hex]:
    child = view.own(view.retreat.child) if view.retreat else None
    assert child is not None and child.at is not None
    return child, child.at


def _retreat_refusal(view: View, to: Hex) -> Illegal | None:
    if view.retreat is None:
        return turn_refusal(view) or Illegal("no_retreat", "No retreat is due.")
    # Always open, even on an odd field with a post inside its own zone: play must be able to go on.
    if to == view.retreat.came_from:
        return None
    if refusal := _step_refusal(view, *_catcher(view), to):
        return refusal
    if any(enemy.at == to for enemy in view.enemies):
        return Illegal("occupied", f"Cannot retreat to {label(to)}. An enemy is standing there.")
    return None


def retreat_options(view: View) -> list[Hex]:
    if view.retreat is None:
        return []
    return [to for to in neighbours(_catcher(view)[1]) if not _retreat_refusal(view, to)]


def bonus_refusal(view: View, bonus: str) -> Illegal | None:
    if refusal := turn_refusal(view):
        return refusal
    name, cost, purse = BONUSES[bonus].name, view.rules.costs[bonus], view.command_points[view.you]
    if bonus in view.bonuses[view.you]:
        return Illegal("bonus_active", f"{name} is still in effect.")
    if cost > purse:
        points = "1 command point" if cost == 1 else f"{cost} command points"
        return Illegal("not_enough_command_points", f"{name} costs {points}, and you have {purse}.")
    if bonus == "second_wind" and all(child.state != "caught" for child in view.team):
        return Illegal("no_effect", "None of your children is caught.")
    if bonus == "rescue" and all(child.state != "out" for child in view.team):
        return Illegal("no_effect", "None of your children is out.")
    return None


def can_move(view: View, child: ChildView) -> bool:
    if child.at is None or not child.points_left or view.retreat:
        return False
    return any(
        cost <= child.points_left and not hex_refusal(view, child, to) for to, cost in view.field.exits(child.at)
    )


def is_idle(view: View) -> bool:
    """It is the side's turn, and nothing is left to do but end it."""
    return (
        not turn_refusal(view)
        and not any(can_move(view, child) for child in view.team)
        and all(bonus_refusal(view, bonus) for bonus in BONUSES)
    )
