"""The correction that makes the knowing judge's chances fit to be stated."""

from functools import cache

import numpy as np
import pytest

from games.bots.judge.knowledge import TracedScenes
from games.bots.judge.network import knowing
from games.bots.judge.scenes import Scenes
from games.coach.calibration import BOLDNESS, LONE_THIEF, calibrated
from games.coach.story import ReplayedMatch
from games.engine import Rules, generate_field, other
from games.lab.match import Fixture, play_match
from tests.benchmarks.calibration import best_correction


@cache
def positions():
    """The judge's chance, the stated one, and whether the mover and his enemy have a thief. The last is a win."""
    fixture = Fixture("easy", "normal", "small", 1, Rules(), keep_record=True, field=generate_field("small", 2))
    story, rows = ReplayedMatch(play_match(fixture).record), []
    for state in (*story.endings, story.last):
        scenes = TracedScenes.traced(Scenes.of_states([state]))
        thieves = state.is_stolen(other(state.to_move)), state.is_stolen(state.to_move)
        rows.append([*knowing().judge(scenes), *calibrated().judge(scenes), *thieves])
    return np.array(rows, float).T


def test_a_won_match_stays_certain_and_a_lone_thiefs_lead_is_cut():
    judged, stated, ours, theirs = positions()
    leads = (ours > theirs) & (judged > 0.5) & (judged < 1)
    assert stated[-1] == 1 and leads.any() and (stated[leads] < judged[leads]).all()
    assert ((stated >= 0) & (stated <= 1)).all()


@pytest.mark.parametrize("are_the_judges", [False, True])
def test_the_benchmark_finds_the_correction_that_the_results_follow(are_the_judges):
    judged, stated, ours, theirs = positions()[:, :-1]
    assert set(ours + theirs) == {0, 1, 2}
    found = best_correction(stated, judged if are_the_judges else stated, ours, theirs)
    assert found == pytest.approx([1, 1, 1, 0] if are_the_judges else [*BOLDNESS, LONE_THIEF], abs=0.001)
