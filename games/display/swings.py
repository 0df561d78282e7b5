"""Puts each change in a review's chance down to the dice, a decision, or what the fog hid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine import Side

CAUSES = ("dice", "decision", "fog")


@dataclass(frozen=True, slots=True)
class Swing:
    turn: int
    side: Side
    # Red's chance before this turn's throw, and before the next turn's.
    before: float
    after: float
    # By cause, what it did to the mover's chance. The fog's part is whatever the other two do not explain.
    parts: Mapping[str, float]


def main_cause(parts: Mapping[str, float]) -> str:
    """The cause that pushed hardest in the direction in which the chance moved."""
    way = 1 if sum(parts.values()) > 0 else -1
    return max(parts, key=lambda cause: way * parts[cause])


def swings_of(review: Mapping[str, Any]) -> list[Swing]:
    swings, turns = [], review["turns"]
    for turn, after in zip(turns, [*(later["chance"] for later in turns[1:]), review["end"]], strict=True):
        change = (after - turn["chance"]) * (1 if turn["side"] == "red" else -1)
        parts = turn["luck"], -turn["loss"], change - turn["luck"] + turn["loss"]
        swings.append(Swing(turn["turn"], turn["side"], turn["chance"], after, dict(zip(CAUSES, parts, strict=True))))
    return swings


def totals_for(side: Side, swings: Sequence[Swing]) -> dict[str, float]:
    """By cause, what both sides' turns together did to this side's chance."""
    return {cause: sum(one.parts[cause] * (1 if one.side == side else -1) for one in swings) for cause in CAUSES}
