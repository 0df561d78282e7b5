"""What a runner's next throw holds for him, as numbers for the knowing judge: is there a way past the guards?"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from games.bots.ground import FIELDS_REMEMBERED, HIGHEST_THROW
from games.bots.judge.features import COVERS, NEAR, Lineup, Rows, lines_of_sight
from games.bots.tables import Flags, Ints, Routes, Tables

WIDTH = 17
# A low, a usual and a high throw.
THROWS = (5, 8, 11)
# The first of `Routes.runs`: straight on, veering left and veering right.
STYLES = 3


def prospects_of(tables: Tables, us: Lineup, them: Lineup, doubts: Rows) -> Iterator[Rows | Flags]:
    """Each item is one column, or one for each of several. `doubts` says how unsure we are of each enemy's place."""
    across = offsets(tables)
    own = across.take(us.cells[0])
    apart = (across.take(them.cells) - own) * np.where(own < 0, np.float32(-1), np.float32(1))
    apart *= them.cells != tables.nowhere
    yield from (abs(own), apart, abs(apart))

    # By enemy, throw, style and position.
    ends = _ends(tables, us.routes).take(us.node, axis=2)
    pairs = (them.cells * tables.size)[:, None, None] + ends
    gaps = them.routes.distance.take(pairs)
    widest = gaps.min(axis=0).max(axis=1)
    yield from (NEAR.take(widest), COVERS.take(them.dice + widest))
    yield (COVERS.take(them.dice_by_child + gaps[:, 1, 0]) * doubts).max(axis=0)
    is_watched = lines_of_sight(tables).take(pairs[:, :2]).min(axis=0) <= us.seen_from
    yield is_watched.sum(axis=1, dtype=np.float32) / STYLES
    yield _gains(us.routes).take(us.node)


@lru_cache(maxsize=FIELDS_REMEMBERED)
def offsets(tables: Tables) -> Rows:
    """By cell, how far it lies to one side of the line between the two homes, in tens of hexes."""
    return np.append(tables.sideways("red")[:-1] / 10, 0).astype(np.float32)


@lru_cache(maxsize=2 * FIELDS_REMEMBERED)
def _ends(tables: Tables, routes: Routes) -> Ints:
    """By throw, style and node, the cell on which a run ends."""
    runs = routes.runs[:STYLES].reshape(STYLES, -1, HIGHEST_THROW + 1)
    return np.ascontiguousarray(runs[:, :, THROWS].transpose(2, 0, 1) % tables.size)


@lru_cache(maxsize=2 * FIELDS_REMEMBERED)
def _gains(routes: Routes) -> Rows:
    """By node, the share of a usual throw that a runner still gains if he veers, which trees and edges cut down."""
    ends = routes.runs[1:STYLES, THROWS[1] :: HIGHEST_THROW + 1]
    return np.asarray((routes.to_go - routes.to_go[ends].max(axis=0)).clip(0, THROWS[1]) / THROWS[1], np.float32)
