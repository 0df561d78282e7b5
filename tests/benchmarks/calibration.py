"""Whether the chances of a review are the real rates of winning, in each tenth of the range.

python -m tests.benchmarks.calibration RECORD...

Every position counts once for each side. The real rate is given plainly, and less the luck of the later throws, which
is nought on average and most of the noise. The intervals come from drawing whole matches again. Records in several
folders are also reported by folder.
"""

import json
import os
import sys
from collections import defaultdict
from pathlib import Path

from games.bots.thinker import ONE_THREAD, core_count

os.environ.update(ONE_THREAD)

import numpy as np

from games.coach.calibration import BOLDNESS, LONE_THIEF, calibrated
from games.coach.luck import luck_of_throws
from games.coach.story import ReplayedMatch
from games.engine import other, view_for
from games.lab.batch import work_through

SAMPLES = 64


def positions_of(path):
    """After each turn, for its mover: the chance with the fog lifted and by what he knew, the result, his luck, and
    whether he and his enemy have a thief.
    """
    story, random = ReplayedMatch(json.loads(path.read_text())), np.random.default_rng(0)
    knowledge, winner, known, thieves = story.new_knowledge(), story.last.outcome.winner, [], []
    traces = [story.traces_at(None, knowledge)]
    for turn in story.turns[:-1]:
        traces.append(story.traces_at(turn.ending, knowledge))
        state, side = turn.ending.state, turn.ending.state.to_move
        own = knowledge[side].catch_up(story.events[side][: turn.ending.known[side]])
        known.append(calibrated().judge(own.imagine(view_for(state, side), SAMPLES, random)).mean())
        thieves.append((state.is_stolen(other(side)), state.is_stolen(side)))
    throws = luck_of_throws(story.endings, story.throws, story.last, traces)[1:]
    is_red = np.arange(len(throws)) % 2 == 0
    reds = np.array([throw.chance for throw in throws])
    reds_luck = np.cumsum((np.where(is_red, -1, 1) * [throw.luck for throw in throws])[::-1])[::-1]
    results = np.where(is_red, winner == "red", winner == "blue") if winner else 0.5 + 0 * reds
    lifted, luck = np.where(is_red, reds, 1 - reds), np.where(is_red, reds_luck, -reds_luck)
    return np.array([lifted, known, results, luck, *np.transpose(thieves)])


def sums_of(chances, results, luck):
    """By tenth: the positions, and the sums of their stated chances, results, and results less luck."""
    chances, results, luck = np.append(chances, 1 - chances), np.append(results, 1 - results), np.append(luck, -luck)
    tenths = np.minimum(10 * chances, 9).astype(int)
    return [np.bincount(tenths, one, 10) for one in (np.ones(len(chances)), chances, results, results - luck)]


def best_correction(chances, results, ours, theirs):
    """The `BOLDNESS` and `LONE_THIEF` with the least squared error, by Gauss and Newton's method."""
    chances, flags = chances.clip(1e-6, 1 - 1e-6), (ours + theirs).astype(int)
    judges = (np.log(chances / (1 - chances)) - LONE_THIEF * (theirs - ours)) / np.take(BOLDNESS, flags)
    terms = np.column_stack([*(judges * (flags == count) for count in range(3)), theirs - ours])
    numbers = np.array([*BOLDNESS, LONE_THIEF])
    for _ in range(20):
        fitted = 1 / (1 + np.exp(-terms @ numbers))
        numbers += np.linalg.lstsq(terms * (fitted * (1 - fitted))[:, None], results - fitted)[0]
    return numbers


def report(title, matches):
    draws = np.random.default_rng(0).multinomial(len(matches), np.full(len(matches), 1 / len(matches)), 1000)
    lifted, known, results, luck, *thieves = np.hstack(matches)
    print(f"{title}: {len(results):,} positions of {len(matches)} matches.")
    best = best_correction(lifted, results - luck, *thieves)
    print("BOLDNESS = ({:.2f}, {:.2f}, {:.2f}) and LONE_THIEF = {:.2f} would fit these best.".format(*best))
    for number, (name, chances) in enumerate({"With the fog lifted": lifted, "By what the side knew": known}.items()):
        by_match = np.array([sums_of(one[number], *one[2:4]) for one in matches])
        again, (count, *sums) = np.tensordot(draws, by_match, 1), by_match.sum(axis=0)
        plain, steady = (1.96 * ((again[:, row] - again[:, 1]) / again[:, 0]).std(axis=0) for row in (2, 3))
        print(f"{name}: Brier {((chances - results) ** 2).mean():.4f}.")
        stated, real, less_luck = np.array(sums) / count
        for row in list(zip(stated, real, plain, less_luck, steady, strict=True))[:5]:
            print("  stated {:5.1%}, real {:5.1%} ± {:.1%}, less luck {:5.1%} ± {:.1%}".format(*row))


def main(paths):
    matches = list(work_through(positions_of, paths, workers=core_count(), label="judging", unit="match"))
    folders = defaultdict(list)
    for path, match in zip(paths, matches, strict=True):
        folders[path.parent].append(match)
    for title, some in [*(folders.items() if len(folders) > 1 else ()), ("All", matches)]:
        report(title, some)


if __name__ == "__main__":
    main(sorted(map(Path, sys.argv[1:])))
