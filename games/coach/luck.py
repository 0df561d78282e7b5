"""The chance before each throw, and what the throw did to it. Both are worked out with the fog lifted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from games.bots.judge.knowledge import TracedScenes
from games.bots.judge.network import Network, trained
from games.bots.judge.quick import QuickPlayer
from games.bots.judge.scenes import Scenes
from games.bots.judge.search import Effort, Stage
from games.bots.tables import Ints
from games.coach.calibration import calibrated
from games.engine import State, Throw, start

EFFORT, BREADTH = Effort(samples=1, short_walks=2, stages=[Stage(plans=1, samples=1)]), 5


@dataclass(frozen=True, slots=True)
class ThrowLuck:
    """`chance` is red's chance before a throw, and `luck` is what the throw added to the thrower's."""

    chance: float
    luck: float
    # The same luck, shrunk so that no throw could take the chance below nought or above one. Its mean is still nought.
    bounded: float


def luck_of_throws(
    endings: Sequence[State], throws: Sequence[Throw], opening: State, traces: Sequence[Ints] | None = None
) -> list[ThrowLuck]:
    """`endings` has each turn but the last, as it stood just before it was ended.

    With `traces`, which are for the start and then for each of those, the knowing judge is asked.
    """
    # Blue has "just moved" in turn 0, and no double has earned anything yet.
    before = [replace(start(opening.field, opening.rules, lambda turn, lucky: (1, 2)).state, turn=0), *endings]
    found: dict[int, ThrowLuck] = {}
    for parity in range(min(2, len(throws))):
        turns = range(parity, len(throws), 2)
        ended, judge = Scenes.of_states([before[n] for n in turns]), trained()
        if traces:
            ended, judge = TracedScenes.traced(ended, np.stack([traces[n] for n in turns], axis=2)), calibrated()
        found |= zip(turns, _of_one_side(judge, ended, [throws[n] for n in turns]), strict=True)
    return [found[number] for number in range(len(throws))]


def _of_one_side(judge: Network, ended: Scenes, throws: Sequence[Throw]) -> list[ThrowLuck]:
    enemys_chances, scenes = judge.judge(ended), ended.next_turn()
    odds = [_odds(lowest=2 if is_lucky else 1) for is_lucky in scenes.us.effects["no_ones"]]
    cases = [(number, *throw) for number, counts in enumerate(odds) for throw in counts]
    numbers, first, second = np.array(cases).T
    thrown = scenes.take(numbers)
    points = thrown.throw(first, second)
    played = QuickPlayer(judge, EFFORT, BREADTH).play(thrown, thrown, points, np.zeros(len(cases)))
    worth = dict(zip(cases, judge.judge(played).tolist(), strict=True))
    fortunes = []
    for number, (counts, throw, enemys) in enumerate(zip(odds, throws, enemys_chances.tolist(), strict=True)):
        mean = sum(count * worth[number, *one] for one, count in counts.items()) / counts.total()
        lucks = {one: worth[number, *one] - mean for one in counts}
        room = min([1, *((enemys if luck > 0 else 1 - enemys) / abs(luck) for luck in lucks.values() if luck)])
        luck = lucks[_like(throw)]
        fortunes.append(ThrowLuck(1 - enemys if scenes.mover == "red" else enemys, luck, room * luck))
    return fortunes


def _odds(lowest: int) -> Counter[Throw]:
    return Counter(_like((first, second)) for first, second in product(range(lowest, 7), repeat=2))


def _like(throw: Throw) -> Throw:
    """One throw stands for all those with the same points that are no doubles."""
    return throw if throw[0] == throw[1] else (0, sum(throw))
