"""Draws the lab's figures. It needs matplotlib, which comes with the "lab" extra."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from games.lab.balance import BonusFigures, SizeFigures
from games.lab.stats import Estimate
from games.lab.trial import Trial

COLOURS = ("#3f7d4e", "#d19a2e", "#3e6fa8")


def draw_plots(folder: Path, sizes: Sequence[SizeFigures], bonuses: Sequence[BonusFigures]) -> None:
    if sizes:
        _lengths_and_first_mover(sizes).savefig(folder / "balance-sizes.png")
        _play(sizes).savefig(folder / "balance-play.png")
    if bonuses:
        _worth(bonuses).savefig(folder / "balance-bonuses.png")


def draw_judge(path: Path, trials: Mapping[str, Trial]) -> None:
    figure, (truth, spread) = _figure("Real rate of winning (%), by stated chance", "Positions (%), by stated chance")
    truth.fill_between([0, 100], [-5, 95], [5, 105], color="grey", alpha=0.15, linewidth=0, label="within 5 points")
    for (name, trial), colour in zip(trials.items(), COLOURS, strict=False):
        stated, total = [100 * tenth.stated for tenth in trial.tenths], sum(tenth.positions for tenth in trial.tenths)
        truth.plot(stated, [100 * tenth.real for tenth in trial.tenths], "o-", color=colour, label=name)
        spread.plot(stated, [100 * tenth.positions / total for tenth in trial.tenths], "o-", color=colour)
    truth.set(xlim=(0, 100), ylim=(0, 100))
    spread.set(xlim=(0, 100), ylim=(0, None))
    truth.legend(frameon=False)
    figure.savefig(path)


def _figure(*titles: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, 3.6), dpi=100, layout="constrained")
    panels = [figure.add_subplot(1, len(titles), number) for number in range(1, len(titles) + 1)]
    for panel, title in zip(panels, titles, strict=True):
        panel.set_title(title, loc="left", fontsize=11)
        panel.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _labels(sizes: Sequence[SizeFigures]) -> list[str]:
    return [f"{figures.size} +{figures.head_start}" for figures in sizes]


def _intervals(panel: Axes, estimates: Sequence[Estimate], shift: float, colour: str, label: str = "") -> None:
    rows = [row + shift for row in range(len(estimates))]
    panel.hlines(rows, [100 * e.low for e in estimates], [100 * e.high for e in estimates], color=colour)
    panel.plot([100 * e.value for e in estimates], rows, "o", color=colour, label=label)


def _lengths_and_first_mover(sizes: Sequence[SizeFigures]) -> Figure:
    figure, (lengths, first) = _figure("Turns in a match (5th to 95th percentile)", "First mover wins (%)")
    lengths.boxplot(
        [figures.lengths for figures in sizes],
        positions=range(len(sizes)),
        orientation="horizontal",
        whis=(5, 95),
        showfliers=False,
        medianprops={"color": COLOURS[0]},
    )
    lengths.set_xlim(left=0)
    first.axvspan(48, 52, color=COLOURS[0], alpha=0.12, linewidth=0)
    _intervals(first, [figures.first_mover for figures in sizes], 0, COLOURS[0])
    for panel in (lengths, first):
        panel.set_yticks(range(len(sizes)), _labels(sizes))
        panel.set_ylim(len(sizes) - 0.5, -0.5)
    lengths.set_ylabel("size + head start")
    return figure


def _play(sizes: Sequence[SizeFigures]) -> Figure:
    figure, (meetings, purse) = _figure("In a match, both sides together", "Command points of one side in a match")
    for panel, names, among in ((meetings, ("snatch", "tag", "catch"), 1), (purse, ("earned", "spent"), 2)):
        for number, name in enumerate(names):
            rows = [row + 0.27 * (number - (len(names) - 1) / 2) for row in range(len(sizes))]
            values = [figures.averages.get(name, 0) / among for figures in sizes]
            panel.barh(rows, values, 0.25, color=COLOURS[number], label=name)
        panel.set_yticks(range(len(sizes)), _labels(sizes))
        panel.invert_yaxis()
        panel.margins(x=0.25)
        panel.legend(frameon=False, loc="upper right")
    return figure


def _worth(bonuses: Sequence[BonusFigures]) -> Figure:
    figure, (panel,) = _figure("Change in one side's win rate (percentage points, with 95% intervals)")
    panel.axvline(0, color="grey", linewidth=0.8)
    _intervals(panel, [figures.free.change for figures in bonuses], -0.12, COLOURS[0], "it gets the bonus free")
    _intervals(panel, [figures.forbidden.change for figures in bonuses], 0.12, COLOURS[1], "it may not buy the bonus")
    panel.set_yticks(range(len(bonuses)), [f"{b.name} ({b.cost})" for b in bonuses], parse_math=False)
    panel.invert_yaxis()
    panel.legend(frameon=False)
    return figure
