"""The rules that new matches get. Matches under way keep their own."""

from games.engine.rules import FIRST_COSTS, Rules

COSTS = dict(FIRST_COSTS)
HEAD_STARTS = {"small": 0, "standard": 0, "large": 0}


def default_rules(size: str) -> Rules:
    return Rules(head_start=HEAD_STARTS[size], costs=dict(COSTS))
