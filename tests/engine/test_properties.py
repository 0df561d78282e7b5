"""Seeded random matches, with the invariants checked after every action."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from games.engine import (
    BONUSES,
    SIDES,
    BuyBonus,
    Dice,
    EndTurn,
    Move,
    Retreat,
    Rules,
    State,
    action_to_json,
    apply,
    generate_field,
    other,
    start,
    view_for,
)
from games.engine.goals import FLAG, Goal
from games.engine.hexes import neighbours, within
from games.engine.orders import next_action
from games.engine.reach import path_to, reach
from games.engine.record import verify, write_record
from games.engine.rules import CHILD_IDS
from games.engine.wire import plan_to_json, view_from_json, view_to_json
from games.errors import Illegal
from tests.support.plain_sight import enemies_seen
from tests.support.random_play import random_action

SEEDS = range(30)


@cache
def random_match(seed):
    """The dice, and each action with its change. The first is the start, with no action."""
    random = Random(seed)
    dice = Dice(random.randbytes(32), "aa", "bb")
    steps = [(None, start(generate_field("small", seed), Rules(turn_limit=60, head_start=seed % 4), dice.throw))]
    while not (state := steps[-1][1].state).outcome:
        action = random_action(view_for(state, state.to_move), random)
        steps.append((action, apply(state, state.to_move, action, dice.throw)))
    return dice, steps


def test_the_random_matches_meet_every_rule():
    events = [event for seed in SEEDS for _, change in random_match(seed)[1] for event in change.events["red"]]
    kinds = Counter(event["type"] for event in events)
    assert min(kinds[kind] for kind in ("catch", "tag", "snatch", "returned", "recovered", "halted", "expired")) >= 5
    assert {event["bonus"] for event in events if event["type"] == "bonus"} == set(BONUSES)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_state_stays_sound(seed):
    for _, change in random_match(seed)[1]:
        state = change.state
        assert State.from_json(state.to_json(), state.field, state.rules) == state
        standing = [child.at for team in state.teams.values() for child in team if child.at]
        assert all(state.field.entry_cost(at) for at in standing)
        assert len(standing) - len(set(standing)) == bool(state.retreat) or state.outcome
        spent = [child.spent for child in state.teams[state.to_move] if child.spent]
        assert len(spent) <= 2 and all(points <= state.points // len(spent) for points in spent)
        for side, team in state.teams.items():
            assert state.command_points[side] >= 0
            assert sum(child.carrying for child in team) <= 1
            assert all(child.condition == "free" for child in team if child.carrying)
            assert state.outcome or not any(child.at and state.field.in_zone(side, child.at) for child in team)


@pytest.mark.parametrize("seed", SEEDS)
def test_events_add_up_to_the_view_and_to_plain_sight(seed):
    known = {side: {} for side in SIDES}
    views = {}
    for action, change in random_match(seed)[1]:
        for side in SIDES:
            for event in change.events[side]:
                if event["type"] == "seen":
                    known[side][event["child"]] = tuple(event["at"])
                elif event["type"] == "lost" or (event["type"] == "tag" and event["side"] == side):
                    del known[side][event["child"]]
            view = view_for(change.state, side)
            assert known[side] == enemies_seen(change.state, side) == {e.id: e.at for e in view.enemies if e.at}
            before, views[side] = views.get(side), view_to_json(view)
            assert change.events[side] or views[side] == before, f"{action} changed the view with no event"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_record_verifies(seed):
    dice, steps = random_match(seed)
    throws = [change.throw.dice for _, change in steps if change.throw]
    actions = [action_to_json(action) for action, _ in steps[1:]]
    final = steps[-1][1].state
    assert verify(write_record(state=final, dice=dice, throws=throws, actions=actions)).to_json() == final.to_json()


def with_other_secrets(state, side, random):
    """The same state, but for all that `side` cannot see. Hidden enemies are put in his way if they can be."""
    twin, field = state.copy(), state.field
    seen = enemies_seen(state, side)
    hidden = [child for child in twin.teams[other(side)] if child.at and child.id not in seen]
    near = [at for child in state.teams[side] if child.at for at in within(child.at, 3) if field.terrain(at) == "B"]
    for child in hidden:
        was = child.at
        for at in random.sample(near, len(near)) + random.sample(list(field.hexes()), 50):
            if field.entry_cost(at) and not any(twin.child_on(at, owner) for owner in SIDES):
                child.at = at
                if child.id not in enemies_seen(twin, side):
                    break
                child.at = was
    if any(child.carrying for child in hidden):
        thief = random.choice(hidden)
        for child in hidden:
            child.carrying = child is thief
    for child in twin.teams[other(side)]:
        child.spent, child.done = random.randrange(3), random.random() < 0.5
    if side != state.to_move:
        twin.retreat = None
    return twin


def wild_actions(view, random):
    """Legal or not, many of them through bushes."""
    yield EndTurn()
    yield BuyBonus(random.choice(list(BONUSES)))
    for child in view.team:
        if child.at:
            yield from map(Retreat, neighbours(child.at) if view.retreat else neighbours(child.at)[:1])
            for _ in range(3):
                path = [child.at]
                for _ in range(random.randint(1, 6)):
                    around = neighbours(path[-1])
                    path.append(random.choice(around + 4 * [at for at in around if view.field.terrain(at) == "B"]))
                yield Move(child.id if random.random() < 0.9 else random.choice(CHILD_IDS), tuple(path[1:]))


def refusal_of(state, side, action, dice):
    try:
        apply(state, side, action, dice.throw)
    except Illegal as refusal:
        return refusal.to_json()
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_states_that_differ_only_in_secrets_give_the_same_view_reach_and_refusals(seed):
    dice, steps = random_match(seed)
    random, moved = Random(seed), 0
    for _, change in random.sample(steps, 15) + [step for step in steps if step[1].state.retreat][:3]:
        for side in SIDES:
            state, twin = change.state, with_other_secrets(change.state, side, random)
            moved += [c.at for c in state.teams[other(side)]] != [c.at for c in twin.teams[other(side)]]
            view, twin_view = view_for(state, side), view_for(twin, side)
            assert view == twin_view and view_to_json(view) == view_to_json(twin_view)
            for child in view.team:
                assert plan_to_json(view, child.id, []) == plan_to_json(twin_view, child.id, [])
            for action in wild_actions(view, random):
                assert refusal_of(state, side, action, dice) == refusal_of(twin, side, action, dice)
    assert moved >= 5, "too few twins differ for this test to mean anything"


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_states_that_differ_only_in_secrets_give_the_same_orders_and_each_is_legal(seed):
    (dice, steps), random, moves = random_match(seed), Random(seed), 0
    for _, change in random.sample(steps[:-1], 15):
        state, side = change.state, change.state.to_move
        places = [FLAG, random.choice(state.field.hexes_in(state.field.walkable))]
        goals = [
            Goal(child.id, random.choice(places)) for child in random.sample(state.teams[side], random.randint(1, 2))
        ]
        for caution in ("never", "danger", "sighting"):
            action, twins = (
                next_action(view_for(one, side), goals, caution, news=change.events[side], turns_played=0)
                for one in (state, with_other_secrets(state, side, random))
            )
            assert action == twins
            assert isinstance(action, str) or refusal_of(state, side, action, dice) is None
            moves += isinstance(action, Move)
    assert moves >= 3


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_every_reachable_hex_has_a_legal_path_also_from_the_apis_view(seed):
    dice, steps = random_match(seed)
    for _, change in Random(seed).sample(steps[:-1], 5):
        state = change.state
        view = view_for(state, state.to_move)
        for child in view.team:
            ways = reach(view, child.id)
            assert ways == reach(view_from_json(view_to_json(view)), child.id)
            for at in ways:
                assert refusal_of(state, view.you, Move(child.id, path_to(ways, at)), dice) is None
