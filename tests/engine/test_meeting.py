"""Catches, retreats, snatches, tags and the win."""

from games.engine import BuyBonus, EndTurn, Outcome, Retreat, view_for
from games.engine.legality import retreat_options
from tests.support.maps import HOMES, POSTS, Position

RED_ZONE_EDGE = (HOMES["red"][0] + 6, 2)
BY_BLUE_HOME = (HOMES["blue"][0] - 1, HOMES["blue"][1])


def test_a_catch_stops_the_walk_and_only_hexes_entered_are_paid_for():
    p = Position("1 a x b c").move("1", "axbc")
    assert (p.child("1").at, p.child("1").spent, p.child("x").condition) == (p["x"], 2, "caught")
    assert p.told("red", "catch") == p.told("blue", "catch") != []


def test_a_hidden_enemy_is_caught_too_and_both_sides_are_told_whom_they_met():
    p = Position("1 a x*b")
    assert p.sees("red") == ""
    p.move("1", "axb")
    assert p.sightings("red") == [("blue1", p["x"])]
    assert p.sightings("blue") == [("red1", p["a"]), ("red1", p["x"])]


def test_a_catcher_waiting_in_a_bush_is_hidden_and_his_retreat_is_his_own_secret():
    p = Position("1 x*").move("1", "x")
    assert (p.sees("blue"), p.sees("red")) == ("", "x")
    assert view_for(p.state, "blue").retreat is None


def test_play_waits_for_the_retreat():
    p = Position("1 x a 2", command_points=5).move("1", "x")
    assert p.refused(p.move, "2", "a") == "must_retreat"
    assert p.refused(p.do, EndTurn()) == "must_retreat"
    assert p.refused(p.do, BuyBonus("eagle_eye")) == "must_retreat"
    assert p.refused(p.do, Retreat(p["a"]), "blue") == "not_your_turn"


def test_no_retreat_without_a_catch():
    p = Position("1 a")
    assert p.refused(p.do, Retreat(p["a"])) == "no_retreat"


def test_a_retreat_goes_to_a_hex_that_could_be_entered_and_shows_no_enemy():
    p = Position("""
    . T 2
     1 x y c
    . a z*
    """).move("1", "x")
    assert set(retreat_options(view_for(p.state, "red"))) == {p["1"], p["a"], p["z"]}
    tree = (p["2"][0] - 1, p["2"][1])
    codes = [p.refused(p.do, Retreat(at)) for at in (tree, p["2"], p["y"], p["c"], p["x"])]
    assert codes == ["impassable", "occupied", "occupied", "not_adjacent", "not_adjacent"]


def test_a_retreat_is_free_even_over_a_fence_and_the_catcher_moves_no_more():
    p = Position("1 x F a\n 2 b", throws=[(1, 2)]).move("1", "x")
    p.do(Retreat((p["x"][0] + 1, p["x"][1])))
    assert p.child("1").spent == 1
    assert p.refused(p.move, "1", "a") == "child_unavailable"
    assert p.move("2", "b").child("2").at == p["b"]


def test_a_retreat_into_a_hidden_enemy_shows_him_for_a_moment_and_goes_back():
    p = Position("1 a x y*").move("1", "ax").do(Retreat(Position("1 a x y*")["y"]))
    assert (p.child("1").at, p.child("y").condition) == (p["a"], "free")
    assert (p.sightings("red"), p.sees("red")) == ([("blue2", p["y"])], "x")
    assert p.sightings("blue") == [("red1", p["a"])]


def test_a_catcher_may_not_retreat_into_his_own_zone():
    p = Position("a x 1", corner=RED_ZONE_EDGE).move("1", "x")
    assert p.refused(p.do, Retreat(p["a"])) == "own_zone"


def test_a_caught_child_misses_a_turn_cannot_be_caught_again_and_recovers_in_the_third():
    p = Position("1 x a").move("1", "x")
    p.do(Retreat(p["1"])).end_turn()
    assert p.refused(p.move, "x", "a") == "child_unavailable"
    p.end_turn()
    assert p.refused(p.move, "1", "x") == "occupied"
    p.end_turn()
    assert (p.state.turn, p.move("x", "a").child("x").at) == (4, p["a"])


def test_a_caught_child_still_sees_and_is_seen_from_anywhere_until_he_recovers():
    p = Position("1 x*").move("1", "x")
    p.do(Retreat(p["1"]))
    assert p.sees("blue") == "1"
    p.child("1").at = (30, 0)
    assert p.end_turn(2).sees("red") == "x"
    assert p.end_turn().sees("red") == ""


