"""Random legal rule sets go through the engine, the aids, the computer, the coach and `verify`."""

import json
import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.bots import LADDER
from games.bots.belief import Belief
from games.bots.ground import ground_of
from games.bots.tables import tables_of
from games.coach.hint import hint
from games.coach.review import review_of
from games.engine import SIDES, Dice, Move, Rules, action_to_json, apply, generate_field, other, start, view_for
from games.engine.aids import aids_to_json
from games.engine.bonuses import EFFECTS
from games.engine.goals import FLAG, Goal
from games.engine.onlooker import known_to_both
from games.engine.orders import next_action
from games.engine.record import verify, write_record
from games.engine.rule_sets import WORKSHOP
from games.engine.threats import best_throw, thieves
from games.engine.tracking import Tracker
from games.engine.wire import view_from_json, view_to_json
from games.lab.match import Fixture, Table, play_match
from tests.engine.test_properties import refusal_of, wild_actions, with_other_secrets
from tests.engine.test_tracking import cramped
from tests.support.plain_sight import enemies_seen
from tests.support.random_play import hasty_action
from tests.support.random_rules import random_rules

# For a longer search by hand.
TIMES = int(os.environ.get("TEST_RULE_SETS_TIMES", "1"))


class Watcher:
    """Checks one side's aids against the truth, from that side's events alone."""

    def __init__(self, field, side, rules):
        self.side, self.tracker, self.events, self.shown = side, Tracker(field, side, rules), [], None
        # The least that the enemy's thief was said to need, when the enemy's turn was about to begin.
        self.least_needed = 0

    def check(self, change):
        state, side, told = change.state, self.side, change.events[self.side]
        view = view_for(state, side)
        before, self.shown = self.shown, view
        assert told or view == before, "The view changed with no event."
        assert enemies_seen(state, side) == {enemy.id: enemy.at for enemy in view.enemies if enemy.at}
        for event in told:
            self.tracker.follow([event])
            if event["type"] == "end_turn":
                stored = json.loads(json.dumps(self.tracker.to_json()))
                self.tracker = Tracker.from_json(stored, state.field, side, state.rules)
            elif event["type"] == "snatch":
                self.least_needed = 0
        self.events += told
        known = self.tracker.whereabouts()
        for child in state.teams[other(side)]:
            true = state.field.bit(child.at) if child.at else 0
            assert known[child.id].hexes & true if true else not known[child.id].hexes
            assert not child.carrying or known[child.id].laden[0] & true
        if state.outcome and state.outcome.winner == other(side):
            assert state.points >= self.least_needed, "The thief got home on fewer points than he was said to need."
        elif state.to_move == side:
            self.least_needed = sum(thief.distance for thief in thieves(view, known) if thief.side != side)


def check_secrets(state, watcher, dice, random):
    side, twin = watcher.side, with_other_secrets(state, watcher.side, random)
    view, twin_view = view_for(state, side), view_for(twin, side)
    assert view_to_json(view) == view_to_json(twin_view)
    assert aids_to_json(watcher.tracker, view) == aids_to_json(watcher.tracker, twin_view)
    assert view_from_json(view_to_json(view)).sight == view.sight
    for action in wild_actions(view, random):
        assert refusal_of(state, side, action, dice) == refusal_of(twin, side, action, dice)
    if side == state.to_move:
        ordered = next_action(view, [Goal(view.team[0].id, FLAG)], "never", news=[], turns_played=0)
        assert not isinstance(ordered, Move) or refusal_of(state, side, ordered, dice) is None


