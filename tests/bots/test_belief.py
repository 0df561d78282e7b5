from math import log
from statistics import fmean

import numpy as np
import pytest

from games.bots.belief import Belief
from games.bots.ground import FAR, ground_of
from games.bots.master.knowledge import Knowledge
from games.bots.tables import tables_of
from games.engine import SIDES, EndTurn, generate_field

ERRATIC = "tests.bots.players:Erratic"


def beliefs(match, kind=Belief):
    """Each side's belief whenever it is to act, with the true cell of each enemy."""
    tables = tables_of(ground_of(match.state.field))
    kept = {side: kind(tables, side, match.state.rules) for side in SIDES}
    for _ in match.play():
        if not match.state.outcome:
            side = match.state.to_move
            enemies = match.state.teams[kept[side].foe]
            truth = [tables.ground.cell[child.at] if child.at else tables.nowhere for child in enemies]
            yield kept[side].catch_up(match.events[side]), truth


@pytest.mark.parametrize("kind", [Belief, Knowledge])
@pytest.mark.parametrize("seed", range(6))
def test_the_maps_never_rule_out_the_truth_and_never_allow_a_hex_in_plain_sight(table, seed, kind):
    match = table(ERRATIC, "normal", seed, head_start=6, turn_limit=40)
    match.state.command_points["red"] = 12
    for belief, truth in beliefs(match, kind):
        state = match.state
        for number, enemy in enumerate(state.teams[belief.foe]):
            chances = belief.chances(number)
            assert chances.sum() == pytest.approx(1) and chances[truth[number]] > 0
            if enemy.at is None or enemy.id in state.seen_by(belief.me):
                assert chances[truth[number]] == pytest.approx(1)
                continue
            moved = state.copy()
            moved.child(enemy.id).at = belief.tables.ground.hexes[chances.argmax()]
            assert enemy.id not in moved.seen_by(belief.me)


def test_the_maps_place_an_unseen_enemy_far_better_than_chance_and_the_learnt_ones_better_still(table):
    def gain(kind):
        return fmean(
            log(belief.chances(number)[cell] * belief.tables.nowhere)
            for seed in range(3)
            for belief, truth in beliefs(table("normal", "normal", seed), kind)
            for number, cell in enumerate(truth)
            if number not in belief.in_sight and number not in belief.out
        )

    assert gain(Knowledge) > gain(Belief) > log(8)


def test_a_throw_bounds_how_far_the_enemy_has_come_and_only_one_child_goes_all_the_way(table):
    match = table("lurk", "guard")
    for action in match.play():
        if isinstance(action, EndTurn) and match.state.turn == 3:
            break
    thrown = [event["points"] for event in match.events["red"] if event["type"] == "throw"][1]
    tables = tables_of(ground_of(match.state.field))
    belief, routes = Belief(tables, "red", match.state.rules).catch_up(match.events["red"]), tables.routes["blue"]
    walked = routes.distance[routes.posts[:3]]
    assert [walked[child][belief.chances(child) > 0].max() for child in range(3)] == [thrown] * 3
    cells, _ = belief.sample(500, np.random.default_rng(1))
    far = np.take_along_axis(walked, cells, axis=1) > thrown // 2
    assert (far.sum(axis=0) == 1).mean() > 0.5


def test_the_tables_agree_with_walking_and_looking():
    field = generate_field("small", 4)
    ground = ground_of(field)
    tables = tables_of(ground)
    for cell in range(0, tables.nowhere, 17):
        sight = field.sight_from(ground.hexes[cell])
        assert list(tables.sees[cell, :-1]) == [bool(sight >> field.index(at) & 1) for at in ground.hexes]
        for side in SIDES:
            costs = ground.flood({cell: 0}, FAR, ground.zone[side])
            assert list(tables.routes[side].distance[cell]) == [costs.get(to, FAR) for to in range(tables.size)]
