"""What a player saw since their last turn, in words. It is told from their own view and events, and nothing else."""

from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

from games.engine import BONUSES, other

Facts = Mapping[str, Any]
OWN_ACTIONS = ("step", "bonus")


def story_of(view: Facts, events: Sequence[Facts]) -> list[str]:
    recent = [event for event in events if event["turn"] >= _first_unseen_turn(view, events)]
    news = list(takewhile(lambda event: event["turn"] < view["turn"] or event["type"] not in OWN_ACTIONS, recent))
    lines: list[str] = []
    watched: set[str] = set()
    for are_sightings, group in groupby(news, lambda event: event["type"] in ("seen", "lost")):
        run = list(group)
        if not are_sightings:
            lines += [_tell(view, event) for event in run]
            continue
        for child in dict.fromkeys(event["child"] for event in run):
            sightings = [event for event in run if event["child"] == child]
            lines.append(_tell_sightings(_child(view, child), sightings, was_watched=child in watched))
            watched = watched - {child} if sightings[-1]["type"] == "lost" else watched | {child}
    return [line[0].upper() + line[1:] for line in lines if line]


def _first_unseen_turn(view: Facts, events: Sequence[Facts]) -> int:
    """The opponent's last turn; or the one before, if a catch or a tag in it left this player with nothing to do."""
    turn: int = view["turn"] - 1
    played = any(event["turn"] == turn - 1 and event["type"] in OWN_ACTIONS for event in events)
    struck = any(event["turn"] == turn - 2 and event["type"] in ("catch", "tag") for event in events)
    return turn - 2 if struck and not played else turn


def _tell_sightings(name: str, sightings: Sequence[Facts], *, was_watched: bool) -> str:
    seen = [event for event in sightings if event["type"] == "seen"]
    ran = len({tuple(event["at"]) for event in seen}) > 1
    loot = " with your flag" if seen and seen[-1]["carrying"] else ""
    if sightings[-1]["type"] == "seen":
        if was_watched:
            return f"{name} ran on{loot}, in plain sight." if ran else ""
        return f"{name} was {'seen running' if ran else 'spotted'}{loot}."
    if was_watched or not seen:
        return f"{name} slipped out of sight{loot}."
    return f"{name} {'ran through your view' if ran else 'was glimpsed'}{loot}, and was gone."


def _tell(view: Facts, event: Facts) -> str:
    child = _child(view, event["child"]) if event.get("child") else "somebody"
    side = event.get("side", "")
    match event["type"]:
        case "throw" if side != view["you"]:
            return f"{side} threw {event['dice'][0]} and {event['dice'][1]}{', a double' if event['double'] else ''}."
        case "catch":
            return f"{_child(view, event['by'])} caught {child}, who recovers on turn {event['recovers_on']}."
        case "tag":
            return f"{_child(view, event['by'])} tagged {child}, who is out."
        case "flag_home":
            return f"{_whose(view, event['flag'])} flag is back at home."
        case "snatch":
            return f"{child} snatched {_whose(view, other(side))} flag!"
        case "bonus":
            return f"{'you' if side == view['you'] else side} bought {BONUSES[event['bonus']].name}."
        case "expired":
            return f"{_whose(view, side)} {BONUSES[event['bonus']].name} ran out."
        case "recovered":
            return f"{child} is free again."
        case "returned":
            return f"{child} came back."
    return ""


def _whose(view: Facts, side: str) -> str:
    return "your" if side == view["you"] else f"{side.title()}'s"


def _child(view: Facts, child_id: str) -> str:
    """As the board names a child: "Blue's girl 3"."""
    side, number = child_id[:-1], int(child_id[-1])
    return f"{_whose(view, side)} {view['players'][side]['team'][number - 1]} {number}"
