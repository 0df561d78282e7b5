"""What the dice are likely to give."""

from functools import cache
from itertools import product

from games.bots.ground import FAR
from games.engine import Side, View


def next_throw_reaches(view: View, side: Side) -> tuple[float, ...]:
    """By distance, the chance that the side's next throw covers it."""
    return reaches("lucky_luke" in view.bonuses[side], "rapid_runner" in view.bonuses[side])


@cache
def reaches(lucky: bool, rapid: bool) -> tuple[float, ...]:
    totals = [a + b + rapid for a, b in product(range(1 + lucky, 7), repeat=2)]
    return tuple(sum(total >= distance for total in totals) / len(totals) for distance in range(FAR + 1))