def test_the_engine_the_aids_and_verify_follow_any_set():
    met = Counter()
    for seed in range(40 * TIMES):
        random, dice = Random(seed), Dice(seed.to_bytes(32), "aa", "bb")
        rules = random_rules(random, turn_limit=20)
        assert Rules.from_json(json.loads(json.dumps(rules.to_json(), sort_keys=True))).to_json() == rules.to_json()
        field = cramped(generate_field("small", seed % 3, rules.wood))
        change, actions, throws = start(field, rules, dice.throw), [], []
        watchers = [Watcher(field, side, rules) for side in SIDES]
        while True:
            state = change.state
            throws += [change.throw.dice] if change.throw else []
            for watcher in watchers:
                watcher.check(change)
            if state.outcome:
                break
            if random.random() < 0.03:
                check_secrets(state, random.choice(watchers), dice, random)
            view = view_for(state, state.to_move)
            actions.append(hasty_action(view, random))
            change = apply(state, state.to_move, actions[-1], dice.throw)
            if change.throw:
                assert change.throw.points - sum(change.throw.dice) == best_throw(view, change.throw.side) - 12
                public = known_to_both(watchers[0].events + change.events["red"], rules)
                assert public == known_to_both(watchers[1].events + change.events["blue"], rules)
                assert public["command_points"] == change.state.command_points
                assert public["bonuses"] == {side: list(change.state.bonuses[side]) for side in SIDES}
        record = write_record(state=state, dice=dice, throws=throws, actions=map(action_to_json, actions))
        assert verify(json.loads(json.dumps(record, sort_keys=True))).to_json() == state.to_json()
        for event in watchers[0].events + watchers[1].events:
            met.update(list(rules.bonuses[event["bonus"]].effects) if event["type"] == "bonus" else [event["type"]])
    assert min(met[kind] for kind in (*EFFECTS, "handed", "revealed", "tag", "catch")) >= 3, met


@pytest.mark.parametrize("seed", range(len(LADDER) * TIMES))
def test_every_level_plays_any_set_legally(seed):
    """The lab's table raises an error on any action that is refused."""
    rules = random_rules(Random(seed), turn_limit=12)
    field = cramped(generate_field("small", 0, rules.wood))
    names = LADDER[seed % len(LADDER)], "tests.bots.players:Erratic"
    result = play_match(Fixture(*names[:: 1 if seed % 2 else -1], "small", seed, rules, keep_record=True, field=field))
    assert verify(result.record).outcome


@pytest.mark.parametrize("seed", range(200, 200 + 3 * TIMES))
def test_the_computers_maps_stay_sound_while_the_flag_is_passed_and_its_thief_revealed(seed):
    random, rules = Random(seed), replace(WORKSHOP, turn_limit=24, costs=dict.fromkeys(WORKSHOP.costs, 0))
    field, throw = cramped(generate_field("small", seed % 2)), Dice(seed.to_bytes(32), "aa", "bb").throw
    change, events = start(field, rules, throw), {side: [] for side in SIDES}
    beliefs = {side: Belief(tables_of(ground_of(field)), side, rules) for side in SIDES}
    while not (state := change.state).outcome:
        side, events = state.to_move, {one: events[one] + change.events[one] for one in SIDES}
        now = beliefs[side].catch_up(events[side])
        assert [now.chances(child).sum() for child in range(3)] == pytest.approx([1, 1, 1])
        assert now.thief_chances().sum() == pytest.approx(int(state.is_stolen(side)))
        change = apply(state, side, hasty_action(view_for(state, side), random), throw)


@pytest.mark.parametrize("seed", range(100, 100 + 2 * TIMES))
def test_the_coach_reviews_any_set_and_its_hints_are_legal(seed):
    rules = random_rules(Random(seed), turn_limit=6)
    field = cramped(generate_field("small", 0, rules.wood))
    fixture = Fixture("normal", "tests.bots.players:Erratic", "small", seed, rules, field=field)
    record = play_match(replace(fixture, keep_record=True)).record
    assert len(review_of(record)["turns"]) == verify(record).turn
    table = Table(fixture)
    for number, _ in enumerate(table.play()):
        if number % 8 == 0 and not (state := table.state).outcome:
            for step in hint(view_for(state, state.to_move), table.events[state.to_move])["actions"][:1]:
                assert refusal_of(state, state.to_move, step, table.dice) is None
