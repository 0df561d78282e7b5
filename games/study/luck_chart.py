"""The dice page's chart of each side's throws, and its verdict on their luck."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from games.engine import SIDES
from games.models import DiceRoll, Match, Seat
from games.study.dice_log import Luck, Tally, luck_of

# In the units of the chart's viewBox.
BAR_SPACING, BASELINE, TALLEST_BAR, LABEL_GAP = 30, 120, 100, 6


@dataclass(frozen=True, slots=True)
class Bar:
    """How often one sum came up. `top`, `odds` and `label` are the y of the bar, the dotted line and the count."""

    sum: int
    tally: Tally
    x: int
    top: int
    odds: int
    label: int


@dataclass(frozen=True, slots=True)
class Chart:
    seat: Seat
    luck: Luck
    bars: list[Bar]
    verdict: str


def charts_of(match: Match, rolls: Sequence[DiceRoll]) -> list[Chart]:
    """Red's chart and Blue's, on one scale so that they can be compared."""
    lucks = {side: luck_of([roll for roll in rolls if roll.turn.side == side]) for side in SIDES}
    tallest = max(max(tally.thrown, tally.expected) for luck in lucks.values() for tally in luck.sums.values())
    return [Chart(match.sides[side], luck, _bars(luck, tallest), verdict_on(luck)) for side, luck in lucks.items()]


def _bars(luck: Luck, tallest: float) -> list[Bar]:
    def y_of(count: float) -> int:
        return BASELINE - round(TALLEST_BAR * count / tallest)

    return [
        Bar(
            sum=total,
            tally=tally,
            x=BAR_SPACING * place + BAR_SPACING // 2,
            top=y_of(tally.thrown),
            odds=y_of(tally.expected),
            label=y_of(max(tally.thrown, tally.expected)) - LABEL_GAP,
        )
        for place, (total, tally) in enumerate(luck.sums.items())
    ]


def verdict_on(luck: Luck) -> str:
    """How far the total of the throws is from the odds, and how rare that is."""
    gap = round(luck.pips.thrown - luck.pips.expected)
    if gap == 0:
        return gettext("Exactly what the odds expect.")
    in_100 = 100 * (1 - (luck.chance_of_less if gap > 0 else luck.chance_of_more))
    times = round(in_100)
    if gap > 0 and in_100 < 1:
        verdict = gettext("%(gap)s above the odds. Fair dice end up at least that far above less than once in 100.")
    elif in_100 < 1:
        verdict = gettext("%(gap)s below the odds. Fair dice end up at least that far below less than once in 100.")
    elif gap > 0:
        verdict = ngettext(
            "%(gap)s above the odds. Fair dice end up at least that far above about once in 100.",
            "%(gap)s above the odds. Fair dice end up at least that far above about %(times)s times in 100.",
            times,
        )
    else:
        verdict = ngettext(
            "%(gap)s below the odds. Fair dice end up at least that far below about once in 100.",
            "%(gap)s below the odds. Fair dice end up at least that far below about %(times)s times in 100.",
            times,
        )
    return verdict % {"gap": abs(gap), "times": times}
