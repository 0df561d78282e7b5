"""One simulated match of a rule set as plain facts, for trying a set before anyone is offered it."""

from typing import Any

from games.engine import SIDES, Rules
from games.lab.match import Fixture, count_key, play_match

# It weighs each bonus against its price. The quick levels buy by rules of thumb, which hardly heed a price.
LEVEL = "expert"


def simulate(rules: Rules, size: str, seed: int, level: str = LEVEL) -> dict[str, Any]:
    """Plays the level against itself. The same arguments give the same facts, and they can be stored as JSON."""
    result = play_match(Fixture(level, level, size, seed, rules))
    return {
        "first": SIDES[0],
        "winner": result.winner,
        "turns": result.turns,
        "ending": result.ending,
        "purchases": {side: {bonus: result.counts[side][count_key(bonus)] for bonus in rules.costs} for side in SIDES},
    }
