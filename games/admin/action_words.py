"""A stored action as staff read it: what was done, which may be less than what was asked for."""

from collections.abc import Sequence
from typing import Any

from games.admin.words import counted

# The events that end a walk where it stands.
STOPS = {
    "halted": "Halted on seeing an enemy",
    "catch": "Stopped by the catch",
    "tag": "Stopped by the tag",
    "over": "Stopped by the win",
}


def action_in_words(data: Any, events: Sequence[Any]) -> str:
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
