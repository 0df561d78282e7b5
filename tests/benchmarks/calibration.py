"""Whether the `chance` of a review is the real rate of winning, in each tenth of the range.

python -m tests.benchmarks.calibration RECORD...

Every position counts once for each side. The intervals come from drawing whole matches again.
"""

import json
import os
import sys
from pathlib import Path

from games.bots.thinker import ONE_THREAD

os.environ.update(ONE_THREAD)

import numpy as np

from games.bots.judge.knowledge import TracedScenes
from games.bots.judge.network import calibrated, trained
from games.bots.judge.scenes import Scenes
from games.coach.story import ReplayedMatch


def sums_of(path):
    """By judge and tenth: the positions, and the sums of their stated chances, results and squared errors."""
    story, sums = ReplayedMatch(json.loads(Path(path).read_text())), np.zeros((2, 4, 10))
    knowledge, winner = story.new_knowledge(), story.last.outcome.winner
    traces = [story.traces_at(turn.ending, knowledge) for turn in story.turns[:-1]]
    for parity in (0, 1):
        scenes = Scenes.of_states(story.endings[parity::2])
        traced = TracedScenes.traced(scenes, np.stack(traces[parity::2], axis=2))
        score = float(scenes.mover == winner) if winner else 0.5
        for row, movers in zip(sums, (calibrated().judge(traced), trained().judge(scenes)), strict=True):
            for chances, result in ((movers, score), (1 - movers, 1 - score)):
                tenths, each = np.minimum(10 * chances, 9).astype(int), np.ones(len(chances))
                row += [np.bincount(tenths, one, 10) for one in (each, chances, result * each, (chances - result) ** 2)]
    return sums


def main(paths):
    sums = np.array([sums_of(path) for path in sorted(paths)])
    draws = np.random.default_rng(0).multinomial(len(sums), np.full(len(sums), 1 / len(sums)), 1000)
    for name, by_match in zip(("The coach's judge", "The first judge"), sums.swapaxes(0, 1), strict=True):
        count, stated, real, errors = by_match.sum(axis=0)
        again = np.tensordot(draws, by_match, 1)
        margins = 1.96 * ((again[:, 2] - again[:, 1]) / again[:, 0]).std(axis=0)
        print(f"{name}, {count.sum() / 2:,.0f} positions, {len(sums)} matches: Brier {errors.sum() / count.sum():.4f}")
        for row in zip(stated / count, real / count, margins, strict=True):
            print("  stated {:5.1%}, real {:5.1%} ± {:.1%}".format(*row))


if __name__ == "__main__":
    main(sys.argv[1:])
