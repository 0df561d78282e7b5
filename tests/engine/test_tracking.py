"""Where an unseen enemy may be: never wrong, and no wider than the rules leave open."""

import os
import random
from collections import Counter

import pytest

from games.engine import SIDES, BuyBonus, Dice, Field, Retreat, Rules, apply, generate_field, start, view_for
from games.engine.aids import aids_to_json
from games.engine.hexes import distance, neighbours, within
from games.engine.tracking import Tracker
from tests.support.maps import POSTS, Position
from tests.support.random_play import hasty_action

CHEAP = Rules(turn_limit=20, head_start=2, costs=dict.fromkeys(Rules().costs, 1))


class Watched(Position):
    """Red's tracker follows it, and knows where blue's children begin."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.field, seen = self.state.field, self.state.seen_by("red")
        self.tracker = Tracker(self.field, "red", self.state.rules)
        self.tracker.team = {child.id: child.at for child in self.state.teams["red"]}
        self.tracker.stolen = self.state.is_stolen("red")
        for child in self.state.teams["blue"]:
            self.tracker.traces[child.id].put(self.field.bit(child.at), carrying=child.carrying)
            self.tracker.traces[child.id].in_sight = child.id in seen

    def do(self, action, side=None):
        self.tracker.follow(super().do(action, side).events["red"])
        return self

    def may_be(self, letter):
        return set(self.field.hexes_in(self.tracker.whereabouts()[self.child(letter).id].hexes))

    def hexes(self, letters):
        return {self[letter] for letter in letters}


def cramped(field):
    """Blue's camp is moved next to red's, so that flags are stolen and brought home within a few turns."""
    home = min(field.hexes_in(field.mask(".")), key=lambda at: (distance(at, (12, 6)), at))
    ring = [at for at in field.hexes_in(field.mask(".") & ~field.zones["red"]) if distance(at, home) == 7]
    posts = [at for at in ring if at not in field.posts["red"]][::2][:6]
    return Field(field.rows, {**field.homes, "blue": home}, {**field.posts, "blue": posts})


def test_every_enemy_is_inside_his_whereabouts_after_every_action_of_many_matches():
    matches = int(os.environ.get("TRACKED_MATCHES", 200))
    fields = [generate_field("standard", 1), *(generate_field("small", seed) for seed in range(3))]
    fields += [cramped(generate_field("small", seed)) for seed in range(6)]
    met = Counter()
    for seed in range(matches):
        chance, field, throw = random.Random(seed), fields[seed % 10], Dice(seed.to_bytes(32), "aa", "bb").throw
        change, trackers = start(field, CHEAP, throw), {side: Tracker(field, side, CHEAP) for side in SIDES}
        while True:
            state = change.state
            for side, tracker in trackers.items():
                if change.events[side]:
                    tracker.known = tracker.follow(change.events[side]).whereabouts()
                    met.update(event.get("bonus", event["type"]) for event in change.events[side])
                seen = state.seen_by(side)
                for name, known in tracker.known.items():
                    child = state.child(name)
                    true = field.bit(child.at) if child.at else 0
                    assert known.hexes == true if name in seen or not true else known.hexes & true, (seed, name)
                    assert not child.carrying or known.laden[0] & true, (seed, name)
            if state.outcome:
                met[state.outcome.reason] += 1
                break
            change = apply(state, state.to_move, hasty_action(view_for(state, state.to_move), chance), throw)
    assert min(met[kind] for kind in ("catch", "tag", "snatch", "returned", "flag", *CHEAP.costs)) > matches / 10, met


def test_an_unseen_enemy_may_have_walked_the_whole_throw_but_not_into_his_zone():
    match = Watched(throws=[(1, 2), (1, 2)])
    assert match.may_be("x") == {POSTS["blue"][0]}
    around = {at for at in within(POSTS["blue"][0], 3) if match.field.terrain(at)}
    assert match.end_turn().may_be("x") == {at for at in around if not match.field.in_zone("blue", at)}


def test_a_fence_costs_two_and_nobody_crosses_a_hex_in_sight_unseen():
    match = Watched("T T T T T T\n T x F a b T\nT T T T T T", throws=[(1, 2), (1, 2)]).end_turn()
    assert match.may_be("x") == {match["x"], (match["x"][0] + 1, match["x"][1]), match["a"]}
    match = Watched("1 . x*a*. b*").end_turn()
    assert match.may_be("x") == match.hexes("xa")


def test_what_is_seen_empty_is_struck_out_and_so_is_a_bush_that_is_walked_through():
    match = Watched("1 . c x*a*b*").end_turn(2)
    assert match.may_be("x") == match.hexes("xab")
    match = Watched("1 c a*b*x*", command_points=1).end_turn().move("x", "b").end_turn().move("1", "ca")
    assert match.may_be("x") == match.hexes("bx")
    assert match.do(BuyBonus("eagle_eye")).may_be("x") == match.hexes("b")


def test_points_that_were_seen_to_be_spent_are_gone_for_him_and_for_the_others():
    match = Watched("1 . x a b c*d*e*f*\n . . . . . . . . .\n. y*g*h*i*", throws=[(1, 2), (2, 3)]).end_turn()
    assert match.may_be("y") == match.hexes("yghi")
    assert match.move("x", "ab").may_be("y") == match.hexes("ygh")
    assert match.move("x", "c").may_be("x") == match.hexes("cde")
    assert match.may_be("y") == match.hexes("y")


def test_an_unseen_snatch_shows_who_did_it_and_how_far_he_can_have_got():
    match = Watched(". . . .\n . . . .\n. . h a x", corner=(0, 0), throws=[(1, 2), (1, 2)])
    for number, child in enumerate(match.state.teams["red"]):
        child.at = match.tracker.team[child.id] = (20, 10 + number)
    match.tracker.traces["blue1"].in_sight = False
    match.end_turn()
    assert match["h"] not in match.may_be("x")
    assert match.move("x", "ah").may_be("x") == {match["h"], *neighbours(match["h"])}
    assert match.may_be("y") == {POSTS["blue"][1]}


def test_a_catcher_who_vanishes_is_beside_his_catch():
    match = Watched("x 1 a*b*").end_turn().move("x", "1").do(Retreat((11, 14))).end_turn()
    assert match.may_be("x") == match.hexes("a")


def test_a_tagged_thief_is_nowhere_until_he_comes_back_near_his_first_free_post():
    match = Watched("1 x", thieves="x", throws=[(1, 2), (1, 1)]).move("1", "x")
    assert match.may_be("x") == set()
    assert max(distance(at, POSTS["blue"][0]) for at in match.end_turn().may_be("x")) == 2


@pytest.mark.parametrize("secret", [[], [("x", "ab")], [("x", "a"), ("y", "c")]])
def test_matches_that_differ_only_in_secrets_give_the_same_aids(secret):
    def aids_after(moves):
        match = Watched("1 . . x*a*b*\n . . y*c*. .").end_turn()
        for letter, path in moves:
            match.move(letter, path)
        during = aids_to_json(match.tracker, view_for(match.state, "red"))
        return during, aids_to_json(match.end_turn().tracker, view_for(match.state, "red"))

    assert aids_after(secret) == aids_after([("y", "c")])
    assert len(aids_after(secret)[1]["doubtful_bushes"]) == 5


def test_a_question_mark_is_only_on_a_bush_that_may_hold_someone_and_a_wide_guess_is_called_anywhere():
    match = Watched("1 . x*a*. b*").end_turn(2)
    assert aids_to_json(match.tracker, None)["doubtful_bushes"] == [list(match["x"]), list(match["a"])]
    assert not aids_to_json(match.tracker, None)["enemies"]["blue2"]["anywhere"]
    assert aids_to_json(match.end_turn(12).tracker, None)["enemies"]["blue2"]["anywhere"]
