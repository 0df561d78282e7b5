"""Chooses who meets whom in a league. It knows nothing of the database."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

Two = frozenset[int]


@dataclass(frozen=True)
class Seeker:
    key: int
    # How many more matches he wants.
    room: int
    # The lowest chooses first.
    urgency: tuple[int, ...]


def choose_pairs(seekers: Sequence[Seeker], barred: Collection[Two], met: Mapping[Two, int]) -> list[tuple[int, int]]:
    """`seekers` come in the table's order. Afterwards, no two who still have room may meet.

    Each in turn takes the nearest of those whom he has met least often, until nobody can.
    """
    room, free = [seeker.room for seeker in seekers], list(range(len(seekers)))
    choosers, pairs, taken = sorted(free, key=lambda place: seekers[place].urgency), [], set(barred)

    def partner_of(place: int) -> int | None:
        best, fewest = None, 0
        for other in _nearest_first(free, place):
            two = frozenset((seekers[place].key, seekers[other].key))
            if two not in taken and (best is None or met.get(two, 0) < fewest):
                best, fewest = other, met.get(two, 0)
                if not fewest:
                    break
        return best

    while choosers:
        served = []
        for place in choosers:
            if room[place] and (other := partner_of(place)) is not None:
                pairs.append((seekers[place].key, seekers[other].key))
                taken.add(frozenset(pairs[-1]))
                served.append(place)
                for one in (place, other):
                    room[one] -= 1
                    if not room[one]:
                        del free[bisect_left(free, one)]
        choosers = served
    return pairs


def _nearest_first(free: Sequence[int], place: int) -> Iterator[int]:
    index = bisect_left(free, place)
    sides = zip_longest(range(index - 1, -1, -1), range(index + 1, len(free)))
    near = (sorted((free[i] for i in both if i is not None), key=lambda other: abs(other - place)) for both in sides)
    return chain.from_iterable(near)
