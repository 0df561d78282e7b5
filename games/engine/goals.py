"""A goal that may take a child several turns, and the stretch towards it that one throw pays for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from typing import Any, Final, Literal

from games.engine.hexes import Hex
from games.engine.legality import hex_refusal, open_hexes
from games.engine.reach import Plan, dead_ends, no_way, path_to, walk_refusal, ways_from
from games.engine.rules import other
from games.engine.spreading import approaches
from games.engine.threats import danger_at
from games.engine.view import ChildView, View
from games.errors import Illegal

# To the enemy's flag, and then home.
FLAG: Final = "flag"
Place = Hex | Literal["flag"]
ANY_COST = 10**6


@dataclass(frozen=True, slots=True)
class Goal:
    child: str
    to: Place
    via: tuple[Hex, ...] = ()

    def to_json(self) -> dict[str, Any]:
        via = {"via": [list(at) for at in self.via]} if self.via else {}
        return {"child": self.child, "to": self.to if self.to == FLAG else list(self.to), **via}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Goal":
        """For what `to_json` wrote, or a request that has been checked."""
        to: Any = data["to"] if data["to"] == FLAG else tuple(data["to"])
        return cls(data["child"], to, tuple(map(tuple, data.get("via", ()))))

    def after(self, events: Iterable[Mapping[str, Any]]) -> "Goal":
        """Without the waypoints that the child has stepped on in these events."""
        via = self.via
        for event in events:
            if via and event["type"] == "step" and event["child"] == self.child and tuple(event["at"]) == via[0]:
                via = via[1:]
        return replace(self, via=via)


def goal_refusal(view: View, goal: Goal) -> Illegal | None:
    """Why this can never be a goal. What only stands in the way for now is no reason."""
    if (child := view.own(goal.child)) is None:
        return walk_refusal(view, goal.child)
    refusals = (hex_refusal(view, child, place) for place in (*goal.via, goal.to) if place != FLAG)
    return next((refusal for refusal in refusals if refusal and refusal.code == "impassable"), None)


def has_arrived(view: View, goal: Goal) -> bool:
    child = view.own(goal.child)
    return bool(child and child.at and not goal.via and view.field.bit(child.at) & _ends(view, child, goal.to))


def stretch(view: View, goal: Goal, most: int = ANY_COST) -> Plan:
    """The cheapest way to the goal, cut where the child's points run out, or `most` of them."""
    if refusal := walk_refusal(view, goal.child) or goal_refusal(view, goal):
        return Plan((), 0, {}, refusal)
    child = view.own(goal.child)
    assert child is not None and child.at is not None
    end, way = child.at, tuple[Hex, ...]()
    for place in (*goal.via, goal.to):
        if view.field.bit(end) & (ends := _ends(view, child, place)):
            continue
        ways = ways_from(view, child, end, ANY_COST, until=ends)
        end = next(reversed(ways), end)
        if not view.field.bit(end) & ends:
            return Plan((), 0, {}, no_way())
        way += path_to(ways, end)
    if not way and goal.to != FLAG:
        return Plan((), 0, {}, hex_refusal(view, child, goal.to))
    budget = min(child.points_left, most)
    paid = [0, *(cost for cost in accumulate(view.field.entry_cost(at) or 0 for at in way) if cost <= budget)]
    walk = Plan(way[: len(paid) - 1], paid[-1], {}, None, rest=way[len(paid) - 1 :])
    return _safest_like(walk, view, child, goal, budget) if walk.path and walk.rest and not goal.via else walk


def throws_against(view: View, child_id: str, at: Hex) -> float:
    """The share of the enemy's throws with which one in sight would reach the child there."""
    danger = danger_at(view, {}, child_id, at)
    return danger.odds.throws / danger.odds.out_of if danger else 0


def _safest_like(walk: Plan, view: View, child: ChildView, goal: Goal, budget: int) -> Plan:
    """Of the walks that end as near to the goal as this one, that which the enemies in sight reach least often."""
    assert child.at is not None
    if not throws_against(view, child.id, walk.path[-1]):
        return walk
    field, ends = view.field, _ends(view, child, goal.to)
    passable = open_hexes(view, child) & ~dead_ends(view, child)
    to_go = sum(field.entry_cost(at) or 0 for at in walk.rest)
    *_, as_near = islice(approaches(field, ends, passable | ends), to_go + 1)
    ways = ways_from(view, child, child.at, budget)
    choices = [walk.path[-1], *(at for at in ways if field.bit(at) & as_near & passable)]
    end = min(choices, key=lambda at: throws_against(view, child.id, at))
    if end == walk.path[-1]:
        return walk
    onward = ways_from(view, child, end, ANY_COST, until=ends)
    return Plan(path_to(ways, end), ways[end].cost, {}, None, rest=path_to(onward, next(reversed(onward), end)))


def _ends(view: View, child: ChildView, place: Place) -> int:
    """The hexes that count as being there. For one that he may not enter, as in his own camp, they are the nearest."""
    field, passable = view.field, open_hexes(view, child)
    if child.carrying and (place == FLAG or field.in_zone(view.you, place)):
        return field.zones[view.you]
    hexes = field.bit(field.homes[other(view.you)] if place == FLAG else place)
    while not hexes & passable and hexes != field.ground:
        hexes = field.around(hexes)
    return hexes & passable
