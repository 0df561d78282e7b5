"""The computer buys the new bonuses when they help, and the lab and the gym take a set."""

import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import gym
from games.bots import player_class
from games.engine import BuyBonus, Rules, view_for
from games.engine.record import replay_record, verify
from games.engine.rule_sets import WORKSHOP
from games.lab.simulation import simulate
from tests.support.workshop import workshop_record


def test_a_simulated_match_gives_the_same_plain_facts_for_a_seed():
    facts = simulate(WORKSHOP, "small", 1, "normal")
    assert facts == json.loads(json.dumps(simulate(WORKSHOP, "small", 1, "normal")))
    assert (facts["first"], facts["ending"], list(facts["purchases"]["blue"])) == ("red", "flag", list(WORKSHOP.costs))
    assert sum(facts["purchases"][facts["winner"]].values()) > 0
    drawn = simulate(replace(WORKSHOP, turn_limit=2), "small", 1)
    assert (drawn["winner"], drawn["turns"], drawn["ending"]) == (None, 2, "turn_limit")


def test_normal_finds_a_use_for_every_bonus_of_workshop():
    matches = [simulate(WORKSHOP, "small", seed, "normal")["purchases"] for seed in range(12)]
    assert {bonus for one in matches for side in one.values() for bonus in side if side[bonus]} >= {
        "false_trail",
        "smoke_screen",
        "whistle",
    }


@pytest.mark.parametrize("level", ["normal", "hard", "expert", "master"])
def test_no_level_whistles_for_a_thief_whom_it_could_not_reach(level):
    changes = [change for _, change in replay_record(workshop_record())][:6]
    view, events = view_for(changes[-1].state, "blue"), [event for one in changes for event in one.events["blue"]]
    assert view.stolen["blue"] and view.command_points["blue"] >= view.rules.costs["whistle"]
    assert player_class(level)(1).choose(view, events) != BuyBonus("whistle")


def test_the_arena_takes_a_set_by_name_or_from_a_file(tmp_path):
    rules = replace(WORKSHOP, wood="thick", sight=6)
    (tmp_path / "set.json").write_text(json.dumps({"rules": rules.to_json()}))
    for name, expected in (("workshop", WORKSHOP), (tmp_path / "set.json", rules)):
        arguments = f"--matches=2 --size=small --workers=1 --rules={name} --save={tmp_path}".split()
        call_command("arena", "easy", "normal", *arguments, stdout=StringIO())
        assert verify(json.loads((tmp_path / "small-1-first-red.json").read_text())).rules == expected
    with pytest.raises(CommandError, match="neither a file nor one of classic, workshop"):
        call_command("arena", "easy", "easy", "--rules=workshp")


def test_the_gym_keeps_its_action_numbers_under_any_set():
    match = gym.env(size="small", rules=replace(WORKSHOP, sight=14))
    match.reset(seed=1)
    match.step(30)
    assert gym.ACTIONS[24:] == (*Rules().costs, "end_turn")
    assert match.observe("blue")["observation"].shape == (40, 20, 24)
    rules = verify(match.record()).rules
    assert rules.sight == 14 and set(rules.costs) == set(WORKSHOP.costs) & set(gym.ACTIONS)
