import pytest

from games.engine import EndTurn, Move
from tests.support.maps import HOMES, Position

THREE_LANES = """
1 a b c d e f g h
 2 i j k l m
3 n o p
"""


def test_one_child_may_spend_the_whole_throw_and_no_more():
    p = Position(THREE_LANES, throws=[(4, 3)])
    assert p.refused(p.move, "1", "abcdefgh") == "too_far"
    assert p.move("1", "abcdefg").child("1").at == p["g"]
    assert p.points_left() == [0, 0, 0]


def test_two_children_get_half_each_rounded_down():
    p = Position(THREE_LANES, throws=[(4, 3)]).move("1", "ab")
    assert p.points_left() == [5, 3, 3]
    assert p.refused(p.move, "2", "ijkl") == "too_far"
    assert p.move("2", "i").points_left() == [1, 2, 0]
    assert p.refused(p.move, "1", "cd") == "too_far"


def test_a_child_beyond_half_moves_alone():
    p = Position(THREE_LANES, throws=[(4, 3)]).move("1", "abcd")
    assert p.points_left() == [3, 0, 0]
    assert p.refused(p.move, "2", "i") == "too_far"


def test_a_third_child_never_moves():
    p = Position(THREE_LANES, throws=[(6, 5)]).move("1", "a").move("2", "i")
    assert p.refused(p.move, "3", "n") == "too_far"


def test_two_children_may_take_it_in_turns():
    p = Position(THREE_LANES, throws=[(4, 2)]).move("1", "a").move("2", "ij").move("1", "bc").move("2", "k")
    assert (p.child("1").at, p.child("2").at, p.points_left()) == (p["c"], p["k"], [0, 0, 0])


def test_unused_points_are_lost():
    p = Position(THREE_LANES, throws=[(6, 5), (1, 2), (2, 1)]).move("1", "a").end_turn(2)
    assert p.points_left() == [3, 3, 3]


@pytest.mark.parametrize(("terrain", "cost"), [(".", 1), ("B", 1), ("F", 2)])
def test_entering_costs_by_terrain_and_leaving_costs_nothing(terrain, cost):
    p = Position(f"1 {terrain} a")
    q, r = p["1"]
    assert p.move("1", [(q + 1, r)]).child("1").spent == cost
    assert p.move("1", "a").child("1").spent == cost + 1


def test_a_path_may_revisit_hexes_and_its_own_start():
    p = Position("1 a b").move("1", "aba1a")
    assert (p.child("1").at, p.child("1").spent) == (p["a"], 5)


def test_a_path_is_refused_whole_for_a_tree_further_on():
    p = Position("1 a T")
    assert p.refused(p.move, "1", ["a", (p["a"][0] + 1, p["a"][1])]) == "impassable"


def test_a_path_may_not_leave_the_field():
    p = Position("1", corner=(20, 0))
    assert p.refused(p.move, "1", [(20, -1)]) == "impassable"


@pytest.mark.parametrize("path", ["b", "ac", "aa", "1"])
def test_each_hex_must_be_next_to_the_one_before(path):
    p = Position("1 a b c")
    assert p.refused(p.move, "1", path) == "not_adjacent"


def test_a_team_mate_cannot_be_passed_through():
    p = Position("1 2 a")
    assert p.refused(p.move, "1", "2a") == "occupied"


def test_the_own_zone_reaches_six_from_home_and_is_closed():
    p = Position("a b 1", corner=(HOMES["red"][0] + 6, 2))
    assert p.refused(p.move, "1", "ba") == "own_zone"
    assert p.move("1", "b").child("1").at == p["b"]


def test_only_the_side_to_move_acts_and_only_with_its_own_children():
    p = Position("1 a x")
    assert p.refused(p.move, "x", "a") == "child_unavailable"
    assert p.refused(p.do, Move("blue1", (p["a"],)), "blue") == "not_your_turn"
    assert p.refused(p.do, EndTurn(), "blue") == "not_your_turn"


FAR_ENEMY = "1 a b c d . . . . . . . x"


def test_a_walk_halts_when_a_new_enemy_comes_into_sight_and_the_rest_can_still_be_spent():
    p = Position(FAR_ENEMY).move("1", "abcd")
    assert (p.child("1").at, p.points_left()[0]) == (p["b"], 5)
    assert p.told("red", "halted")[0]["rest"] == [list(p["c"]), list(p["d"])]
    assert p.told("blue", "halted") == []
    assert p.move("1", "cd").child("1").at == p["d"]


def test_halting_can_be_turned_off():
    p = Position(FAR_ENEMY).move("1", "abcd", halt=False)
    assert p.child("1").at == p["d"]


def test_an_enemy_who_was_in_sight_at_the_start_does_not_halt_the_walk_by_reappearing():
    p = Position("a 1 b . . . . . . . . x").move("1", "a1b")
    assert [event["type"] for event in p.events["red"]] == ["step", "lost", "step", "seen", "step"]
