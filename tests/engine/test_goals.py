"""The stretch towards a far goal, and what orders do next."""

import pytest

from games.engine import EndTurn, Move, Retreat, view_for
from games.engine.goals import FLAG, Goal, has_arrived, stretch
from games.engine.hexes import distance
from games.engine.orders import next_action
from tests.support.maps import HOMES, Position

LANE = "1 . . . . . . . . . . . . . . . . . . g"


def red(p):
    return view_for(p.state, "red")


def play(p, goals, caution="danger", turns_played=0):
    """Plays red's turn by orders. Returns why they stopped, or None if they ended it."""
    news = list(p.events["red"])
    while True:
        action = next_action(red(p), goals, caution, news=news, turns_played=turns_played)
        if isinstance(action, str):
            return action
        news += p.do(action).events["red"]
        if action == EndTurn() or p.state.outcome:
            return None


def test_a_stretch_takes_the_whole_throw_along_the_cheapest_way_and_keeps_the_rest():
    p = Position(LANE)
    walk = stretch(red(p), Goal("red1", p["g"]))
    assert (walk.cost, len(walk.path), len(walk.rest), walk.rest[-1]) == (7, 7, 12, p["g"])
    assert p.do(Move("red1", walk.path)).child("1").at == walk.path[-1]


def test_it_stops_before_a_fence_that_the_last_point_cannot_pay_for():
    p = Position("T T T T T T T T T T T\n T 1 . . . . . . F . g\nT T T T T T T T T T T")
    walk = stretch(red(p), Goal("red1", p["g"]))
    assert (walk.cost, len(walk.rest)) == (6, 3)


def test_waypoints_are_passed_in_order_and_then_forgotten():
    p = Position("1 . . . . . . . . . . . g\n . . . .\n. . w")
    goal = Goal("red1", p["g"], (p["w"],))
    p.do(Move("red1", stretch(red(p), goal).path))
    assert p["w"] in [tuple(step["at"]) for step in p.told("red", "step")]
    assert goal.after(p.events["red"]) == Goal("red1", p["g"]) == Goal.from_json(goal.after(p.events["red"]).to_json())


@pytest.mark.parametrize(("thieves", "to", "side", "gap"), [("", FLAG, "blue", 0), ("1", FLAG, "red", 6)])
def test_the_flag_means_the_enemys_and_then_home(thieves, to, side, gap):
    p = Position(LANE, thieves=thieves)
    assert distance(stretch(red(p), Goal("red1", to)).rest[-1], HOMES[side]) == gap


def test_a_child_who_may_not_enter_his_camp_goes_to_its_edge_and_is_then_told_why():
    p, goal = Position("1", corner=(3, 12)), Goal("red1", HOMES["red"])
    p.do(Move("red1", stretch(red(p), goal).path))
    assert distance(p.child("1").at, HOMES["red"]) == 7 and has_arrived(red(p), goal)
    assert stretch(red(p), goal).refusal.code == "own_zone"


@pytest.mark.parametrize(("to", "code"), [((12, 14), "impassable"), ((-50, 3), "impassable"), ((13, 15), "too_far")])
def test_a_tree_a_hex_off_the_field_and_one_that_is_walled_in_are_no_goals(to, code):
    p = Position("1 . . T T T\n . . . T g T\n. . . T T T T")
    assert stretch(red(p), Goal("red1", to)).refusal.code == code


def test_one_child_takes_the_whole_throw_and_two_take_half_each():
    one, two = Position(LANE), Position(f"{LANE}\n 2 . . . . . . . . . . . . . . . . . . h")
    assert play(one, [Goal("red1", one["g"])]) is play(two, [Goal("red1", two["g"]), Goal("red2", two["h"])]) is None
    assert distance(one["1"], one.child("1").at) == 7
    assert [distance(two[child], two.child(child).at) for child in "12"] == [3, 3]


def test_orders_that_arrive_leave_the_rest_of_the_turn_or_else_the_next():
    early, exact = Position("1 . g"), Position("1 . . . . . . g")
    assert play(early, [Goal("red1", early["g"])], "never") == "arrived" and early.child("1").at == early["g"]
    assert play(exact, [Goal("red1", exact["g"])], "never") is None
    assert play(exact.end_turn(), [Goal("red1", exact["g"])], "never") == "arrived"


FAR_BEHIND, AHEAD = "x . . . . . . . . 1 . . . . . . . . . . g", "1 . . . . . . . . . . . . g\n . . . . . . . . x"


@pytest.mark.parametrize(
    ("text", "thieves", "reasons"),
    [
        (LANE, "", (None, None, None)),
        (FAR_BEHIND, "", (None, None, "sighting")),
        (FAR_BEHIND, "x", (None, "thief", "thief")),
        (AHEAD, "", (None, "risk", "sighting")),
        ("1 . . x*. . . . . . g", "", ("retreat",) * 3),
    ],
)
def test_each_caution_stops_where_the_table_says(text, thieves, reasons):
    for caution, reason in zip(("never", "danger", "sighting"), reasons, strict=True):
        p = Position(text, thieves=thieves, corner=(-2, 14))
        assert play(p, [Goal("red1", p["g"])], caution) == reason, caution
        assert (p.child("1").at == p["1"]) == (reason not in (None, "retreat"))


def test_an_enemy_who_comes_into_sight_on_the_way_halts_the_walk_before_it_is_judged():
    p = Position("1 . . . . . . . . . . . . . . g\n . . . . . . . . . . . x")
    assert play(p, [Goal("red1", p["g"])]) == "risk"
    assert distance(p["1"], p.child("1").at) == 2 and red(p).own("red1").points_left == 5


def test_a_snatch_stops_orders_at_danger_and_turns_the_others_for_home():
    wary, bold = (Position("1", corner=(23, 27)) for _ in range(2))
    assert play(wary, [Goal("red1", FLAG)]) == "flag" and wary.child("1").at == HOMES["blue"]
    assert play(bold, [Goal("red1", FLAG)], "never") is None and distance(bold.child("1").at, HOMES["blue"]) == 5


def test_a_catch_elsewhere_stops_orders_at_danger_and_the_runners_own_stops_all():
    for child, caution, reason in (("red1", "never", "caught"), ("red2", "danger", "catch"), ("red2", "never", None)):
        p = Position("1 x r").end_turn().move("x", "1")
        news = p.events["red"]
        p.do(Retreat(p["x"])).end_turn().events["red"] = news
        assert play(p, [Goal(child, FLAG)], caution) == reason


def test_the_seventh_turn_is_left_to_the_player():
    assert [play(Position(LANE), [Goal("red1", FLAG)], "never", played) for played in (5, 6)] == [None, "six_turns"]
