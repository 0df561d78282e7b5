"""The rules that new matches get. Matches under way keep their own. docs/balance.md has the measurements."""

from games.engine.rules import Rules

COSTS = {"rapid_runner": 1, "lucky_luke": 1, "ninja_master": 1, "eagle_eye": 1, "second_wind": 3, "rescue": 3}
HEAD_STARTS = {"small": 1, "standard": 1, "large": 0}


def default_rules(size: str) -> Rules:
    return Rules(head_start=HEAD_STARTS[size], costs=dict(COSTS))
