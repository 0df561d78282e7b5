"""What the dice are likely to give."""

from functools import cache
from itertools import product

from games.bots.ground import FAR
from games.engine import Side, View


def next_throw_reaches(view: View, side: Side) -> tuple[float, ...]:
    """By distance, the chance that the side's next throw covers it."""
    return reaches(*view.next_throw(side))


@cache
def reaches(no_ones: bool = False, extra_points: int = 0) -> tuple[float, ...]:
    totals = [a + b + extra_points for a, b in product(range(1 + no_ones, 7), repeat=2)]
    return tuple(sum(total >= distance for total in totals) / len(totals) for distance in range(FAR + 1))
