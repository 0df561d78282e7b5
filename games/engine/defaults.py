"""The classic rules, which new matches get unless they ask for others. docs/balance.md has the measurements."""

from games.engine.rules import Rules

HEAD_STARTS = {"small": 1, "standard": 1, "large": 0}


def default_rules(size: str) -> Rules:
    return Rules(head_start=HEAD_STARTS[size])
