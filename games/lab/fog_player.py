"""The quick player of the knowing judge's training. Its guards cut the runner off, and its runner slips past them."""

import numpy as np

from games.bots.judge.features import COVERS
from games.bots.judge.quick import QuickPlayer, Walkers
from games.bots.judge.scenes import Scenes
from games.bots.tables import Floats, Ints

# Each purposeful goal is the best of so many cells drawn at random.
DRAWN = 14
# A guard makes for where the enemy's runner would be after so many points, and gives so many points for a bush.
AMBUSHES = ((4, 0.0), (9, 3.0), (13, 0.5))
# The points of progress that a runner gives to be out of reach, and to be out of sight.
CAUTIONS = ((10.0, 4.0), (40.0, 0.0), (25.0, 8.0))
# The styles of `Routes.runs` that a guard has no use for: veering left and right, and making for the enemy's zone.
RUNNERS_STYLES = [1, 2, 4]


class ShrewdPlayer(QuickPlayer):
    """Goals at random seldom defend well, and a judge that learnt from them alone would overrate every run."""

    __slots__ = ()

    def likely_goals(self, scenes: Scenes, walkers: Walkers) -> Ints:
        goals, cells = (
            super().likely_goals(scenes, walkers),
            self.draw(scenes.us.routes, walkers, DRAWN).astype(np.intp),
        )
        is_runner = (walkers.child[:, None] == scenes.us.runner) | walkers.carrying
        dislikes = np.where(is_runner, _risks(scenes, walkers, cells), _detours(scenes, cells))
        purposeful = np.take_along_axis(cells, dislikes.argmin(axis=1), axis=0)
        # A goal that is listed twice is judged once.
        goals[RUNNERS_STYLES] = np.where(is_runner, goals[RUNNERS_STYLES], goals[0])
        return np.concatenate([purposeful, goals])


def _detours(scenes: Scenes, cells: Ints) -> Floats:
    """By ambush, and then as `cells`, how far each is from the enemy runner's way."""
    size, them, bush = scenes.tables.size, scenes.them, scenes.tables.bush.take(cells)
    runners, rows = them.node_of(them.runner), cells * size
    spots = [them.routes.straight_on(runners, points) for points, _ in AMBUSHES]
    gaps = [scenes.us.routes.distance.take(rows + spot) for spot in spots]
    return np.array([gap - liking * bush for gap, (_, liking) in zip(gaps, AMBUSHES, strict=True)], np.float32)


def _risks(scenes: Scenes, walkers: Walkers, cells: Ints) -> Floats:
    """By caution, and then as `cells`, how far each is from winning, and how dangerous."""
    tables, them = scenes.tables, scenes.them
    pairs = (them.cells * tables.size)[:, None, None] + cells
    danger = COVERS.take(them.routes.distance.take(pairs).min(axis=0))
    is_seen = tables.sees.take(pairs).any(axis=0) & ~tables.bush.take(cells)
    to_go = scenes.us.routes.to_go.take(cells + tables.size * walkers.carrying)
    return np.array([to_go + reach * danger + sight * is_seen for reach, sight in CAUTIONS], np.float32)
