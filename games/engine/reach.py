"""Where a child can go and by which way, worked out from a view alone."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.errors import Illegal
from games.engine.hexes import Hex, distance
from games.engine.legality import child_refusal, hex_refusal, too_far
from games.engine.view import ChildView, View
from games.engine.wording import gettext_noop


class Way(NamedTuple):
    cost: int
    previous: Hex


def ways_from(view: View, child: ChildView, origin: Hex, budget: int, goal: Hex | None = None) -> dict[Hex, Way]:
    """The cheapest way to each hex within the budget. A way ends where the walk would: on an enemy, or at home."""
    field = view.field
    enemies = {enemy.at for enemy in view.enemies}
    ways: dict[Hex, Way] = {}
    # Of equally cheap ways, the one that strays least from a straight line looks as a player expects.
    queue = [(0, 0, origin, origin)]
    while queue and goal not in ways:
        cost, stray, at, previous = heapq.heappop(queue)
        if at in ways:
            continue
        ways[at] = Way(cost, previous)
        if at in enemies or (child.carrying and field.in_zone(view.you, at)):
            continue
        for to, entry in field.exits(at):
            if to not in ways and cost + entry <= budget and not hex_refusal(view, child, to):
                dq, dr = to[0] - origin[0], to[1] - origin[1]
                heapq.heappush(queue, (cost + entry, stray + dq * dq + dq * dr + dr * dr, to, at))
    del ways[origin]
    return ways


def reach(view: View, child_id: str) -> dict[Hex, Way]:
    """Every hex that the child can walk to now."""
    child = view.own(child_id)
    if child is None or child.at is None or child_refusal(view, child_id):
        return {}
    return ways_from(view, child, child.at, child.points_left)


def path_to(ways: dict[Hex, Way], goal: Hex) -> tuple[Hex, ...]:
    path = []
    while goal in ways:
        path.append(goal)
        goal = ways[goal].previous
    return tuple(reversed(path))


@dataclass(frozen=True, slots=True)
class Plan:
    path: tuple[Hex, ...]
    cost: int
    # From the end of the path.
    onward: dict[Hex, Way]
    refusal: Illegal | None


def plan(view: View, child_id: str, via: Sequence[Hex]) -> Plan:
    """The cheapest walk through the waypoints, as far as it is possible."""
    if refusal := child_refusal(view, child_id):
        return Plan((), 0, {}, refusal)
    child = view.own(child_id)
    assert child is not None and child.at is not None
    if not child.points_left:
        return Plan((), 0, {}, too_far(view, child, 1))
    end, cost = child.at, 0
    path: tuple[Hex, ...] = ()
    ways = reach(view, child_id)
    for waypoint in via:
        if waypoint == end:
            continue
        if waypoint not in ways:
            return Plan(path, cost, ways, _why_not(view, child, end, waypoint, cost))
        path, cost, end = path + path_to(ways, waypoint), cost + ways[waypoint].cost, waypoint
        ways = ways_from(view, child, end, child.points_left - cost)
    return Plan(path, cost, ways, None)


def _why_not(view: View, child: ChildView, origin: Hex, goal: Hex, spent: int) -> Illegal:
    if refusal := hex_refusal(view, child, goal):
        return refusal
    way = ways_from(view, child, origin, budget=2 * distance(origin, goal) + 20, goal=goal).get(goal)
    return (
        too_far(view, child, spent + way.cost)
        if way
        else Illegal("too_far", gettext_noop("No open way leads on to that hex."))
    )
