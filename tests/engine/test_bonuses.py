"""Bonuses that an owner combines from effects, and the three of Workshop."""

from dataclasses import replace

import pytest

from games.engine import Bonus, BuyBonus, Handicap, Malformed, Rules, view_for
from games.engine.rule_sets import WORKSHOP
from games.engine.threats import odds_of, thieves
from games.engine.wire import view_to_json
from tests.engine.test_tracking import Watched
from tests.support.maps import Position

NIGHT_OWL = Bonus("Night Owl", {"bush_sight": 1, "stealth": 8, "no_ones": 1}, turns=2)
FREE = replace(WORKSHOP, costs=dict.fromkeys(WORKSHOP.costs, 0))


def offering(**bonuses):
    return Rules(costs=dict.fromkeys(bonuses, 0), bonuses=bonuses)


def throws_of(position, side="red"):
    return odds_of(view_for(position.state, side), side, lambda points, double: True).out_of


def test_a_combined_bonus_has_all_its_effects_until_it_expires():
    p = Position("1 . x*", rules=offering(night_owl=NIGHT_OWL))
    assert p.sees("red") == ""
    assert p.do(BuyBonus("night_owl")).sees("red") == "x"
    for _ in range(2):
        assert throws_of(p) == 25
        assert p.end_turn(2).told("red", "throw")[0]["lucky_luke"] and p.sees("red") == "x"
    assert throws_of(p) == 36
    assert p.end_turn().told("blue", "expired")[0]["bonus"] == "night_owl"
    assert p.sees("red") == ""


def test_the_stronger_of_two_bonuses_counts_and_a_handicap_adds_to_it():
    rules = offering(hare=Bonus("Hare", {"extra_point": 3}, 1), mule=Bonus("Mule", {"extra_point": 1}, 2))
    p = Position(rules=replace(rules, handicap=Handicap("red", command_points=4, steps=2)))
    assert (p.state.points, p.state.command_points) == (9, {"red": 4, "blue": 0})
    p.do(BuyBonus("hare")).do(BuyBonus("mule"))
    assert [p.end_turn().state.points for _ in range(6)] == [7, 12, 7, 10, 7, 9]


def test_a_bonus_that_helps_in_two_ways_is_refused_only_if_neither_would_help():
    p = Position(rules=offering(rally=Bonus("Rally", {"recover": 1, "bring_back": 1})))
    assert p.refused(p.do, BuyBonus("rally")) == "no_effect"
    p.child("2").at = None
    assert p.do(BuyBonus("rally")).child("2").condition == "free"


def test_classic_offers_exactly_the_six():
    p = Position(command_points=9)
    shop = [offer["id"] for offer in view_to_json(view_for(p.state, "red"))["shop"]]
    assert shop == ["rapid_runner", "lucky_luke", "ninja_master", "eagle_eye", "second_wind", "rescue"]
    assert p.refused(p.do, BuyBonus("whistle")) == "not_on_offer"
    with pytest.raises(Malformed, match="must be one of rapid_runner"):
        p.do(BuyBonus("night_owl"))


@pytest.mark.parametrize(("sight", "seen"), [(4, "x"), (5, "xy"), (14, "xyz")])
def test_children_see_as_far_as_the_rules_say(sight, seen):
    assert Position("1 . . . x y . . . . . . . . z", rules=Rules(sight=sight)).sees("red") == seen


def test_a_smoke_screen_hides_from_all_but_the_nearest():
    p = Position("x . 1 2", rules=FREE)
    assert (p.sees("blue"), p.do(BuyBonus("smoke_screen")).sees("blue")) == ("12", "1")


def test_a_whistle_gives_an_unseen_thief_away_once_a_turn():
    p = Position("1 . x", rules=FREE)
    assert p.refused(p.do, BuyBonus("whistle")) == "no_effect"
    p.child("x").carrying = True
    assert p.refused(p.do, BuyBonus("whistle")) == "no_effect"

    p = Watched("1 . a*x*b*", thieves="x", rules=FREE).end_turn(2)
    assert p.may_be("x") == p.hexes("axb")
    assert p.do(BuyBonus("whistle")).may_be("x") == p.hexes("x") and p.sees("red") == ""
    assert p.told("red", "revealed") == p.told("blue", "revealed") != []
    assert p.refused(p.do, BuyBonus("whistle")) == "bonus_active"
    assert p.end_turn(2).do(BuyBonus("whistle")).told("red", "revealed")


def test_a_false_trail_passes_the_flag_to_the_nearest_free_mate_and_tells_the_enemy_only_what_he_sees():
    p = Position("1 2 . 3*. x", thieves="1", rules=FREE)
    p.child("2").recovers_on = 4
    p.do(BuyBonus("false_trail"))
    assert [child.carrying for child in p.state.teams["red"]] == [False, False, True]
    told = [(event["by"], event["child"]) for side in ("red", "blue") for event in p.told(side, "handed")]
    assert told == [("red1", "red3"), ("red1", None)]
    assert p.refused(p.do, BuyBonus("false_trail")) == "bonus_active"


def test_an_enemy_who_sees_neither_child_cannot_tell_a_false_trail_from_a_bluff():
    passed, bluffed = (
        Position(text, thieves="1", rules=FREE).do(BuyBonus("false_trail")) for text in ("1*2*. x", "1*B . x")
    )
    assert (passed.child("2").carrying, bluffed.child("1").carrying) == (True, True)
    assert passed.events["blue"] == bluffed.events["blue"]
    assert view_to_json(view_for(passed.state, "blue")) == view_to_json(view_for(bluffed.state, "blue"))


def test_the_odds_allow_for_a_false_trail_that_the_enemy_can_pay_for():
    def thief_at(cost):
        p = Watched("1 x . . y", thieves="x", rules=replace(FREE, costs={"false_trail": cost}))
        return thieves(view_for(p.state, "red"), p.tracker.whereabouts())[0]

    cheap, dear = thief_at(1), thief_at(9)
    assert (dear.exact, cheap.exact, dear.distance - cheap.distance) == (True, False, 8)
