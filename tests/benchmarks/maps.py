"""How well Hard's maps and Master's place an unseen enemy, in matches that neither has learnt from.

python -m tests.benchmarks.maps RECORD...
"""

import json
import os
import sys
from collections import defaultdict
from pathlib import Path

from games.bots.thinker import ONE_THREAD

os.environ.update(ONE_THREAD)

import numpy as np

from games.bots.belief import Belief
from games.bots.judge.scenes import Scenes
from games.bots.master.knowledge import Knowledge
from games.coach.story import ReplayedMatch
from games.engine import SIDES

# A map that gives the true hex less than this has lost the child.
LOST = 0.001


def main(paths):
    chances = defaultdict(list)
    for path in paths:
        story = ReplayedMatch(json.loads(Path(path).read_text()))
        tables = Scenes.of_states([story.last]).tables
        for kind in (Belief, Knowledge):
            kept = {side: kind(tables, side, story.last.rules) for side in SIDES}
            for turn in story.turns:
                side, them = turn.opening.state.to_move, Scenes.of_states([turn.opening.state]).them
                belief = kept[side].catch_up(story.events[side][: turn.opening.known[side]])
                for child in {0, 1, 2} - belief.in_sight.keys() - belief.out:
                    role = "thief" if child == them.thief[0] else "other child"
                    chances[role, kind.__name__].append(belief.chances(child)[them.cells[child, 0]])
    for (role, kind), found in sorted(chances.items()):
        print(f"{kind} loses an unseen {role} in {np.mean(np.less(found, LOST)):.1%} of {len(found):,} cases.")


if __name__ == "__main__":
    main(sys.argv[1:])
