"""The judge of positions, and its training."""

from dataclasses import replace
from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command

from games.bots.judge.network import WEIGHTS, Network, reds_chances, trained
from games.bots.lab.self_play import Experience, Series, play_series
from games.bots.lab.training import race_trial, trial_of
from games.engine import Outcome, Rules, generate_field, start
from games.engine.hexes import distance

FIELD = generate_field("small", 1)


def opening(turn=1):
    return replace(start(FIELD, Rules(), lambda turn, lucky: (3, 4)).state, turn=turn)


def with_thief(side, hexes_from_home, turn):
    state = opening(turn)
    thief, away = state.teams[side][0], FIELD.hexes_in(FIELD.mask("."))
    thief.at = next(at for at in away if distance(at, FIELD.homes[side]) == 6 + hexes_from_home)
    thief.carrying = True
    return state


def test_on_fields_that_it_has_not_seen_it_beats_the_best_count_of_the_race():
    unseen = Experience.joined(play_series(Series("normal", seed, 8)) for seed in range(10_001, 10_017, 4))
    # The count is even fitted to these very matches.
    assert trial_of(trained().chances(unseen.rows), unseen.scores).brier < race_trial(unseen, unseen).brier


def test_it_knows_a_won_race_for_either_side_and_a_finished_match():
    over = replace(opening(), outcome=Outcome("blue", "resign"))
    even, red, blue, *ended = reds_chances(
        [opening(0), with_thief("red", 2, 2), with_thief("blue", 2, 3), over, opening(200)]
    )
    assert 0.4 < even < 0.65 and red > 0.9 and blue < 0.1 and ended == [0, 0.5]


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 1_000_000


def test_a_trial_finds_chances_that_are_too_bold():
    scores = np.array([1, 1, 1, 0] * 5 + [0, 0, 0, 1] * 5, np.float32)
    honest, bold = (trial_of(np.repeat([high, 1 - high], 20), scores) for high in (0.75, 0.95))
    assert (honest.widest_gap, bold.widest_gap, bold.right) == pytest.approx((0, 0.2, 0.75))
    assert honest.brier < bold.brier


def test_training_from_a_seed_gives_the_same_weights_with_any_number_of_workers(tmp_path):
    small = ("--fields", "1", "--matches", "2", "--trial-fields", "1", "--passes", "2", "--seed", "4")
    for workers in "12":
        call_command(
            "trainjudge", *small, "--workers", workers, "--out", tmp_path / workers, stdout=(said := StringIO())
        )
    first, second = (Network.load(tmp_path / workers / "weights.npz").layers for workers in "12")
    assert all(map(np.array_equal, first, second)) and [len(one) for one in first] == [
        len(one) for one in trained().layers
    ]
    assert "widest gap in a tenth" in said.getvalue() and (tmp_path / "1" / "judge.png").exists()
