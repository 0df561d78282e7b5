"""What holds for every player: it keeps the rules, never peeks, and depends on its seed and its events alone."""

import json
from random import Random

import pytest

from games.bots import player_class
from games.engine import SIZES, Rules, view_for
from games.engine.defaults import default_rules
from games.engine.record import verify
from games.lab.match import Fixture, play_match

HASTY, ERRATIC = "tests.bots.players:Hasty", "tests.bots.players:Erratic"


@pytest.mark.parametrize(
    "name", ["duckling", "easy", "hedgehog", "normal", "expert", "master", "rush", "guard", "lurk"]
)
@pytest.mark.parametrize("size", SIZES)
def test_a_match_against_an_erratic_enemy_leaves_a_record_that_verifies(name, size):
    result = play_match(Fixture(name, ERRATIC, size, 5, default_rules(size), keep_record=True))
    assert verify(json.loads(json.dumps(result.record))).outcome.winner == result.winner


@pytest.mark.parametrize("name", ["easy", "squirrel", "normal", HASTY, "expert", "master"])
def test_a_new_player_chooses_the_same_with_the_unseen_enemies_moved_elsewhere(table, name):
    match, random, moved = table(name, "normal", seed=3), Random(1), 0
    actions = match.play()
    while not match.state.outcome:
        state, events = match.state.copy(), json.loads(json.dumps(match.events["red"]))
        action = next(actions)
        if state.to_move == "blue":
            continue
        field, seen = state.field, state.seen_by("red")
        hidden = state.field.bushes | ~state.sight_of("red")
        hidden &= ~state.sight_of("red") if "eagle_eye" in state.bonuses["red"] else -1
        places = [at for at in field.hexes() if field.entry_cost(at) and hidden >> field.index(at) & 1]
        for enemy, at in zip(state.teams["blue"], random.sample(places, 3), strict=True):
            if enemy.at and enemy.id not in seen:
                enemy.at, moved = at, moved + 1
        assert player_class(name)(match.players["red"].seed).choose(view_for(state, "red"), events) == action
    assert moved > 10


def test_hard_opens_differently_with_different_seeds(table):
    match = table("hard", "easy")
    view = view_for(match.state, "red")
    assert len({player_class("hard")(seed).choose(view, match.events["red"]) for seed in range(6)}) > 1


@pytest.mark.parametrize(
    ("stronger", "weaker", "matches", "wins"),
    [("normal", "easy", 30, 21), (HASTY, "easy", 8, 5), ("expert", "normal", 6, 5)],
)
def test_the_higher_levels_beat_the_lower(stronger, weaker, matches, wins):
    # So few seeded matches show a difference only at fixed costs.
    rules = Rules(costs={**Rules().costs, "ninja_master": 2, "second_wind": 2})
    results = [play_match(Fixture(weaker, stronger, "small", seed, rules)) for seed in range(matches)]
    assert sum(result.winner == "blue" for result in results) >= wins
