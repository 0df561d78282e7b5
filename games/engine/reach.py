"""Where a child can go and by which way, worked out from a view alone."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.field import ENTRY_COSTS, FENCE, GRASS
from games.engine.hexes import Hex, distance, neighbours
from games.engine.legality import child_refusal, hex_refusal, open_hexes, too_far
from games.engine.view import ChildView, View
from games.errors import Illegal
from games.wording import gettext_noop


class Way(NamedTuple):
    """What it costs to reach a hex, and the hex before it on the cheapest walk."""

    cost: int
    previous: Hex


def dead_ends(view: View, child: ChildView) -> int:
    """The set of hexes on which this child's walk would end: on an enemy, or at home with the flag."""
    enemies = sum({view.field.bit(enemy.at) for enemy in view.enemies if enemy.at})
    return enemies | view.field.zones[view.you] if child.carrying else enemies


def ways_from(view: View, child: ChildView, origin: Hex, budget: int, until: int = 0) -> dict[Hex, Way]:
    """The cheapest way to each hex within the budget, the nearest first. It stops at any hex of the set `until`."""
    stride, fences = view.field.stride, view.field.fences
    passable, ends = open_hexes(view, child), dead_ends(view, child)
    ways: dict[Hex, Way] = {}
    # Of equally cheap ways, the one that strays least from a straight line looks as a player expects.
    queue = [(0, 0, origin, origin)]
    while queue:
        cost, stray, at, previous = heapq.heappop(queue)
        if at in ways:
            continue
        ways[at] = Way(cost, previous)
        if until >> at[1] * stride + at[0] & 1:
            break
        if ends >> at[1] * stride + at[0] & 1:
            continue
        for to in neighbours(at):
            index = to[1] * stride + to[0]
            if to in ways or index < 0 or not passable >> index & 1:
                continue
            if (total := cost + ENTRY_COSTS[FENCE if fences >> index & 1 else GRASS]) <= budget:
                dq, dr = to[0] - origin[0], to[1] - origin[1]
                heapq.heappush(queue, (total, stray + dq * dq + dq * dr + dr * dr, to, at))
    del ways[origin]
    return ways


def hexes_in_reach(view: View, child: ChildView) -> int:
    """The hexes of `reach` and the child's own, as a set. It finds no ways, and so takes a hundredth of the time."""
    assert child.at is not None
    field, passable, ends = view.field, open_hexes(view, child), dead_ends(view, child)
    found, two_before = field.bit(child.at), 0
    for _ in range(child.points_left):
        one_before = field.around(found & ~ends) & passable
        found |= one_before & ~field.fences | two_before
        two_before = one_before
    return found


def reach(view: View, child_id: str) -> dict[Hex, Way]:
    """Every hex that the child can walk to now, with the cheapest way there.

    >>> from games.engine import Rules, generate_field, start, view_for
    >>> throw = lambda turn, lucky: (3, 4)
    >>> state = start(generate_field("small", seed=1), Rules(), throw).state
    >>> max(way.cost for way in reach(view_for(state, "red"), "red1").values())
    7
    """
    child = view.own(child_id)
    if child is None or child.at is None or child_refusal(view, child_id):
        return {}
    return ways_from(view, child, child.at, child.points_left)


def path_to(ways: dict[Hex, Way], goal: Hex) -> tuple[Hex, ...]:
    """The path for a `Move` to `goal`, out of what `reach` returned. It is empty if the goal is out of reach.

    >>> path_to({(1, 0): Way(1, (0, 0)), (2, 0): Way(2, (1, 0))}, (2, 0))
    ((1, 0), (2, 0))
    """
    path = []
    while goal in ways:
        path.append(goal)
        goal = ways[goal].previous
    return tuple(reversed(path))


@dataclass(frozen=True, slots=True)
class Plan:
    """A walk and its cost. If a waypoint cannot be reached, the walk stops short and `refusal` says why."""

    path: tuple[Hex, ...]
    cost: int
    # The hexes that the child could still reach from the end of the path.
    onward: dict[Hex, Way]
    refusal: Illegal | None
    # Of a walk towards a goal: the way that is left for later turns.
    rest: tuple[Hex, ...] = ()


def walk_refusal(view: View, child_id: str) -> Illegal | None:
    """Why this child cannot set out now, or None if he can."""
    child = view.own(child_id)
    return child_refusal(view, child_id) or (too_far(view, child, 1) if child and not child.points_left else None)


def plan(view: View, child_id: str, via: Sequence[Hex], *, with_onward: bool = True) -> Plan:
    """The cheapest walk through the waypoints, as far as it is possible."""
    if refusal := walk_refusal(view, child_id):
        return Plan((), 0, {}, refusal)
    child = view.own(child_id)
    assert child is not None and child.at is not None
    end, cost = child.at, 0
    path: tuple[Hex, ...] = ()
    for waypoint in via:
        if waypoint == end:
            continue
        until = view.field.bit(waypoint) if view.field.terrain(waypoint) else 0
        ways = ways_from(view, child, end, child.points_left - cost, until)
        if waypoint not in ways:
            refusal = _why_not(view, child, end, waypoint, cost)
            break
        path, cost, end = path + path_to(ways, waypoint), cost + ways[waypoint].cost, waypoint
    return Plan(path, cost, ways_from(view, child, end, child.points_left - cost) if with_onward else {}, refusal)


def _why_not(view: View, child: ChildView, origin: Hex, goal: Hex, spent: int) -> Illegal:
    if refusal := hex_refusal(view, child, goal):
        return refusal
    way = ways_from(view, child, origin, budget=2 * distance(origin, goal) + 20, until=view.field.bit(goal)).get(goal)
    return too_far(view, child, spent + way.cost) if way else no_way()


def no_way() -> Illegal:
    return Illegal("too_far", gettext_noop("No open way leads on to that hex."))