def test_a_snatch_earns_two_command_points_and_the_thief_walks_on():
    p = Position("1 h a", corner=BY_BLUE_HOME).move("1", "ha", halt=False)
    assert (p.child("1").at, p.child("1").carrying, p.state.command_points["red"]) == (p["a"], True, 2)
    assert view_for(p.state, "blue").stolen == {"red": False, "blue": True}


def test_the_flag_is_snatched_once():
    p = Position("1 h 2", corner=BY_BLUE_HOME).move("1", "h1", halt=False).move("2", "h")
    assert (p.child("2").carrying, p.state.command_points["red"]) == (False, 2)


def test_who_snatched_is_secret_unless_he_is_seen():
    watched = Position("1 h", corner=BY_BLUE_HOME).move("1", "h")
    assert watched.told("blue", "snatch")[0]["child"] == "red1"
    unwatched = Position("1 h", corner=BY_BLUE_HOME)
    for number, letter in enumerate("xyz"):
        unwatched.child(letter).at = (30 + number, 0)
    assert unwatched.move("1", "h").events["blue"] == [{"turn": 1, "type": "snatch", "side": "red", "child": None}]


def test_a_tag_puts_the_thief_out_and_the_flag_home_and_ends_the_taggers_move():
    p = Position("1 x a", thieves="x").move("1", "xa")
    assert (p.child("x").at, p.child("1").at, p.state.is_stolen("red")) == (None, p["x"], False)
    assert p.state.retreat is None
    assert p.refused(p.move, "1", "a") == "child_unavailable"
    assert p.sightings("blue") == [("red1", p["x"])]


def test_a_child_who_is_out_sees_nothing_cannot_move_and_is_known_to_be_out():
    p = Position("1 x a", thieves="x").move("1", "x").end_turn()
    assert p.sees("blue") == ""
    assert p.refused(p.move, "x", "a") == "child_unavailable"
    assert [(child.id, child.state) for child in view_for(p.state, "red").enemies] == [("blue1", "out")]


def test_a_double_earns_a_command_point_and_brings_children_back_in_order_on_free_posts():
    p = Position(throws=[(4, 3), (2, 2)])
    p.child("x").at = p.child("z").at = None
    p.child("1").at = POSTS["blue"][0]
    p.end_turn()
    assert [child.at for child in p.state.teams["blue"]] == [POSTS["blue"][2], POSTS["blue"][1], POSTS["blue"][3]]
    assert (p.state.command_points, p.points_left()) == ({"red": 0, "blue": 1}, [4, 4, 4])
    assert [event["at"] for event in p.told("red", "returned")] == [None, None]


def test_a_flag_that_returns_under_a_raider_is_snatched_at_once():
    p = Position("1 x", thieves="x")
    p.child("y").at = HOMES["red"]
    p.move("1", "x")
    assert (p.child("y").carrying, p.state.command_points["blue"]) == (True, 2)


def test_a_thief_catches_and_tags_and_keeps_the_flag():
    catch = Position("1 x", thieves="1").move("1", "x")
    assert (catch.child("x").condition, catch.child("1").carrying) == ("caught", True)
    tag = Position("1 x", thieves="1x").move("1", "x")
    assert (tag.child("x").condition, tag.child("1").carrying) == ("out", True)


def test_a_thief_wins_on_the_first_hex_of_his_zone_wherever_his_own_flag_is():
    p = Position("b a 1", corner=(RED_ZONE_EDGE[0] - 1, 2), thieves="1x").move("1", "ab")
    assert (p.state.outcome, p.child("1").at) == (Outcome("red", "flag"), p["a"])
    assert p.refused(p.do, EndTurn()) == "match_over"


def test_an_enemy_on_the_winning_hex_is_not_met_and_a_bush_still_hides_him():
    p = Position("x*1", corner=RED_ZONE_EDGE, thieves="1").move("1", "x")
    assert (p.state.outcome.winner, p.child("x").condition, p.sightings("red")) == ("red", "free", [])


def test_a_thief_who_retreats_into_his_zone_wins_whoever_hides_there():
    p = Position("y*x 1", corner=RED_ZONE_EDGE, thieves="1").move("1", "x")
    p.do(Retreat(p["y"]))
    assert (p.state.outcome, p.sightings("red")) == (Outcome("red", "flag"), [])
