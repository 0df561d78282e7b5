"""The odds of the next throw: of an enemy reaching a hex, and of a thief getting home."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import NamedTuple

from games.engine.bonuses import Effect
from games.engine.hexes import Hex
from games.engine.rules import Side, other
from games.engine.spreading import approaches
from games.engine.tracking import Whereabouts
from games.engine.view import ChildView, View


class Odds(NamedTuple):
    """So many of the equally likely throws: there are 36, or 25 with no ones."""

    throws: int
    out_of: int


@dataclass(frozen=True, slots=True)
class Danger:
    """The odds that an enemy in sight reaches a hex next turn. `seen` are those who can, the nearest first."""

    odds: Odds
    seen: tuple[str, ...]
    unseen: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Thief:
    """`distance` is in points, and is the least that it can be unless it is `exact`. `child` is None if unknown."""

    side: Side
    child: str | None
    distance: int
    exact: bool
    # The throw that is being played is enough.
    now: bool
    odds: Odds


def odds_of(view: View, side: Side, is_enough: Callable[[int, bool], bool]) -> Odds:
    """Counts the side's next throws. `is_enough` is given the points, and whether the throw is a double.

    >>> from games.engine import Rules, generate_field, start, view_for
    >>> view = view_for(start(generate_field("small", seed=1), Rules(), lambda turn, lucky: (3, 4)).state, "red")
    >>> odds_of(view, "blue", lambda points, double: points >= 7)
    Odds(throws=21, out_of=36)
    """
    no_ones, more = view.next_throw(side)
    faces = range(2 if no_ones else 1, 7)
    throws = [is_enough(first + second + more, first == second) for first, second in product(faces, repeat=2)]
    return Odds(sum(throws), len(throws))


def best_throw(view: View, side: Side) -> int:
    return 12 + view.next_throw(side)[1]


def danger_at(view: View, enemies: Mapping[str, Whereabouts], child_id: str, at: Hex) -> Danger | None:
    """The danger to your child if his walk ends here. None if he cannot stay here, or no turn would follow."""
    field, enemy, child = view.field, other(view.you), view.own(child_id)
    met = next((one for one in view.enemies if one.at == at), None)
    if child is None or (met and not met.carrying) or view.turn >= view.rules.turn_limit:
        return None
    if child.carrying and field.in_zone(view.you, at):
        return None
    others = [one for one in view.team + view.enemies if one is not child and one is not met]
    passable = field.walkable & ~field.zones[enemy] & ~_hexes_of(view, others)
    layers = list(islice(approaches(field, field.bit(at), passable), best_throw(view, enemy) + 1))

    def distance_from(hexes: int) -> int | None:
        return next((points for points, layer in enumerate(layers) if layer & hexes & ~layers[0]), None)

    near = [
        (gap, one) for one in others if one in view.enemies and one.at and (gap := distance_from(field.bit(one.at)))
    ]
    near = [(gap, one) for gap, one in sorted(near, key=lambda pair: pair[0]) if _may_move(view, one, double=True)]
    odds = odds_of(
        view, enemy, lambda points, double: any(gap <= points and _may_move(view, one, double) for gap, one in near)
    )
    posts = sum(map(field.bit, field.posts[enemy]))
    # Whoever is out, or is tagged here, may come back on a post and run at once.
    away = {one.id for one in view.enemies if one.at is None or one is met}
    starts = {name: posts if name in away else 0 if known.in_sight else known.hexes for name, known in enemies.items()}
    unseen = tuple(name for name, hexes in starts.items() if distance_from(hexes))
    return Danger(odds, tuple(one.id for _, one in near), unseen)


def _may_move(view: View, enemy: ChildView, double: bool) -> bool:
    """A caught enemy may buy his recovery, perhaps with the command point that a double earns."""
    return (enemy.recovers_on or 0) <= view.turn + 1 or bool(_enemy_can_buy(view, "recover", view.turn + 1, double))


def _enemy_can_buy(view: View, effect: Effect, turn: int, earned: int) -> list[str]:
    """The bonuses with this effect that the enemy could buy in that turn, with `earned` command points more."""
    rules, enemy = view.rules, other(view.you)

    def is_held(bonus: str) -> bool:
        last_turn = view.bonuses[enemy].get(bonus, 0)
        return last_turn > turn or (last_turn == turn and not rules.bonuses[bonus].is_used_by_a_throw)

    purse = view.command_points[enemy] + earned
    return [bonus for bonus in rules.offers(effect) if rules.costs[bonus] <= purse and not is_held(bonus)]


def thieves(view: View, enemies: Mapping[str, Whereabouts]) -> list[Thief]:
    """Each side's thief, yours first. A thief whose every way home is blocked by children is left out."""
    found = []
    for child in view.team:
        if child.carrying and child.at:
            found.append(_thief(view, view.you, child.id, [view.field.bit(child.at)] * (child.points_left + 1)))
    if suspects := {name: known.laden for name, known in enemies.items() if known.laden[0]}:
        layers = [0] * max(map(len, suspects.values()))
        for laden in suspects.values():
            for points, hexes in enumerate(laden):
                layers[points] |= hexes
        walker = _thief(view, other(view.you), next(iter(suspects)) if len(suspects) == 1 else None, layers)
        found.append(walker and _with_hand_overs(view, enemies, walker, layers[0]))
    return [] if view.outcome else [thief for thief in found if thief]


