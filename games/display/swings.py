"""One side's chance through a match, always by what that side knew, and the causes of its big changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.engine import Side

CAUSES = ("dice", "decision", "fog")
# Smaller swings are given no cause.
BIG_SWING = 0.08


@dataclass(frozen=True, slots=True)
class Swing:
    """In the side's own turn, from the best turn to the one played. In the enemy's, from there to its next throw."""

    is_own: bool
    before: float
    after: float
    cause: str | None = None


def swings_of(review: Mapping[str, Any], side: Side) -> list[Swing]:
    """One for each turn."""
    turns, swings = review["turns"], list[Swing]()
    mistaken = {mistake["turn"] for mistake in review["mistakes"]}
    for turn, following in zip(turns, [*turns[1:], None], strict=True):
        if turn["side"] == side:
            cause = "decision" if turn["turn"] in mistaken and turn["loss"] >= BIG_SWING else None
            swings.append(Swing(True, turn["known_chance"], turn["known_chance"] - turn["loss"], cause))
            continue
        # Before its first turn, nothing is hidden from the side.
        lifted, end = (red if side == "red" else 1 - red for red in (turn["chance"], review["end"]))
        before = swings[-1].after if swings else lifted
        after = following["known_chance"] if following else end if end in (0, 1) else before
        parts = {
            "dice": (following["luck"] if following else 0) - turn["luck"],
            "decision": turn["loss"] * (turn["turn"] in mistaken),
            # One judge gave both chances for one position, so they differ only by what was hidden.
            "fog": lifted - before,
        }
        swings.append(Swing(False, before, after, _cause(after - before, parts)))
    return swings


def _cause(change: float, parts: Mapping[str, float]) -> str | None:
    """A cause must explain half of the swing. The rest may be the judge's own error, which is nobody's fault."""
    if abs(change) < BIG_SWING:
        return None
    cause = max(parts, key=lambda cause: parts[cause] / change)
    return cause if parts[cause] / change >= 0.5 else None


def luck_of(review: Mapping[str, Any], side: Side) -> float:
    """How much kinder all the throws were to this side than to the other."""
    return float(sum(turn["luck"] * (1 if turn["side"] == side else -1) for turn in review["turns"]))
