"""Views and plans as the JSON that the API sends."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from games.engine import legality
from games.engine.bounds import MOST_EXTRA_POINTS
from games.engine.change import Event
from games.engine.field import Field
from games.engine.goals import FLAG, Goal, Place, stretch
from games.engine.hexes import Hex
from games.engine.reach import dead_ends, hexes_in_reach, plan, walk_refusal
from games.engine.rules import CHILD_IDS, SIDES, TEAMS, ZONE_RADIUS, Rules, Side, other
from games.engine.shapes import as_choice, as_hex, as_list, as_object
from games.engine.state import DueRetreat, Outcome, State
from games.engine.view import ChildView, View, view_for
from games.errors import Malformed
from games.wording import Translate

# One for each step of the longest walk.
MOST_WAYPOINTS = 12 + MOST_EXTRA_POINTS


def view_to_json(view: View, translate: Translate = str) -> dict[str, Any]:
    """A view as the API sends it, with what the side may do now. `translate` words the refusals of the shop."""
    closed = legality.turn_refusal(view)
    refusals = {bonus: closed or legality.bonus_refusal(view, bonus) for bonus in view.rules.costs}
    team = [
        {**_child_to_json(child), "points_left": child.points_left, "can_move": legality.can_move(view, child)}
        for child in view.team
    ]
    options = [list(at) for at in legality.retreat_options(view)]
    return {
        "you": view.you,
        "rules": view.rules.to_json(),
        "field": view.field.to_json(),
        "zone_radius": ZONE_RADIUS,
        "turn": view.turn,
        "to_move": view.to_move,
        "dice": list(view.dice),
        "points": view.points,
        "retreat": view.retreat and {"child": view.retreat.child, "options": options},
        "children": team + [_child_to_json(child) for child in view.enemies],
        "stolen": dict(view.stolen),
        "command_points": dict(view.command_points),
        "bonuses": {side: _bonuses_to_json(view.bonuses[side], view.rules) for side in SIDES},
        "shop": [
            {"id": bonus, "cost": view.rules.costs[bonus], "refusal": refusal and refusal.to_json(translate)}
            for bonus, refusal in refusals.items()
        ],
        "sight": view.field.draw(view.sight),
        "idle": legality.is_idle(view),
        "result": view.outcome and view.outcome.to_json(),
    }


def unfogged_to_json(state: State) -> dict[str, Any]:
    """The shape of a view with every child in it: for replays of finished matches, and for staff."""
    red, blue = view_for(state, "red"), view_for(state, "blue")
    return {
        **view_to_json(red),
        "you": None,
        "retreat": None,
        "children": [_child_to_json(child) for child in red.team + blue.team],
        "shop": [],
        "sight": state.field.draw(state.field.ground),
        "idle": False,
    }


def view_from_json(data: Mapping[str, Any], events: Sequence[Event] = ()) -> View:
    """Reads the API's view of a started match, for programs that play through it.

    What each child has spent in this turn is not sent, and is worked out from the side's `events` if they are given.
    `points_left` is sent, and decides what is legal.
    """
    you: Side = data["you"]
    rules = Rules.from_json(data["rules"])
    field = Field.from_json(data["field"], rules.sight)
    children = {child["id"]: _child_from_json(child) for child in data["children"]}
    team = tuple(children[child_id] for child_id in TEAMS[you])
    for event in takewhile(lambda event: event["turn"] == data["turn"], reversed(events)):
        if event["type"] == "step":
            children[event["child"]].spent += field.entry_cost(tuple(event["at"])) or 0
        elif event["type"] in ("catch", "tag") and event["side"] == you:
            children[event["by"]].done = True
    sight = 0
    for child in team:
        sight |= field.sight_from(child.at) if child.at else 0
    retreat, result = data["retreat"], data["result"]
    return View(
        you=you,
        field=field,
        rules=rules,
        turn=data["turn"],
        to_move=data["to_move"],
        dice=tuple(data["dice"]),
        points=data["points"],
        team=team,
        enemies=tuple(children[child_id] for child_id in TEAMS[other(you)] if child_id in children),
        sight=sight,
        stolen=data["stolen"],
        command_points=data["command_points"],
        bonuses={side: {bonus["id"]: bonus["last_turn"] for bonus in data["bonuses"][side]} for side in SIDES},
        retreat=retreat and DueRetreat(retreat["child"], tuple(retreat["options"][0])),
        outcome=result and Outcome(result["winner"], result["reason"]),
    )


def reach_to_json(view: View, translate: Translate = str) -> dict[str, Any]:
    """Where each of your children can go, or why he cannot, so that a board can plan a walk without asking."""
    field, reach = view.field, dict[str, Any]()
    for child in view.team:
        if refusal := walk_refusal(view, child.id):
            reach[child.id] = {"refusal": refusal.to_json(translate)}
            continue
        hexes = hexes_in_reach(view, child)
        ends = hexes & dead_ends(view, child)
        reach[child.id] = {
            "costs": field.draw(hexes, twice=field.fences),
            "ends": [list(at) for at in field.hexes_in(ends)] if ends else [],
            "points": child.points_left,
            "shared_points": view.points // 2 - child.spent,
        }
    return reach


def parse_plan(request: object) -> tuple[str, list[Hex], Place | None]:
    """The child, the waypoints and the goal of a request for a plan."""
    data = as_object(request, "plan")
    child, via = as_choice(data.get("child"), "plan.child", CHILD_IDS), as_list(data.get("via", []), "plan.via")
    if len(via) > MOST_WAYPOINTS:
        raise Malformed(f"plan.via may hold {MOST_WAYPOINTS} hexes at most.")
    to = data.get("to")
    return child, [as_hex(at, "Each of plan.via") for at in via], to if to in (None, FLAG) else as_hex(to, "plan.to")


def plan_to_json(
    view: View,
    child_id: str,
    via: Sequence[Hex],
    to: Place | None = None,
    translate: Translate = str,
    *,
    with_reach: bool = True,
) -> dict[str, Any]:
    """The cheapest walk of a child through the hexes `via`, as the API sends it. `translate` words its refusal.

    With `to`, it goes on towards that goal for as long as the child has points.
    """
    child = view.own(child_id)
    walk = stretch(view, Goal(child_id, to, tuple(via))) if to else plan(view, child_id, via, with_onward=with_reach)
    end = walk.path[-1] if walk.path else child and child.at
    within_half = view.points // 2 - (child.spent if child else 0)
    onward = {"rest": [list(at) for at in walk.rest], "to_go": sum(view.field.entry_cost(at) or 0 for at in walk.rest)}
    return {
        "child": child_id,
        "path": [list(at) for at in walk.path],
        **(onward if to else {}),
        "cost": walk.cost,
        "points_left": (child.points_left if child else 0) - walk.cost,
        "shares": walk.cost <= within_half,
        "refusal": walk.refusal and walk.refusal.to_json(translate),
        "sight": view.field.draw(view.field.sight_from(end) if end else 0),
        "reach": [
            {
                "at": list(at),
                "cost": walk.cost + cost,
                "from": list(previous),
                "shares": walk.cost + cost <= within_half,
            }
            for at, (cost, previous) in walk.onward.items()
        ],
    }


def _child_to_json(child: ChildView) -> dict[str, Any]:
    data = {"id": child.id, "at": child.at and list(child.at), "state": child.state, "carrying": child.carrying}
    return data if child.recovers_on is None else {**data, "recovers_on": child.recovers_on}


def _child_from_json(data: Mapping[str, Any]) -> ChildView:
    at = data["at"] and tuple(data["at"])
    return ChildView(
        data["id"], at, data["state"], data["carrying"], data.get("recovers_on"), points_left=data.get("points_left", 0)
    )


def _bonuses_to_json(bonuses: Mapping[str, int], rules: Rules) -> list[dict[str, Any]]:
    # In a fixed order: a database may hand an object's keys back in any.
    return [{"id": bonus, "last_turn": bonuses[bonus]} for bonus in rules.costs if bonus in bonuses]
