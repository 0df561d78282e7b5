import json
import random
import subprocess
import sys
import warnings
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from games import gym
from games.bots import player_class
from games.engine import SIDES, BuyBonus, EndTurn, Move, Retreat, other, view_for
from games.engine.defaults import default_rules
from games.engine.hexes import neighbours
from games.engine.legality import check
from games.engine.record import verify
from games.engine.wire import view_from_json, view_to_json
from games.errors import Illegal
from games.gym.actions import action_of, mask_of
from games.gym.episode import NO_PROGRESS, Episode
from games.gym.observations import Observer
from games.lab.match import Fixture, play_match
from tests.support.random_play import hasty_action, lively_match

PLANE = {name: number for number, name in enumerate(gym.PLANES)}


@pytest.fixture(scope="module")
def lively():
    return [(state, events) for seed in range(12) for state, events in lively_match(seed) if not state.outcome]


@pytest.mark.parametrize("shaped", [False, True])
def test_it_passes_pettingzoos_own_tests(shaped):
    with warnings.catch_warnings():
        # It advises against what its own board games do too, such as a dict for an observation.
        warnings.simplefilter("ignore")
        api_test(gym.env(shaped=shaped), num_cycles=300)
        seed_test(lambda: gym.env(shaped=shaped), num_cycles=100)
    env = gym.env(render_mode="rgb_array")
    env.reset()
    assert env.render().shape[1:] == (720, 3)


def test_the_wrapper_passes_gymnasiums_check_and_plays_either_side_to_the_end():
    check_env(gym.OneSideEnv("easy", shaped=True), skip_render_check=True)
    for side in SIDES:
        env, is_over = gym.OneSideEnv("normal", side=side, render_mode="rgb_array"), False
        env.reset(seed=1)
        assert env.render().shape[1:] == (720, 3)
        while not is_over:
            _, reward, is_over, _, info = env.step(gym.ACTIONS.index("retreat east"))
        assert (reward, info["forbidden"], verify(env.record()).outcome.winner) == (-1, True, other(side))


def test_the_mask_allows_exactly_what_the_rules_do(lively):
    def is_legal(view, action):
        try:
            check(view, action)
        except Illegal:
            return False
        return True

    met = set()
    for state, _ in lively:
        view = view_for(state, state.to_move)
        catcher = view.retreat and view.own(view.retreat.child)
        every = [Move(child.id, (to,)) for child in view.team for to in neighbours(child.at or (0, 0))]
        every += map(Retreat, neighbours(catcher.at if catcher else (0, 0)))
        every += [*map(BuyBonus, gym.ACTIONS[24:30]), EndTurn()]
        allowed = np.flatnonzero(mask_of(view)).tolist()
        assert [action_of(number, view) for number in allowed] == [one for one in every if is_legal(view, one)]
        assert not any(mask_of(view_for(state, other(state.to_move))))
        met.update(allowed)
    assert met == set(range(len(gym.ACTIONS)))


def test_two_states_that_differ_only_in_secrets_give_the_same_observation_and_mask():
    """Red takes unseen steps in one environment and none in the other, and the dice to come differ too."""
    compared = 0
    for seed in range(6):
        idle, busy, chance = gym.env(shaped=True), gym.env(shaped=True), random.Random(seed)
        for env in (idle, busy):
            env.reset(seed=seed)
        for _ in range(3):
            while steps := np.flatnonzero(busy.observe("red")["action_mask"][:18]).tolist():
                busy.step(chance.choice(steps))
            for env in (idle, busy):
                env.step(gym.ACTIONS.index("end_turn"))
            if idle._episode.events["blue"] != busy._episode.events["blue"]:
                break
            assert idle._episode.state.teams["red"] != busy._episode.state.teams["red"]
            dice, busy._episode._dice = busy._episode._dice, replace(busy._episode._dice, seed=bytes(32))
            (one, one_reward, *_), (another, another_reward, *_) = idle.last(), busy.last()
            assert all(np.array_equal(one[key], another[key]) for key in one) and one_reward == another_reward
            busy._episode._dice, compared = dice, compared + 1
            for env in (idle, busy):
                env.step(gym.ACTIONS.index("end_turn"))
    assert compared >= 6


