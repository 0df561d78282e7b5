"""A cheap stand-in for the fog, for the matches that the judge learns from.

A side that does not see an enemy guesses at a hidden cell near the true one. The longer he has been unseen, and the
further he has walked, the wider its guesses spread.
"""

import numpy as np

from games.bots.ground import FAR, HIGHEST_THROW
from games.bots.judge.features import lines_of_sight
from games.bots.judge.scenes import Camp, Scenes
from games.bots.tables import Flags, Ints, Tables
from games.engine import SIDES, other

# In steps: the widest spread, and the widest for a child who has not moved.
WIDEST, WIDEST_AT_REST = 7, 4
BUSHES_CONSIDERED = 24


class RoughFog:
    def __init__(self, tables: Tables, matches: int, random: np.random.Generator) -> None:
        self.tables, self.random = tables, random
        # By side, child and match, how far from the truth his enemy's guesses may be.
        self.spread = {side: np.zeros((3, matches), np.intp) for side in SIDES}
        self.bushes, self.bushes_within = {}, {}
        for side, routes in tables.routes.items():
            gaps = routes.distance[:, tables.bush]
            self.bushes[side] = np.flatnonzero(tables.bush)[np.argsort(gaps, axis=1)[:, :BUSHES_CONSIDERED]]
            counts = [(gaps <= steps + 1).sum(axis=1) for steps in range(WIDEST + 1)]
            self.bushes_within[side] = np.clip(np.stack(counts, axis=1), 1, BUSHES_CONSIDERED)

    def keep(self, matches: Ints) -> None:
        self.spread = {side: spread[:, matches] for side, spread in self.spread.items()}

    def guesses(self, scenes: Scenes, points: Ints, samples: int) -> Scenes:
        """What the mover imagines, in the order that a `Search` expects."""
        us, them, foe = scenes.us, scenes.them, other(scenes.mover)
        # A real runner looks about him on the way, and can think again.
        midway = us.routes.straight_on(us.node_of(us.runner), points // 3)
        lookouts = np.vstack([us.cells, midway])
        spread = self.spread[foe] = self.spread[foe] * ~self._is_seen(them.cells, lookouts, us, them)
        guesses = scenes.take(np.tile(np.arange(len(scenes)), samples))
        cells = np.repeat(them.cells[None], samples, axis=0)
        for _ in range(2):
            draws = self.random.random(cells.shape)
            in_the_open = them.routes.nearest[them.cells, (draws * them.routes.within[them.cells, spread]).astype(int)]
            in_a_bush = self.bushes[foe][them.cells, (draws * self.bushes_within[foe][them.cells, spread]).astype(int)]
            drawn = np.where(self.tables.bush[them.cells], in_a_bush, in_the_open)
            is_credible = (spread > 0) & (them.cells != self.tables.nowhere) & ~self._is_seen(drawn, lookouts, us, them)
            cells = np.where(is_credible, drawn, cells)
        guesses.them.cells[:] = cells.transpose(1, 0, 2).reshape(3, -1)
        return guesses

    def follow(self, before: Scenes, after: Scenes) -> None:
        """Notes what the enemy has seen of the mover's turn."""
        us, them, origins = after.us, after.them, before.us.cells
        walked = np.minimum(us.routes.distance[origins, us.cells], HIGHEST_THROW).astype(np.intp)
        spread = self.spread[after.mover]
        at_rest = np.maximum(spread, np.minimum(spread + 1, WIDEST_AT_REST))
        spread = np.where(walked, np.minimum(spread + 1 + walked // 2, WIDEST), at_rest)
        # He was seen to vanish into these bushes, and cannot leave them unseen.
        is_in_line = self.tables.sees[them.cells[:, None], us.cells].any(axis=0)
        spread = np.where(is_in_line, np.where(walked, 1, np.maximum(1, self.spread[after.mover])), spread)
        snatched = (us.thief == np.arange(3)[:, None]) & (before.us.thief != us.thief)
        spread = np.where(snatched, np.minimum(spread, 1 + us.routes.to_flag[us.cells] // 2), spread)
        self.spread[after.mover] = spread * ~self._is_seen(us.cells, them.cells, them, us)

    def _is_seen(self, cells: Ints, lookouts: Ints, seers: Camp, hiders: Camp) -> Flags:
        shortest = lines_of_sight(self.tables)[lookouts[:, None], cells[..., None, :, :]].min(axis=-3)
        uncovered = ~self.tables.bush[cells] | (seers.effects["bush_sight"] > 0)
        return np.asarray(
            (shortest <= np.where(hiders.stealth, hiders.stealth, FAR)) & uncovered | (hiders.caught_for > 0)
        )