def _with_hand_overs(view: View, enemies: Mapping[str, Whereabouts], thief: Thief, hexes: int) -> Thief:
    """If the enemy could pass the flag on, its distance is only a lower bound: the straight line, less the passes."""
    field, is_theirs = view.field, view.to_move == thief.side
    bonuses = _enemy_can_buy(view, "hand_over", view.turn + 1 + is_theirs, earned=1)
    if not (passes := sum(view.rules.bonuses[bonus].effects["hand_over"] for bonus in bonuses)):
        return thief
    posts, mates = sum(map(field.bit, field.posts[thief.side])), 0
    for name, known in enemies.items():
        mates |= 0 if name == thief.child else known.hexes or posts
    points = max(best_throw(view, thief.side), view.points * is_theirs)
    if not mates & field.widened(hexes, passes + points):
        return thief
    straight, near = 0, field.zones[thief.side]
    while not near & hexes:
        straight, near = straight + 1, field.around(near)
    if (least := max(1, straight - passes)) >= thief.distance:
        return thief
    now, odds = is_theirs and least <= view.points, odds_of(view, thief.side, lambda throw, _: throw >= least)
    return replace(thief, distance=least, exact=False, now=thief.now or now, odds=odds)


def _thief(view: View, side: Side, child: str | None, by_points_left: list[int]) -> Thief | None:
    field, hexes = view.field, by_points_left[0]
    zone = field.zones[side] & field.walkable
    passable = zone | field.walkable & ~_hexes_of(view, [one for one in view.team + view.enemies if one.id != child])
    distance, now = None, False
    for points, layer in enumerate(approaches(field, zone, passable)):
        if distance is None and layer & hexes:
            distance = points
        if points < len(by_points_left):
            now = now or bool(layer & by_points_left[points])
        elif distance is not None:
            break
    if distance is None:
        return None
    least = distance
    return Thief(side, child, least, hexes.bit_count() == 1, now, odds_of(view, side, lambda throw, _: throw >= least))


def _hexes_of(view: View, children: Iterable[ChildView]) -> int:
    return sum({view.field.bit(child.at) for child in children if child.at})


def view_ahead(view: View) -> View:
    """Your next turn if you threw the most that you can and nobody moved, for planning while you wait."""
    points, turn = best_throw(view, view.you), view.turn + 1

    def by_then(child: ChildView) -> ChildView:
        if child.at is None or (child.recovers_on or 0) > turn:
            return child
        return replace(child, state="free", recovers_on=None, points_left=points)

    return replace(view, turn=turn, to_move=view.you, points=points, team=tuple(map(by_then, view.team)))
