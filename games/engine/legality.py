"""What a side may do. Every check reads a view, so no refusal can depend on a secret."""

from games.engine.actions import BuyBonus, EndTurn, Move, Retreat
from games.engine.bonuses import SHIPPED, Effect
from games.engine.field import TREE
from games.engine.hexes import Hex, distance, label, neighbours
from games.engine.shapes import as_choice
from games.engine.view import ChildView, View
from games.errors import Illegal, Malformed
from games.wording import gettext_noop, ngettext_lazy


def check(view: View, action: Move | Retreat | BuyBonus | EndTurn) -> None:
    """Raises `Illegal` unless the side may do this now."""
    match action:
        case Move():
            refusal = _move_refusal(view, action)
        case Retreat(to):
            refusal = _retreat_refusal(view, to)
        case BuyBonus(bonus):
            if bonus not in SHIPPED:
                as_choice(bonus, "action.bonus", view.rules.costs)
            refusal = bonus_refusal(view, bonus)
        case EndTurn():
            refusal = turn_refusal(view)
    if refusal:
        raise refusal


def match_over() -> Illegal:
    """The refusal of anything that is tried after the end."""
    return Illegal("match_over", gettext_noop("The match is over."))


def turn_refusal(view: View) -> Illegal | None:
    """Why the side cannot move, buy or end its turn now, or None if it can."""
    if view.outcome:
        return match_over()
    if view.to_move != view.you:
        return Illegal("not_your_turn", gettext_noop("It is not your turn."))
    if view.retreat:
        return Illegal("must_retreat", gettext_noop("Your catcher must retreat first."))
    return None


def child_refusal(view: View, child_id: str) -> Illegal | None:
    """Why this child cannot move at all, however many points he has, or None if he can."""
    child = view.own(child_id)
    if child is None:
        why = gettext_noop("That child is not on your team.")
    elif child.state == "out" and "rescue" not in view.rules.costs:
        why = gettext_noop("That child is out, and must come back first.")
    elif child.state == "out":
        why = gettext_noop("That child is out until you throw a double or buy Rescue.")
    elif child.state == "caught":
        why = gettext_noop("That child is caught, and recovers on turn %(turn)s.", turn=child.recovers_on)
    elif child.done:
        why = gettext_noop("A child who has caught or tagged moves no more this turn.")
    else:
        return turn_refusal(view)
    return turn_refusal(view) or Illegal("child_unavailable", why)


def hex_refusal(view: View, child: ChildView, at: Hex) -> Illegal | None:
    """Why this child cannot enter this hex, wherever he comes from."""
    terrain = view.field.terrain(at)
    if terrain is None:
        return Illegal("impassable", gettext_noop("That hex is off the field."))
    if terrain == TREE:
        return Illegal("impassable", gettext_noop("A tree is in the way."))
    if not child.carrying and view.field.in_zone(view.you, at):
        return Illegal("own_zone", gettext_noop("Only a child who carries the enemy flag may enter your own zone."))
    for mate in view.team:
        if mate.at == at and mate is not child:
            return Illegal("occupied", gettext_noop("A team-mate is standing there."))
    for enemy in view.enemies:
        if enemy.at == at and enemy.state == "caught":
            return Illegal(
                "occupied", gettext_noop("A caught child is standing there, and cannot be caught again yet.")
            )
    return None


def open_hexes(view: View, child: ChildView) -> int:
    """The set of all hexes for which `hex_refusal` gives this child no refusal."""
    field, closed = view.field, 0 if child.carrying else view.field.zones[view.you]
    for other in (*view.team, *(enemy for enemy in view.enemies if enemy.state == "caught")):
        if other.at and other is not child:
            closed |= field.bit(other.at)
    return field.walkable & ~closed


def too_far(view: View, child: ChildView, cost: int) -> Illegal:
    """Explains why the child cannot spend `cost`. One child may spend the whole throw, or two up to half each."""
    others = [mate for mate in view.team if mate.spent and mate is not child]
    if len(others) == 2:
        return Illegal("too_far", gettext_noop("Two children have moved this turn, and a third never may."))
    if others and others[0].spent > view.points // 2:
        return Illegal(
            "too_far", gettext_noop("Another child has spent more than half the throw, so no second child may move.")
        )
    if others:
        why = gettext_noop(
            # Translators: both numbers are points of movement.
            "That way costs %(cost)s, and this child has %(left)s left: two children get half the throw each.",
            cost=cost,
            left=child.points_left,
        )
    else:
        why = gettext_noop(
            # Translators: both numbers are points of movement.
            "That way costs %(cost)s, and this child has %(left)s left.",
            cost=cost,
            left=child.points_left,
        )
    return Illegal("too_far", why)


