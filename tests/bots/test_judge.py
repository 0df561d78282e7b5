"""The judge of positions, and its training."""

from dataclasses import replace
from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command

from games.bots.judge.network import WEIGHTS, Network, trained
from games.bots.judge.scenes import Scenes, basket_of
from games.bots.tables import number_of
from games.engine import BuyBonus, EndTurn, Move, Rules, generate_field, other, start
from games.engine.hexes import distance
from games.lab.match import Fixture, Table
from games.lab.self_play import Experience
from games.lab.trial import play_trial, race_trial, trial_of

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
    fields = [generate_field("small", seed) for seed in range(4)]
    fixtures = [Fixture("normal", "normal", "small", seed, Rules(), field=fields[seed % 4]) for seed in range(80)]
    unseen = Experience.joined(map(play_trial, fixtures))
    assert trial_of(trained().chances(unseen.rows), unseen.scores).brier < race_trial(unseen).brier


def test_it_knows_an_even_start_and_a_won_race_for_either_side():
    states = opening(0), with_thief("red", 2, 2), with_thief("blue", 2, 2), with_thief("blue", 0, 2)
    even, lost, nearly_won, won = trained().judge(Scenes.of_states(states))
    assert 0.4 < even < 0.6 and lost < 0.1 and 0.9 < nearly_won < won == 1


def test_its_sketch_of_the_rules_follows_the_engine_through_whole_matches():
    compared = set()
    for seed in range(6):
        table = Table(Fixture(*["tests.bots.players:Erratic"] * 2, "small", seed, Rules(), field=FIELD))
        before = table.state
        for action in table.play():
            after, scenes, one = table.state, Scenes.of_states([before]), np.ones(1, np.intp)
            had_out = any(child.at is None for child in before.teams[after.to_move])
            if isinstance(action, EndTurn) and not after.outcome:
                scenes = scenes.next_turn()
                assert scenes.throw(after.dice[0] * one, after.dice[1] * one) == after.points
            elif isinstance(action, BuyBonus):
                basket = basket_of(scenes.rules, action.bonus) * one
                assert scenes.can_buy(basket)
                scenes.buy(basket)
            elif isinstance(action, Move) and not after.retreat and not after.outcome:
                child = after.child(action.child)
                goal = scenes.tables.ground.cell[child.at] + scenes.tables.size * child.carrying
                scenes.walk(number_of(child.id) * one, goal * one, 0 * one)
            else:
                scenes = None
            # The sketch does not know that an enemy can hold a post.
            on_a_post = any(c.at in FIELD.posts[after.to_move] for c in after.teams[other(after.to_move)])
            if scenes and not (had_out and on_a_post):
                assert scenes.numbers.tolist() == Scenes.of_states([after]).numbers.tolist(), (seed, action)
                compared.add(getattr(action, "bonus", type(action).__name__))
                compared |= {"tag"} if before.is_stolen(before.to_move) > after.is_stolen(before.to_move) else set()
            before = after
    assert compared >= {"Move", "EndTurn", "tag", "rapid_runner", "lucky_luke", "ninja_master", "eagle_eye"}


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 1_000_000


def test_a_trial_finds_chances_that_are_too_bold():
    scores = np.array([1, 1, 1, 0] * 5 + [0, 0, 0, 1] * 5, np.float32)
    honest, bold = (trial_of(np.repeat([high, 1 - high], 20), scores) for high in (0.75, 0.95))
    assert (honest.widest_gap, bold.widest_gap, bold.right) == pytest.approx((0, 0.2, 0.75))
    assert honest.brier < bold.brier


def test_training_from_a_seed_gives_the_same_weights_with_any_number_of_workers(tmp_path):
    small = ("--rounds", "1", "--matches", "2", "--trial-matches", "4", "--trial-player", "normal", "--seed", "4")
    for workers in "12":
        call_command(
            "trainjudge", *small, "--workers", workers, "--out", tmp_path / workers, stdout=(said := StringIO())
        )
    first, second = (Network.load(tmp_path / workers / "weights.npz").layers for workers in "12")
    assert all(map(np.array_equal, first, second)) and [len(one) for one in first] == [
        len(one) for one in trained().layers
    ]
    assert "widest gap in a tenth" in said.getvalue() and (tmp_path / "1" / "judge.png").exists()
