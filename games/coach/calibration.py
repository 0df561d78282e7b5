"""The chances that are stated to players: the knowing judge's, corrected by the results of simulated matches.

The judge learnt from a sketch of the rules, in which an early lead holds, and a lone thief gets home, more often
than in the engine. `python -m tests.benchmarks.calibration` fits the four numbers below.
"""

from functools import cache

import numpy as np

from games.bots.judge.features import Rows
from games.bots.judge.network import Network, knowing
from games.bots.judge.scenes import Scenes
from games.bots.tables import NOBODY

# By how many flags are being carried, the factor on the judge's log-odds.
BOLDNESS = (0.75, 0.84, 1.0)
# The log-odds that are then taken from the only side that has a thief.
LONE_THIEF = 0.14


class CalibratedJudge(Network):
    __slots__ = ()

    def judge(self, scenes: Scenes) -> Rows:
        ours, theirs = (np.where(camp.thief == NOBODY, 0, 1) for camp in (scenes.us, scenes.them))
        chances, boldness = super().judge(scenes), np.take(BOLDNESS, ours + theirs)
        # The odds are corrected without a logarithm, so that a won match stays at exactly 1.
        wins = chances**boldness * np.exp(LONE_THIEF * (theirs - ours))
        return np.asarray(wins / (wins + (1 - chances) ** boldness), np.float32)


@cache
def calibrated() -> Network:
    return CalibratedJudge(knowing().layers, knowing().describe)
