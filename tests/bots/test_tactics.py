"""Red is the computer. Its camp lies up and to the left of each map, and the enemy flag down and to the right."""

import pytest

from games.bots import player_class
from games.engine import BuyBonus, EndTurn, Rules, view_for
from games.engine.hexes import distance
from tests.support.maps import Position

CAREFUL = ["normal", "hard"]


def play_turn(position, level, seed=1, earlier=()):
    """Red's actions in a turn that begins with the map. `earlier` is what it has perceived before."""
    state, player, actions = position.state, player_class(level)(seed), []
    events = [{"type": "start", "children": [{"id": c.id, "at": c.at} for c in state.teams["red"] if c.at]}]
    if state.is_stolen("red"):
        events.append({"type": "snatch", "side": "blue", "child": None})
    events += earlier
    for name, at in state.seen_by("red").items():
        events.append({"type": "seen", "child": name, "at": at, "carrying": state.child(name).carrying})
    events = [{"turn": 1, **event} for event in events]
    while position.state.turn == 1 and not position.state.outcome:
        actions.append(player.choose(view_for(position.state, "red"), events))
        events += position.do(actions[-1]).events["red"]
    return actions


def vanished(position, letter):
    """The thief blue1 was seen on this hex in blue's turn, and then no more."""
    return [
        {"type": "throw", "side": "blue", "points": 12},
        {"type": "seen", "child": "blue1", "at": position[letter], "carrying": True},
        {"type": "lost", "child": "blue1"},
        {"type": "end_turn", "side": "blue"},
    ]


@pytest.mark.parametrize("level", ["easy", *CAREFUL])
def test_a_thief_who_can_get_home_does(level):
    position = Position("1", corner=(5, 10), thieves="1")
    play_turn(position, level)
    assert position.state.outcome.winner == "red"


@pytest.mark.parametrize("level", [*CAREFUL, "rush", "guard", "lurk"])
def test_it_tags_a_thief_in_reach(level):
    position = Position("x . . . . . . 1", thieves="x")
    play_turn(position, level)
    assert position.child("x").condition == "out"


def test_easy_sometimes_overlooks_him():
    def tags(seed):
        position = Position("x . . . . . . 1", thieves="x")
        play_turn(position, "easy", seed)
        return position.child("x").condition == "out"

    assert {tags(seed) for seed in range(8)} == {True, False}


@pytest.mark.parametrize("level", CAREFUL)
def test_it_searches_the_bush_beside_which_a_thief_vanished(level):
    position = Position("a x*. . . . 1", thieves="x")
    play_turn(position, level, earlier=vanished(position, "a"))
    assert position.child("x").condition == "out"


@pytest.mark.parametrize("level", CAREFUL)
def test_it_buys_eagle_eye_when_he_could_be_in_several_bushes(level):
    position = Position(". B . . . .\n B a B . . . . 1\n. x*B . . .", thieves="x", command_points=1)
    assert play_turn(position, level, earlier=vanished(position, "a"))[0] == BuyBonus("eagle_eye")
    assert position.child("x").condition == "out"


@pytest.mark.parametrize("level", CAREFUL)
def test_its_thief_does_not_end_beside_a_guard(level):
    position = Position("x . . . . . . . . 1", corner=(12, 14), thieves="1", throws=[(4, 2)])
    play_turn(position, level)
    assert distance(position.child("1").at, position["x"]) >= 8


@pytest.mark.parametrize("level", CAREFUL)
def test_it_screens_its_thief_by_catching_the_guard_in_his_way(level):
    position = Position("2 . x . . 1", corner=(6, 8), thieves="1")
    play_turn(position, level)
    assert position.child("x").condition == "caught"
    assert distance(position.child("1").at, position.state.field.homes["red"]) < distance(position["1"], (1, 2))


@pytest.mark.parametrize("level", CAREFUL)
def test_it_frees_a_caught_raider_if_it_can_pay(level):
    position = Position("1", corner=(18, 20), command_points=Rules().costs["second_wind"])
    position.child("1").recovers_on = 3
    assert play_turn(position, level)[0] == BuyBonus("second_wind")
    assert position.child("1").at != position["1"]


@pytest.mark.parametrize("level", CAREFUL)
def test_its_guards_lie_in_wait_in_bushes(table, level):
    match = table(level, "guard", seed=2, turn_limit=14)
    hiding = set()
    for action in match.play():
        if isinstance(action, EndTurn):
            field = match.state.field
            guards = sorted((c for c in match.state.teams["red"] if c.at), key=lambda c: distance(c.at, (1, 2)))[:2]
            hiding |= {child.id for child in guards if field.terrain(child.at) == "B"}
    assert hiding


@pytest.mark.parametrize("level", CAREFUL)
def test_it_takes_a_flag_within_reach(level):
    position = Position("1", corner=(20, 28))
    for number, guard in enumerate(position.state.teams["blue"]):
        guard.at = (10 + number, 10)
    play_turn(position, level)
    assert position.child("1").carrying
