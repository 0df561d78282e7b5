"""The orders that a seat stores."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from games.engine.goals import Goal
from games.engine.orders import Caution, Reason

# Beside the engine's reasons: the player dropped them or moved by himself, was offered a draw, can no longer play, or
# the match is over. "fault" is an error of the site's.
Stopped = Literal[Reason, "dropped", "moved", "draw_offer", "suspended", "over", "fault"]


@dataclass(frozen=True)
class Orders:
    # Empty once they have ended.
    goals: tuple[Goal, ...] = ()
    stop: Caution = "danger"
    stopped: Stopped | None = None
    stopped_in_turn: int = 0
    turns_played: int = 0
    # What the player knew when he gave them: his version, and the turn of a draw offer that stood.
    version: int = 0
    known_offer: int = 0

    @classmethod
    def from_stored(cls, data: dict[str, Any]) -> "Orders":
        return replace(cls(**data), goals=tuple(map(Goal.from_json, data["goals"])))

    def to_stored(self) -> dict[str, Any]:
        return {**vars(self), "goals": [goal.to_json() for goal in self.goals]}

    def to_json(self) -> dict[str, Any]:
        stored = self.to_stored()
        return {name: stored[name] for name in ("goals", "stop", "stopped", "stopped_in_turn", "turns_played")}
