"""Writes the lab's figures as Markdown and as JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean, median

from games.engine import Rules
from games.lab.balance import BONUS_SIZE, STALL_TURNS, BonusFigures, SizeFigures
from games.lab.match import count_key


def write_report(
    folder: Path, intro: str, rules: Rules, sizes: Sequence[SizeFigures], bonuses: Sequence[BonusFigures]
) -> str:
    """Returns the Markdown."""
    parts = ["# Balance report", intro]
    if sizes:
        parts += _size_parts(sizes, rules)
    if bonuses:
        parts += _bonus_parts(bonuses)
    text = "\n\n".join(parts) + "\n"
    (folder / "report.md").write_text(text, encoding="utf-8")
    data = {"sizes": list(map(asdict, sizes)), "bonuses": list(map(asdict, bonuses))}
    (folder / "report.json").write_text(json.dumps(data) + "\n", encoding="utf-8")
    return text


def _size_parts(sizes: Sequence[SizeFigures], rules: Rules) -> list[str]:
    def averages(names: Iterable[str], among: int) -> list[list[object]]:
        return [[s.size, s.head_start, *(f"{s.averages.get(n, 0) / among:.2f}" for n in names)] for s in sizes]

    outcomes = [
        [
            *(s.size, s.head_start, len(s.lengths), s.first_mover.as_rate()),
            *(f"{fmean(s.lengths):.1f}", f"{median(s.lengths):g}", s.stalls, s.draws),
        ]
        for s in sizes
    ]
    names, keys = [bonus.name for bonus in rules.bonuses.values()], list(map(count_key, rules.costs))
    purchases = [[s.averages.get(key, 0) for key in keys] for s in sizes]
    shares = [
        [s.size, s.head_start, *(f"{count / (sum(counts) or 1):.1%}" for count in counts)]
        for s, counts in zip(sizes, purchases, strict=True)
    ]
    return [
        "## Length and first mover",
        f"A stall is a match in which {STALL_TURNS} turns pass with no snatch, tag or catch.",
        _table(
            ["Size", "Head start", "Matches", "First mover wins", "Mean turns", "Median", "Stalls", "Draws"], outcomes
        ),
        "![Match length and first-mover advantage by size](balance-sizes.png)",
        "## In a match, both sides together",
        _table(["Size", "Head start", "Snatches", "Tags", "Catches"], averages(("snatch", "tag", "catch"), 1)),
        "## Command points and purchases of one side in a match",
        _table(["Size", "Head start", "Earned", "Spent", *names], averages(("earned", "spent", *keys), 2)),
        "## Each bonus's share of all purchases",
        _table(["Size", "Head start", *names], shares),
        "![Snatches, tags, catches and command points by size](balance-play.png)",
    ]


def _bonus_parts(bonuses: Sequence[BonusFigures]) -> list[str]:
    rows = [
        [
            *(b.name, b.cost, b.free.change.as_change(), f"{b.free.uses:.2f}"),
            b.forbidden.change.as_change(),
            "never used" if b.worth_of_a_use is None else f"{b.worth_of_a_use * 100:+.1f}",
        ]
        for b in bonuses
    ]
    return [
        "## What each bonus is worth",
        f"The change in one side's win rate, in percentage points, when it alone gets the bonus free, and when it alone"
        f" may not buy it. {bonuses[0].matches} matches each, on the {BONUS_SIZE} field.",
        _table(["Bonus", "Cost", "Free", "Uses when free", "Forbidden", "Worth of one use"], rows),
        "![The worth of each bonus](balance-bonuses.png)",
    ]


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, cells))} |" for cells in (headings, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(headings), *lines[1:]])
