"""Adds matches up. A match is given as the facts of `games.lab.simulation.simulate`, whether it is real or not."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from games.engine import SIDES, Rules

Sums = Counter[str]


def digest_of(rules: Rules) -> str:
    return hashlib.sha256(json.dumps(rules.to_json(), sort_keys=True).encode()).hexdigest()[:32]


def sums_of(facts: Mapping[str, Any]) -> Sums:
    """Squares are for the intervals. A bonus's results are of decided matches in which only one side bought it."""
    winner, turns = facts["winner"], facts["turns"]
    sums = Counter({"matches": 1, "turns": turns, "turns squared": turns**2, f"ending {facts['ending']}": 1})
    sums.update({"decided": int(bool(winner)), "first won": int(winner == facts["first"])})
    for bonus in {bonus for side in SIDES for bonus, count in facts["purchases"][side].items() if count}:
        counts = {side: facts["purchases"][side].get(bonus, 0) for side in SIDES}
        bought, buyers = sum(counts.values()), [side for side in SIDES if counts[side]]
        sums.update({f"bought {bonus}": bought, f"bought {bonus} squared": bought**2})
        if winner and len(buyers) == 1:
            sums.update({f"alone {bonus}": 1, f"alone {bonus} won": int(buyers == [winner])})
    return sums
