from games.engine import view_for
from games.engine.legality import hex_refusal, open_hexes
from games.engine.reach import reach
from games.engine.wire import plan_to_json, reach_to_json
from tests.support.maps import Position
from tests.support.random_play import lively_match


def plan(p, *via, child="red1"):
    return plan_to_json(view_for(p.state, "red"), child, [p.places.get(at, at) for at in via])


def test_reach_on_open_ground_is_every_hex_within_the_throw():
    p = Position("1", throws=[(1, 2)])
    assert len(reach(view_for(p.state, "red"), "red1")) == 6 + 12 + 18


def test_a_plan_is_the_cheapest_way_and_says_whether_a_second_child_can_move():
    p = Position("1 F F a\n b c d", throws=[(4, 3)])
    assert (plan(p, "a")["path"], plan(p, "a")["cost"]) in [
        ([list(p[at]) for at in "bcda"], 4),
        ([[q + 1, r - 2] for q, r in map(p.places.get, "bcd")] + [list(p["a"])], 4),
    ]
    assert (plan(p, "d")["shares"], plan(p, "a")["shares"], plan(p, "a")["points_left"]) == (True, False, 3)


def test_a_plan_goes_through_its_waypoints():
    p = Position("1 a b\n c*d*")
    assert plan(p, "d", "b")["path"][1:] == [list(p["d"]), list(p["b"])]
    assert max(onward["cost"] for onward in plan(p, "d", "b")["reach"]) == 7


def test_a_plan_goes_round_a_seen_enemy_ends_on_one_and_ignores_a_hidden_one():
    seen, hidden = Position("1 x a"), Position("1 x*a")
    assert list(seen["x"]) not in plan(seen, "a")["path"]
    assert (plan(seen, "x")["path"], plan(seen, "x")["reach"]) == ([list(seen["x"])], [])
    assert plan(hidden, "a")["path"] == [list(hidden["x"]), list(hidden["a"])]


def test_a_plan_says_why_it_stops():
    p = Position("1 a T 2 . b", throws=[(1, 2)])
    tree = (p["a"][0] + 1, p["a"][1])
    refused = [plan(p, "a", goal) for goal in (tree, "2", "b")]
    assert [answer["refusal"]["code"] for answer in refused] == ["impassable", "occupied", "too_far"]
    assert refused[2]["refusal"]["message"] == "That way costs 6, and this child has 3 left."
    assert all(answer["path"] == [list(p["a"])] for answer in refused)
    assert plan(p, child="blue1")["refusal"]["code"] == "child_unavailable"


def test_the_reach_that_a_board_is_handed_is_that_of_the_plans_in_every_position():
    met = set()
    for state, _ in (position for seed in range(4) for position in lively_match(seed)):
        view, field = view_for(state, state.to_move or "red"), state.field
        for child, handed in zip(view.team, reach_to_json(view).values(), strict=True):
            ways = reach(view, child.id)
            if "refusal" in handed:
                assert not ways and handed["refusal"] == plan_to_json(view, child.id, [])["refusal"]
                met.add(handed["refusal"]["code"])
                continue
            cost_of = {at: way.cost - (way.previous in ways and ways[way.previous].cost) for at, way in ways.items()}
            drawn = {(q, r): int(handed["costs"][r][q + r // 2]) for q, r in field.hexes_in(field.ground)}
            assert {at: cost for at, cost in drawn.items() if cost and at != child.at} == cost_of
            assert {at for at in drawn if not hex_refusal(view, child, at)} == set(
                field.hexes_in(open_hexes(view, child))
            )
            met.update(["fence"] * (2 in cost_of.values()), ["end"] * bool(handed["ends"]))
    assert met >= {"fence", "end", "too_far", "child_unavailable"}