def test_the_planes_say_what_the_view_does_and_hold_each_enemy(lively):
    for state, events in lively[::7]:
        view = view_for(state, "red")
        planes = Observer(state.field, "red", state.rules).observe(view, events["red"])["observation"]

        def at(name, hex_, planes=planes):
            return planes[PLANE[name], hex_[1], hex_[0] + hex_[1] // 2]

        for number, (own, enemy) in enumerate(zip(*state.teams.values(), strict=True), 1):
            assert planes[PLANE[f"child_{number}"]].sum() == (own.at is not None)
            assert not own.at or (at(f"child_{number}", own.at), at("own_thief", own.at)) == (1, own.carrying)
            assert not enemy.at or (at(f"enemy_{number}", enemy.at) and at("enemy_thief", enemy.at) >= enemy.carrying)
        assert planes[PLANE["enemy_in_sight"]].sum() == len(state.seen_by("red"))
        assert at("way_to_flag", state.field.homes["blue"]) == 0 and at("throw", (0, 0)) == state.points


def test_a_view_read_from_the_api_with_its_events_is_the_arenas_view(lively):
    for state, events in lively:
        view = view_for(state, state.to_move)
        read = view_from_json(json.loads(json.dumps(view_to_json(view))), events[view.you])
        assert (read.team, read.enemies, read.sight) == (view.team, view.enemies, view.sight)


def test_a_forbidden_action_changes_nothing_and_an_unfinished_match_still_verifies():
    env = gym.env()
    env.reset(seed=3)
    for number, words in ((18, "retreat east.* is not allowed"), (31, "no action 31"), (-1, "no action -1")):
        with pytest.raises(ValueError, match=words):
            env.step(number)
    env.step(30)
    assert env.record()["actions"] == [{"type": "end_turn"}, {"type": "abort"}] and verify(env.record())


def test_following_a_teachers_advice_wins():
    env, teacher, is_over = gym.OneSideEnv("duckling"), player_class("normal")(1), False
    env.reset(seed=1)
    while not is_over:
        for number in takewhile(lambda number: env.action_masks()[number], env.advice(teacher)):
            _, reward, is_over, _, _ = env.step(number)
    assert reward == 1


def test_shaped_rewards_pay_for_each_step_towards_the_flag():
    env = gym.OneSideEnv(shaped=True, side="red")
    rewards = set()
    for number in np.flatnonzero(env.reset(seed=2)[0]["action_mask"][:18]):
        env.reset(seed=2)
        rewards.add(np.sign(env.step(number)[1]))
    assert {0, 1} <= rewards


def test_a_shaped_reward_comes_in_the_step_that_earns_it():
    met = set()
    for seed in range(6):
        episode, chance = Episode("small", random.Random(seed), shaped=True), random.Random(seed)
        while not episode.state.outcome:
            episode.play(hasty_action(episode.view(episode.state.to_move), chance))
            assert [episode.worth(side) for side in SIDES] == [episode._worth_now(side) for side in SIDES]
        met |= {event["type"] for event in episode.events["red"]}
    assert met >= {*NO_PROGRESS, "snatch", "tag", "returned"}


class FirstAllowed(gym.PolicyPlayer):
    def act(self, observation):
        return observation["action_mask"].argmax()


def test_a_policy_plays_in_the_arena():
    fixture = Fixture(f"{__file__}:FirstAllowed", "normal", "small", 1, default_rules("small"), keep_record=True)
    assert verify(play_match(fixture).record).outcome.winner == "blue"


def test_it_needs_no_django():
    code = "import sys, games.gym; games.gym.env().reset(); sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
