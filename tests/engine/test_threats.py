"""The odds of the aids, against playing each of the 36 throws in the engine."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product

from games.engine import BuyBonus, Dice, EndTurn, Move, Rules, apply, generate_field, other, start, view_for
from games.engine.aids import aided_plan, aids_to_json
from games.engine.reach import path_to, reach
from games.engine.threats import Odds, danger_at, thieves
from games.engine.tracking import Tracker
from games.errors import Illegal
from tests.support.maps import Position
from tests.support.random_play import hasty_action

RULES = Rules(turn_limit=40, head_start=2)


def positions(matches):
    """Each time that red may move in some simulated matches: the state, and red's whereabouts of blue."""
    for seed in range(matches):
        chance, field, throw = random.Random(seed), generate_field("small", seed), Dice(bytes([seed]), "a", "b").throw
        change, tracker = start(field, RULES, throw), Tracker(field, "red", RULES)
        while not (state := change.state).outcome:
            tracker.follow(change.events["red"])
            view = view_for(state, state.to_move)
            action = hasty_action(view, chance)
            if state.to_move == "red" and not state.retreat:
                yield state, tracker.whereabouts(), action
            change = apply(state, state.to_move, action, throw)


def next_turns(state):
    """The other side's view after each throw that it can make, with Second Wind bought if it can be."""
    side = other(state.to_move)
    for dice in product(range(2 if "lucky_luke" in state.bonuses[side] else 1, 7), repeat=2):
        after = apply(state, state.to_move, EndTurn(), lambda turn, lucky, dice=dice: dice).state
        with suppress(Illegal):
            after = apply(after, side, BuyBonus("second_wind"), None).state
        # Seeing everyone changes no way, except that it ends on whoever stands in it.
        view = view_for(after, side)
        view.enemies = view_for(after, other(side)).team
        yield view


def with_only_those_in_sight(state):
    state, seen = state.copy(), state.seen_by("red")
    for child in state.teams["blue"]:
        if child.id not in seen and child.at:
            child.at = state.field.homes["blue"]
    return state, seen


def test_the_danger_of_a_walk_agrees_with_playing_every_throw():
    met = Counter()
    for state, known, action in positions(10):
        if not isinstance(action, Move) or not state.seen_by("red") or met.total() >= 60:
            continue
        end, view = action.path[-1], view_for(state, "red")
        danger = danger_at(view, known, action.child, end)
        staged, seen = with_only_those_in_sight(state)
        # A thief who steps into his zone wins, and catches nobody.
        if danger is None or end in seen.values() or state.field.in_zone("blue", end):
            continue
        staged.child(action.child).at = end
        reached = [any(end in reach(turn, name) for name in seen) for turn in next_turns(staged)]
        assert danger.odds == (sum(reached), len(reached))
        met[danger.odds] += 1
    assert len(met) > 8 and {odds.out_of for odds in met} == {25, 36}


def test_an_unseen_enemy_who_can_reach_the_end_of_a_walk_is_always_named():
    warned = Counter()
    for state, known, action in positions(6):
        if isinstance(action, Move) and state.turn < RULES.turn_limit:
            after = apply(state, "red", Move(action.child, action.path, False), None).state
            danger = danger_at(view_for(state, "red"), known, action.child, action.path[-1])
            if danger and not (after.outcome or after.retreat) and after.child(action.child).at == action.path[-1]:
                best = view_for(apply(after, "red", EndTurn(), lambda turn, lucky: (6, 6)).state, "blue")
                best.enemies = view_for(after, "red").team
                able = {child.id for child in best.team if action.path[-1] in reach(best, child.id)}
                if state.field.in_zone("blue", action.path[-1]):
                    # A thief who steps into his zone wins, and catches nobody.
                    able -= {child.id for child in best.team if child.carrying}
                assert able - set(state.seen_by("red")) <= set(danger.unseen)
                warned[bool(danger.unseen)] += 1
    assert min(warned[True], warned[False]) > 10


def danger_on(match, letter):
    known = Tracker(match.state.field, "red", match.state.rules).whereabouts()
    return danger_at(view_for(match.state, "red"), known, "red1", match[letter])


def test_a_caught_enemy_counts_only_with_the_throws_that_pay_for_second_wind():
    match = Position("1 a . x")
    match.child("x").recovers_on = 4
    by_purse = []
    for purse in (1, 2, 3):
        match.state.command_points["blue"] = purse
        by_purse.append(danger_on(match, "a").odds)
    assert by_purse == [(0, 36), (6, 36), (36, 36)]


def test_each_hex_of_a_retreat_has_its_danger():
    match = Position("1 x . . . . . . y").move("1", "x")
    retreats = aids_to_json(Tracker(match.state.field, "red", match.state.rules), view_for(match.state, "red"))[
        "retreats"
    ]
    by_hex = {tuple(retreat["at"]): retreat["danger"]["odds"]["throws"] for retreat in retreats}
    # Six points to the near side, and nine round the caught child to the far one.
    assert (len(by_hex), by_hex[11, 14], by_hex[9, 14]) == (6, 26, 10)


def test_nobody_is_in_danger_in_the_enemys_zone_or_after_the_last_turn():
    assert danger_on(Position("x 1 a", corner=(15, 29)), "a").odds == (0, 36)
    assert danger_on(Position("1 a x", rules=Rules(turn_limit=1)), "a") is None


def test_a_thiefs_odds_agree_with_playing_every_throw():
    met = Counter()
    for state, known, _ in positions(20):
        for thief in thieves(view_for(state, "red"), known):
            if thief.side == "blue" and thief.distance < 15 and met[thief.exact] < 10:
                staged, seen = with_only_those_in_sight(state)
                name = next(child.id for child in state.teams["blue"] if child.carrying)
                turns = next_turns(staged if name in seen else state)
                wins = [any(state.field.in_zone("blue", at) for at in reach(turn, name)) for turn in turns]
                assert thief.odds == (sum(wins), len(wins)) if name in seen else thief.odds.throws >= sum(wins)
                met[thief.exact] += 1
    assert min(met[True], met[False]) > 2


def test_your_own_thief_is_told_when_this_throw_is_enough():
    match = Position(". . . . 1", corner=(10, 2), thieves="1", throws=[(3, 4), (1, 2), (2, 4)])
    known = Tracker(match.state.field, "red", match.state.rules).whereabouts()
    (thief,) = thieves(view := view_for(match.state, "red"), known)
    assert (thief.child, thief.distance, thief.exact, thief.now, thief.odds) == ("red1", 7, True, True, Odds(21, 36))
    assert len(path_to(reach(view, "red1"), (7, 2))) == 7
    assert not thieves(view_for(match.end_turn(2).state, "red"), known)[0].now


def test_a_walk_for_the_next_turn_has_the_odds_of_its_throw():
    def odds_in(position):
        view = view_for(position.state, "red")
        return aided_plan(view, Tracker(view.field, "red", view.rules), "red1", [match["a"]])["odds"]

    match = Position("1 . . . . . . . . a", command_points=2)
    assert odds_in(Position("1").end_turn())["throws"] == 10
    match.do(BuyBonus("rapid_runner")).do(BuyBonus("lucky_luke")).end_turn()
    assert odds_in(match) == {"throws": 15, "out_of": 25}
