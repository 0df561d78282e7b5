"""Sums as the plots of the Balance page. Each row is an estimate with its 95% interval."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, sqrt

from games.balance.sums import Sums
from games.engine import Rules
from games.lab.stats import Z_95, Estimate, rate

FEWEST = 30
ENDINGS = {
    "flag": "A flag came home",
    "resign": "Resigned",
    "timeout": "Out of time",
    "draw": "Draw agreed",
    "turn_limit": "Turn limit",
}


@dataclass(frozen=True)
class Row:
    label: str
    # None if there are too few matches.
    estimate: Estimate | None
    text: str


@dataclass(frozen=True)
class Plot:
    title: str
    rows: list[Row]
    # The right end of the axis, which begins at nought.
    most: float = 1
    axis: tuple[str, str, str] = ("0", "50%", "100%")

    def places(self) -> Iterable[tuple[Row, list[str]]]:
        """Each row with its low end, value and high end, as shares of the width."""
        for row in self.rows:
            ends = (row.estimate.low, row.estimate.value, row.estimate.high) if row.estimate else ()
            yield row, [f"{min(max(end / self.most, 0), 1):.1%}" for end in ends]


def plots_of(sums: Sums, rules: Rules) -> list[Plot]:
    """None at all if there are too few matches."""
    if (matches := sums["matches"]) < FEWEST:
        return []
    names = {key: str(bonus.name) for key, bonus in rules.bonuses.items()}
    endings = [_rate(label, sums[f"ending {key}"], matches) for key, label in ENDINGS.items() if sums[f"ending {key}"]]
    results = [_rate(name, sums[f"alone {key} won"], sums[f"alone {key}"]) for key, name in names.items()]
    plots = [
        Plot("Wins, of the decided matches", [_rate("First mover", sums["first won"], sums["decided"])]),
        _scaled("Length", [_mean("Turns", sums, "turns")], step=20),
        Plot("Endings", endings),
        _scaled("Purchases in a match", [_mean(name, sums, f"bought {key}") for key, name in names.items()], step=2),
        Plot("Wins of the only side that bought it", results),
    ]
    return [plot for plot in plots if plot.rows]


def _rate(label: str, hits: int, trials: int) -> Row:
    if trials < FEWEST:
        return Row(label, None, f"too few matches ({trials})")
    share = rate(hits, trials)
    return Row(label, share, f"{share.value:.0%} ({share.low * 100:.0f}–{share.high * 100:.0f})")


def _mean(label: str, sums: Sums, key: str) -> Row:
    count = sums["matches"]
    mean = sums[key] / count
    margin = Z_95 * sqrt(max(sums[f"{key} squared"] - count * mean**2, 0) / (count - 1) / count)
    digits = 1 if mean >= 10 else 2
    return Row(label, Estimate(mean, mean - margin, mean + margin), f"{mean:.{digits}f} ± {margin:.{digits}f}")


def _scaled(title: str, rows: list[Row], *, step: int) -> Plot:
    most = step * max([1, *(ceil(row.estimate.high / step) for row in rows if row.estimate)])
    return Plot(title, rows, most, ("0", str(most // 2), str(most)))
