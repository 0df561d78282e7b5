"""Pairs a Swiss round, as the cheapest perfect matching of the entrants."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

Pairs = list[tuple[int, int | None]]

# What a pairing costs for each fault. One of any outweighs all the lesser ones of a round together.
REPEAT, THIRD_OF_A_SIDE, POINTS_APART, SECOND_OF_A_SIDE = 10**19, 10**16, 10**9, 10**6
# The matching takes cubic time, so it first tries only neighbours in the standings.
FIRST_REACH = 12


@dataclass
class Record:
    """An entrant's tournament so far."""

    key: int
    points: float = 0
    met: Counter[int] = field(default_factory=Counter)
    reds_over_blues: int = 0
    was_red_last: bool = False
    byes: int = 0


def pair_round_once(standings: Sequence[Record]) -> Pairs:
    """As `pair_round`, which takes seconds for hundreds, but it remembers its latest answers."""
    return _remembered(pickle.dumps(standings))


@lru_cache(maxsize=4)
def _remembered(standings: bytes) -> Pairs:
    return pair_round(pickle.loads(standings))


def pair_round(standings: Sequence[Record]) -> Pairs:
    """Red's key and blue's, the leaders first. A bye comes last, and has no blue."""
    # networkx is imported here, because it is slow to load and most processes never pair a round.
    import networkx

    reach, count = FIRST_REACH, len(standings)
    while True:
        graph = networkx.Graph()
        graph.add_weighted_edges_from(_costs(standings, reach))
        pairs = sorted(map(sorted, networkx.min_weight_matching(graph)), key=lambda pair: (pair[1] == count, pair[0]))
        is_clean = 2 * len(pairs) >= count and all(graph.edges[pair]["weight"] < THIRD_OF_A_SIDE for pair in pairs)
        if is_clean or reach >= count:
            break
        reach *= 3
    return [_sides(standings[a], standings[b]) if b < count else (standings[a].key, None) for a, b in pairs]


def _costs(standings: Sequence[Record], reach: int) -> Iterator[tuple[int, int, int]]:
    """The graph's edges, as (place, place, cost). The place after the last in the standings stands for the bye."""
    count = len(standings)
    for place, one in enumerate(standings):
        for lower, another in enumerate(standings[place + 1 : place + 1 + reach], place + 1):
            yield place, lower, _cost(one, another) + lower - place
    if count % 2:
        fewest = min(one.byes for one in standings)
        for place in [place for place, one in enumerate(standings) if one.byes == fewest][-reach:]:
            yield place, count, POINTS_APART * round(2 * standings[place].points) ** 2 + count - place


def _cost(one: Record, another: Record) -> int:
    leans = one.reds_over_blues, another.reds_over_blues
    shared_lean = max(min(leans), -max(leans), 0)
    return (
        REPEAT * one.met[another.key]
        + (THIRD_OF_A_SIDE if shared_lean > 1 else SECOND_OF_A_SIDE * shared_lean)
        + POINTS_APART * round(2 * (one.points - another.points)) ** 2
    )


def _sides(*pair: Record) -> tuple[int, int]:
    red, blue = sorted(pair, key=lambda one: (one.reds_over_blues, one.was_red_last))
    return red.key, blue.key
