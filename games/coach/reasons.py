"""Says in what way one turn is better than another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from games.bots.ground import HIGHEST_THROW
from games.bots.judge.features import LONGEST, Encounter, Lineup
from games.bots.judge.scenes import Scenes, pick
from games.bots.odds import reaches
from games.bots.tables import NOBODY
from games.coach.advice import Step
from games.engine import BuyBonus, Rules

# Smaller differences explain nothing: in a chance, and in steps.
TELLING_CHANCE, TELLING_STEPS = 0.12, 2


@dataclass(frozen=True, slots=True)
class Standing:
    """How things stand after a turn, on average over the imagined enemies."""

    to_go: float
    has_flag: float
    is_robbed: float
    caught: float
    # That an enemy can reach our runner next turn, and that we could reach theirs after a usual throw of his.
    danger: float
    cover: float

    @classmethod
    def of(cls, scenes: Scenes) -> "Standing":
        tables, ours, theirs = scenes.tables, scenes.us, scenes.them
        us = Lineup(tables, ours, ours.runner, pick(theirs.cells, theirs.runner))
        them = Lineup(tables, theirs, theirs.runner, us.cells[0])
        spot = them.routes.runs[0].take(them.node * (HIGHEST_THROW + 1) + 7) % tables.size
        values = (
            np.minimum(ours.to_go, LONGEST),
            ours.thief != NOBODY,
            theirs.thief != NOBODY,
            (theirs.caught_for > 0).sum(axis=0),
            Encounter(tables, them, us).reaches[:, 0].max(axis=0),
            np.take(reaches(), us.routes.distance[us.cells, spot]).max(axis=0),
        )
        return cls(*(float(value.mean()) for value in values))


def reason_for(
    better: Standing, played: Standing, advised: Sequence[Step], taken: Sequence[Step], rules: Rules
) -> dict[str, Any]:
    """A `kind` and its figures, which games/display/coaching.py puts into words. The weightiest comes first."""

    def chances(kind: str, better: float, played: float) -> dict[str, Any]:
        return {"kind": kind, "better": round(100 * better), "played": round(100 * played)}

    wise, bought = ([step.bonus for step in steps if isinstance(step, BuyBonus)] for steps in (advised, taken))
    gain = round(played.to_go - better.to_go)
    if not better.to_go:
        return {"kind": "win"}
    if told := next((one for one in wise if "reveal_thief" in rules.bonuses[one].effects and one not in bought), None):
        return {"kind": "bonus", "bonus": told}
    if played.is_robbed - better.is_robbed > TELLING_CHANCE:
        return chances("hunt", 1 - better.is_robbed, 1 - played.is_robbed) if better.is_robbed else {"kind": "tag"}
    if played.has_flag and played.danger - better.danger > TELLING_CHANCE:
        return chances("danger", better.danger, played.danger)
    if better.has_flag > played.has_flag:
        return {"kind": "snatch"}
    if better.caught - played.caught > 0.5:
        return {"kind": "catch"}
    if needed := next((bonus for bonus in wise if not rules.bonuses[bonus].turns and bonus not in bought), None):
        return {"kind": "bonus", "bonus": needed}
    if better.cover - played.cover > TELLING_CHANCE:
        return chances("guard", better.cover, played.cover)
    if gain >= TELLING_STEPS:
        return {"kind": "pace", "steps": gain}
    if played.danger - better.danger > TELLING_CHANCE:
        return chances("exposed", better.danger, played.danger)
    if wasted := next((bonus for bonus in bought if bonus not in wise), None):
        return {"kind": "saving", "bonus": wasted}
    if missed := next((bonus for bonus in wise if bonus not in bought), None):
        return {"kind": "bonus", "bonus": missed}
    return {"kind": "placing"}
