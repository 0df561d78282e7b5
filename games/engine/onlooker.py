"""What both players know, which is all that an onlooker may be shown while they play.

Sightings are left out, because a player who looked at an onlooker's screen would learn that his child is seen.
"""

from collections.abc import Iterable
from typing import Any

from games.engine.bonuses import THROW_FLAGS
from games.engine.change import Event
from games.engine.rules import SIDES, SNATCH_REWARD, TEAMS, Rules, other

# The events that both sides get, with the keys that are the same for both.
SHARED_KEYS = {
    "throw": ("side", "dice", "points", "double", *THROW_FLAGS),
    "catch": ("side", "by", "child", "at", "recovers_on"),
    "tag": ("side", "by", "child", "at"),
    "flag_home": ("flag",),
    "snatch": ("side",),
    "bonus": ("side", "bonus", "cost", "last_turn"),
    "expired": ("side", "bonus"),
    "recovered": ("child",),
    "returned": ("child",),
    "end_turn": ("side",),
    "over": ("winner", "reason"),
}


def known_to_both(one_sides_events: Iterable[Event], rules: Rules) -> dict[str, Any]:
    """The public state of a match, which is the same from either side's events. Only a caught child has a hex."""
    known: dict[str, Any] = {
        "children": {child: "free" for side in SIDES for child in TEAMS[side]},
        "caught_at": {},
        "stolen": dict.fromkeys(SIDES, False),
        "command_points": rules.first_command_points(),
        "bonuses": {side: {} for side in SIDES},
        "result": None,
        "events": [],
    }
    for told in one_sides_events:
        if keys := SHARED_KEYS.get(told["type"]):
            event = {key: told[key] for key in ("turn", "type", *keys)}
            known["events"].append(event)
            _follow(known, event, rules)
    return {**known, "bonuses": {side: list(held) for side, held in known["bonuses"].items()}}


def _follow(known: dict[str, Any], event: Event, rules: Rules) -> None:
    side = event.get("side", "red")
    bonuses = known["bonuses"][side]
    match event["type"]:
        case "throw":
            known.update(turn=event["turn"], to_move=side, dice=event["dice"], points=event["points"])
            known["command_points"][side] += event["double"]
            # These go with no `expired` event: those that this throw used up, and those that stayed for one turn.
            for owner, held in known["bonuses"].items():
                known["bonuses"][owner] = {
                    key: last
                    for key, last in held.items()
                    if last > event["turn"] or not rules.bonuses[key].is_used_by_a_throw
                }
        case "catch":
            known["children"][event["child"]], known["caught_at"][event["child"]] = "caught", event["at"]
        case "tag" | "recovered" | "returned":
            known["children"][event["child"]] = "out" if event["type"] == "tag" else "free"
            known["caught_at"].pop(event["child"], None)
        case "snatch":
            known["stolen"][other(side)] = True
            known["command_points"][side] += SNATCH_REWARD
        case "flag_home":
            known["stolen"][event["flag"]] = False
        case "bonus":
            known["command_points"][side] -= event["cost"]
            bonuses |= {event["bonus"]: event["last_turn"]} if event["last_turn"] else {}
        case "expired":
            del bonuses[event["bonus"]]
        case "over":
            known["result"] = {"winner": event["winner"], "reason": event["reason"]}