def _step_refusal(view: View, child: ChildView, origin: Hex, to: Hex) -> Illegal | None:
    if distance(origin, to) != 1:
        return Illegal(
            "not_adjacent", gettext_noop("%(hex)s is not next to %(origin)s.", hex=label(to), origin=label(origin))
        )
    refusal = hex_refusal(view, child, to)
    if refusal is None:
        return None
    # Translators: the reason is a whole sentence, such as "A tree is in the way."
    why = gettext_noop("Cannot enter %(hex)s. %(reason)s", hex=label(to), reason=refusal.message)
    return Illegal(refusal.code, why)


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
        return turn_refusal(view) or Illegal("no_retreat", gettext_noop("No retreat is due."))
    # The way back is always legal, so that play goes on even if a record's field has a post inside its own zone.
    if to == view.retreat.came_from:
        return None
    if refusal := _step_refusal(view, *_catcher(view), to):
        return refusal
    if any(enemy.at == to for enemy in view.enemies):
        return Illegal(
            "occupied", gettext_noop("Cannot retreat to %(hex)s. An enemy is standing there.", hex=label(to))
        )
    return None


def retreat_options(view: View) -> list[Hex]:
    """The hexes to which the catcher may retreat. The list is empty if no retreat is due."""
    if view.retreat is None:
        return []
    return [to for to in neighbours(_catcher(view)[1]) if not _retreat_refusal(view, to)]


def bonus_refusal(view: View, bonus: str) -> Illegal | None:
    """Why the side cannot buy this bonus now, or None if it can.

    >>> from games.engine import Rules, generate_field, start, view_for
    >>> throw = lambda turn, lucky: (3, 4)
    >>> state = start(generate_field("small", seed=1), Rules(), throw).state
    >>> bonus_refusal(view_for(state, "red"), "rescue").message
    'Rescue costs 3 command points, and you have 0.'
    """
    if refusal := turn_refusal(view):
        return refusal
    if bonus not in view.rules.costs:
        return Illegal("not_on_offer", gettext_noop("That bonus is not on offer in this match."))
    row = view.rules.bonuses[bonus]
    name, cost, purse = row.name, view.rules.costs[bonus], view.command_points[view.you]
    if bonus in view.bonuses[view.you] and not row.turns:
        return Illegal("bonus_active", gettext_noop("%(bonus)s can be bought only once a turn.", bonus=name))
    if bonus in view.bonuses[view.you]:
        return Illegal("bonus_active", gettext_noop("%(bonus)s is still in effect.", bonus=name))
    if cost > purse:
        why = ngettext_lazy(
            "%(bonus)s costs %(count)s command point, and you have %(owned)s.",
            "%(bonus)s costs %(count)s command points, and you have %(owned)s.",
            cost,
            bonus=name,
            owned=purse,
        )
        return Illegal("not_enough_command_points", why)
    reasons = [] if row.turns else [_why_useless(view, effect) for effect in row.effects]
    return Illegal("no_effect", reasons[0]) if reasons and all(reasons) else None


def _why_useless(view: View, effect: Effect) -> str:
    """Why an effect that acts at once could do nothing now. It is empty if it could."""
    match effect:
        case "recover" if not any(child.state == "caught" for child in view.team):
            return gettext_noop("None of your children is caught.")
        case "bring_back" if not any(child.state == "out" for child in view.team):
            return gettext_noop("None of your children is out.")
        case "hand_over" if not any(child.carrying for child in view.team):
            return gettext_noop("None of your children has the flag.")
        case "reveal_thief" if not view.stolen[view.you]:
            return gettext_noop("Your flag is not stolen.")
        case "reveal_thief" if any(enemy.carrying for enemy in view.enemies):
            return gettext_noop("You can see the thief already.")
    return ""


def can_move(view: View, child: ChildView) -> bool:
    """Whether the child can take at least one step now."""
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
        and all(bonus_refusal(view, bonus) for bonus in view.rules.costs)
    )
