"""Lines of sight, worked out once and kept as the shadows that trees cast.

A set of hexes is an int with bit `r * stride + q` for each, so moving a set is a shift.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

from games.engine.hexes import Hex, distance, within

ORIGIN: Hex = (0, 0)


@cache
def blockers(target: Hex) -> tuple[tuple[Hex, ...], ...]:
    """For each point on the line from [0, 0], its nearest hexes. Trees on all of one group block the line.

    >>> blockers((1, 1))
    (((0, 1), (1, 0)),)
    """
    n = distance(ORIGIN, target)
    groups = []
    for i in range(1, n):
        # Scaled by n, so that a point exactly on an edge is a tie between whole numbers.
        q, r = target[0] * i, target[1] * i
        gaps = {}
        for near_q in (q // n, q // n + 1):
            for near_r in (r // n, r // n + 1):
                dq, dr = near_q * n - q, near_r * n - r
                gaps[near_q, near_r] = dq * dq + dq * dr + dr * dr
        least = min(gaps.values())
        groups.append(tuple(at for at, gap in gaps.items() if gap == least))
    return tuple(groups)


@dataclass(frozen=True, slots=True)
class Shadows:
    """Sets of hexes around a viewer, who stands on bit `centre`."""

    centre: int
    in_range: int
    # By a tree's bit: what it hides alone, and what it hides together with the tree on another bit.
    alone: dict[int, int]
    together: dict[int, tuple[tuple[int, int], ...]]

    def seen_past(self, trees: int) -> int:
        trees &= self.in_range
        hidden = 0
        while trees:
            bit = trees.bit_length() - 1
            trees ^= 1 << bit
            hidden |= self.alone.get(bit, 0)
            for partner, shadow in self.together.get(bit, ()):
                if trees >> partner & 1:
                    hidden |= shadow
        return self.in_range & ~hidden


@lru_cache(maxsize=64)
def shadows_for(stride: int, sight: int) -> Shadows:
    centre = sight * stride + sight
    in_range = 0
    alone: dict[int, int] = {}
    pairs: dict[int, dict[int, int]] = {}
    for target in within(ORIGIN, sight):
        target_mask = 1 << centre + target[1] * stride + target[0]
        in_range |= target_mask
        for group in blockers(target):
            *partner, bit = sorted(centre + r * stride + q for q, r in group)
            shadows, key = (pairs.setdefault(bit, {}), partner[0]) if partner else (alone, bit)
            shadows[key] = shadows.get(key, 0) | target_mask
    return Shadows(centre, in_range, alone, {bit: tuple(shadows.items()) for bit, shadows in pairs.items()})
