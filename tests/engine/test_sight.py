import itertools
from random import Random

import pytest

from games.engine import Field, generate_field
from games.engine.hexes import distance, within
from tests.support.maps import HOMES, MIDDLE, POSTS, Position, field_with
from tests.support.plain_sight import line_is_clear


def test_sight_reaches_ten_hexes():
    assert Position("1 . . . . . . . . . x y").sees("red") == "x"


@pytest.mark.parametrize(("between", "seen"), [("T", ""), ("B", "x"), ("F", "x"), ("2*", "x"), ("y", "xy")])
def test_only_trees_block(between, seen):
    assert Position(f"1 {between:2}x").sees("red") == seen


def test_a_bush_hides_even_from_the_next_hex_and_does_not_blind_who_is_in_it():
    p = Position("1 x*")
    assert (p.sees("red"), p.sees("blue")) == ("", "1")


@pytest.mark.parametrize(
    ("target", "blocking"),
    [
        ((3, 0), [{(1, 0)}, {(2, 0)}]),
        ((1, 1), [{(0, 1), (1, 0)}]),
        ((2, 1), [{(1, 0)}, {(1, 1)}]),
        ((4, -2), [{(2, -1)}, {(1, -1), (1, 0)}, {(3, -2), (3, -1)}]),
    ],
)
def test_the_lines_in_the_rules(target, blocking):
    def shifted(at):
        return MIDDLE[0] + at[0], MIDDLE[1] + at[1]

    near = [at for at in within((0, 0), 4) if 0 < distance(at, target) <= 4 and at != (0, 0)]
    for trees in itertools.combinations(near, 2):
        field = field_with({shifted(at): "T" for at in trees})
        clear = bool(field.sight_from(MIDDLE) >> field.index(shifted(target)) & 1)
        assert clear != any(group <= set(trees) for group in blocking), trees


def test_ground_off_the_field_never_blocks():
    assert Position("1\n T\nx", corner=(-7, 14)).sees("red") == "x"


def dense_field(width, height):
    random = Random(width)
    return Field(["".join(random.choices(".T", [3, 1], k=width)) for _ in range(height)], HOMES, POSTS)


@pytest.mark.parametrize(
    "field", [generate_field("small", 1), dense_field(3, 25), dense_field(23, 5), dense_field(1, 9)]
)
def test_the_fast_sight_equals_the_plain_one_and_is_the_same_both_ways(field):
    hexes = list(field.hexes())
    for a in hexes:
        expected = [b for b in hexes if distance(a, b) <= 10 and line_is_clear(field, a, b)]
        assert field.sight_from(a) == sum(1 << field.index(b) for b in expected)
        assert all(field.sight_from(b) >> field.index(a) & 1 for b in expected)


def test_a_child_who_runs_through_the_view_is_seen_on_those_hexes_alone():
    p = Position("1*a*b c d*e*\n\n. . . x").move("1", "abcde")
    assert p.sightings("blue") == [("red1", p["b"]), ("red1", p["c"])]
    assert ([event["type"] for event in p.events["blue"]], p.sees("blue")) == (["seen", "seen", "lost"], "")


def test_a_move_out_of_sight_tells_the_enemy_nothing():
    assert Position("1*a*b*\n\n. . x").move("1", "ab").events["blue"] == []
