"""Where one enemy child may have walked in a turn, by the learnt habits and by what was and was not seen of him."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from games.bots.enemy_turn import Trail
from games.bots.judge.knowledge import ways_back
from games.bots.master.habits import RAIDER, THIEF, Habits, Setting, Strides, spending_of
from games.bots.tables import Flags, Floats, Ints

# A map is followed from at most so many of its cells.
ORIGINS = 80
# By how many watched cells lie on the plain way, the chance that he took another and was not seen.
SLIPS_BY = np.array([1, 0.4, 0.2, 0.08, 0.02])
# What is left of a walk's chance for each point of a detour, and for each point more than he had.
DETOUR, OVERSPENT = 0.45, 1e-6
# What was seen did happen, and he is somewhere, however unlikely it all seemed.
FAINTEST = 1e-11


@dataclass(frozen=True, slots=True)
class Footsteps:
    habits: Habits
    setting: Setting
    # Where he may stand unseen at the end of the turn.
    hidden: Flags

    def endings(self, befores: Floats, role: int, trail: Trail, snatched_after: int | None = None) -> Floats:
        """By what the runner spends, map, what this child spends, and cell: how well that ending fits the evidence.

        `befores` are maps of where he began. `snatched_after` is how long his trail was when he took the flag.
        """
        points, flag = self.setting.points, self.setting.tables.routes[self.setting.foe].flag
        origins, chances = _thinned(befores)
        spent, cells = np.zeros(len(origins), np.intp), trail.cells
        if snatched_after is not None:
            arrivals = self._walks(origins, spent, chances, RAIDER, [*cells[:snatched_after], flag], stops=True)
            # A catch or a tag is where he stopped, even if it came before the snatch and he cannot be the thief.
            cells, role = cells[min(snatched_after, len(cells) - bool(trail.ended_by)) :], THIEF
            origins, spent, chances = np.full(points + 1, flag), np.arange(points + 1), arrivals[0, :, :, flag]
        cells = cells or ([] if trail.in_sight is None else [trail.in_sight])
        stops = bool(trail.ended_by) or trail.in_sight is not None
        by_points = self._walks(origins, spent, chances, role, cells, stops=stops)
        is_class = spending_of(np.arange(points + 1), points) == np.arange(3)[:, None]
        ends = is_class @ by_points
        if not stops:
            return np.asarray((ends + FAINTEST / len(self.hidden)) * self.hidden)
        # A catcher has retreated to a neighbour.
        last = np.zeros(len(self.hidden))
        if trail.in_sight is None and trail.ended_by == "catch":
            last[self.setting.tables.exits[:, cells[-1]]] = 1
            last *= self.hidden + FAINTEST
            last[-1] = 0
        else:
            last[cells[-1] if trail.in_sight is None else trail.in_sight] = 1
        return np.asarray((ends[..., cells[-1], None] + FAINTEST) * last)

    def _walks(self, origins: Ints, spent: Ints, chances: Floats, role: int, seen: list[int], *, stops: bool) -> Floats:
        """As `endings`, but by the points spent. He passed the cells `seen`, and if he `stops`, went no further."""
        setting, size = self.setting, self.setting.tables.size
        strides = Strides.within(setting, origins, setting.points - spent)
        likings, source, end = self.habits.likings(setting, role, strides), strides.source, strides.end
        if not seen:
            walked, fits = strides.length, self._unseen(strides.start, end)
        else:
            distance = setting.tables.routes[setting.foe].distance
            between = sum(int(distance[a, b]) for a, b in pairwise(seen))
            walked = distance[strides.start, seen[0]].astype(np.intp) + between + distance[seen[-1], end]
            onward = np.arange(size) == seen[-1] if stops else self._unseen(np.array(seen[-1]), np.arange(size))
            fits = self._unseen(origins, np.array(seen[0]))[source] * onward[end]
            fits *= DETOUR ** np.minimum(walked - strides.length, 20) * OVERSPENT ** (walked - strides.budget).clip(
                0, 3
            )
        places = np.minimum(spent[source] + walked, setting.points) * size + end
        sums = [
            [np.bincount(places, liking * fits * row[source], (setting.points + 1) * size) for row in chances]
            for liking in likings
        ]
        return np.array(sums).reshape(len(likings), len(chances), -1, size)

    def _unseen(self, starts: Ints, ends: Ints) -> Floats:
        """The chance that nothing was seen of a child between these cells."""
        tables, (starts, at) = self.setting.tables, np.broadcast_arrays(starts, ends)
        back, rows = ways_back(tables, tables.routes[self.setting.foe]), starts * tables.size
        count = np.zeros(at.shape, np.intp)
        for _ in range(self.setting.points - 1):
            at = back.take(rows + at)
            count += self.setting.watched.take(at) & (at != starts)
        return np.asarray(SLIPS_BY.take(count, mode="clip"))


def _thinned(maps: Floats) -> tuple[Ints, Floats]:
    """Some cells to stand for the maps, and their chances by map. Faint cells get more than their share of them."""
    bounds = np.cumsum(shares := np.sqrt(maps.sum(axis=0)))
    cells = np.unique(np.searchsorted(bounds, (np.arange(ORIGINS) + 0.5) / ORIGINS * bounds[-1]))
    chances = maps[:, cells] / np.minimum(ORIGINS * shares[cells] / bounds[-1], 1) + FAINTEST
    return cells, chances / chances.sum(axis=1, keepdims=True)
