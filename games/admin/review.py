"""The contents of a match's page, with or without the fog. A live match's seed is never included."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from games.admin.words import counted, when
from games.engine.record import BadRecord
from games.engine.rules import ZONE_RADIUS
from games.errors import Refusal
from games.models import Action, Match
from games.study import dice_log, replay

# The events that end a walk where it stands.
STOPS = {
    "halted": "Halted on seeing an enemy",
    "catch": "Stopped by the catch",
    "tag": "Stopped by the tag",
    "over": "Stopped by the win",
}


def public_review(match: Match) -> dict[str, Any]:
    if match.started_at is None:
        return {}
    return {
        "bare_field": {"field": match.field, "zone_radius": ZONE_RADIUS},
        "turns": [{"roll": roll, "started": when(roll.turn.started_at)} for roll in dice_log.rolls_of(match)],
    }


def unfogged_review(match: Match) -> dict[str, Any]:
    review = public_review(match)
    by_turn = defaultdict(list)
    for action in match.actions.order_by("number"):
        by_turn[action.turn].append(_action_row(action))
    for turn in review["turns"]:
        turn["actions"] = by_turn[turn["roll"].turn.number]
    stored = {
        "Actions": match.action_count - 1,
        "Red's version": match.red_version,
        "Blue's version": match.blue_version,
        "Last action in this turn": when(match.acted_at) or "none",
    }
    state = json.dumps(match.state, indent=1, sort_keys=True)
    return {**review, "unfogged": True, "replay": _replay_if_whole(match), "stored": stored, "state": state}


def chat_of(match: Match) -> list[dict[str, str]]:
    names = {str(side): seat.name for side, seat in match.sides.items()}
    return [
        {"name": names[line.side], "side": line.side, "text": line.text, "at": when(line.created_at)}
        for line in match.chat.order_by("number")
    ]


def _action_row(action: Action) -> dict[str, Any]:
    return {
        "number": action.number,
        "words": _action_in_words(action.data, action.red_events if action.side == "red" else action.blue_events),
        "actor": "" if action.actor == Action.Actor.PLAYER else action.actor,
        "at": action.created_at,
        "events": {"Red": _lines(action.red_events), "Blue": _lines(action.blue_events)},
    }


def _action_in_words(data: Any, events: Sequence[Any]) -> str:
    """`events` are those of the side that acted. In a damaged match either may hold anything."""
    by_type = {str(event.get("type")): event for event in events if isinstance(event, dict)}
    match data:
        case {"type": "move", "child": child, "path": list(path)}:
            walked = [event.get("at") for event in events if isinstance(event, dict) and event.get("type") == "step"]
            moves = f"{child} moves: {' '.join(map(str, walked))}"
            if len(walked) >= len(path):
                return moves
            stop = next((words for kind, words in STOPS.items() if kind in by_type), "Stopped")
            return f"{moves}. {stop}, {counted(len(path) - len(walked), 'hex', 'hexes')} short of the path asked for."
        case {"type": "retreat", "to": to} if by_type.get("retreat", {}).get("blocked"):
            return f"Retreat to {by_type['retreat'].get('at')}, as a hidden enemy stood on {to}"
        case {"type": "retreat", "to": to}:
            return f"Retreat to {to}"
        case {"type": "bonus", "bonus": str(bonus)}:
            return f"Buy {bonus.replace('_', ' ').title()}"
        case {"type": str(kind), "side": side}:
            return f"{kind.capitalize()} ({side})"
        case {"type": str(kind)}:
            return kind.replace("_", " ").capitalize()
    return str(data)


def _lines(events: list[object]) -> str:
    return "\n".join(json.dumps(event) for event in events)


def _replay_if_whole(match: Match) -> dict[str, Any] | None:
    # The page must open even if the match is damaged, since that is when staff need it most.
    try:
        return replay.replay_of(match)
    except (BadRecord, Refusal, IndexError):
        return None
