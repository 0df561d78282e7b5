import itertools
from collections import Counter
from random import Random

import pytest

from games.engine import SIDES, Field, generate_field
from games.engine.generator import _has_separate_ways
from games.engine.hexes import column_of, distance, hex_at, neighbours, within

SHAPES = {"small": (24, 20), "standard": (32, 26), "large": (40, 32)}
# The least and the most of each terrain, in per cent.
WOODS = {
    "open": {"T": (3, 7), "B": (4, 8), "F": (1, 5)},
    "light": {"T": (8, 14), "B": (7, 13), "F": (3, 7)},
    "thick": {"T": (15, 20), "B": (14, 19), "F": (3, 7)},
    "fenced": {"T": (6, 11), "B": (7, 13), "F": (11, 16)},
}


def flood(start, allowed):
    reached, edge = {start}, [start]
    while edge:
        found = [at for at in neighbours(edge.pop()) if at in allowed and at not in reached]
        reached.update(found)
        edge += found
    return reached


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("wood", WOODS)
def test_generated_fields_keep_every_promise(size, wood):
    fields = [generate_field(size, seed, wood) for seed in range(40 if wood == "light" else 5)]
    assert len({field.rows for field in fields}) == len(fields)
    assert generate_field(size, 0, wood).to_json() == fields[0].to_json()
    width, height = SHAPES[size]
    for field in fields:
        assert Field.from_json(field.to_json()).rows == field.rows
        assert (field.width, field.height, field.homes["red"]) == (width, height, (1, 2))
        assert [row[::-1] for row in reversed(field.rows)] == list(field.rows)
        turned = [hex_at(width - 1 - column_of(at), height - 1 - at[1]) for at in ((1, 2), *field.posts["red"])]
        assert turned == [field.homes["blue"], *field.posts["blue"]]

        share = {letter: count / (width * height) for letter, count in Counter("".join(field.rows)).items()}
        assert all(least <= 100 * share[letter] <= most for letter, (least, most) in WOODS[wood].items())
        for at in field.hexes():
            assert field.terrain(at) == "." or field.terrain(at) in map(field.terrain, neighbours(at)), "a lone piece"

        for side in SIDES:
            home, posts = field.homes[side], field.posts[side]
            assert {field.terrain(at) for at in (*within(home, 1), *posts)} == {"."}
            assert [distance(home, post) for post in posts] == [7] * 6
            assert all(distance(a, b) >= 3 for a, b in itertools.combinations(posts[:3], 2))
            ground = {at for at in field.hexes() if field.terrain(at) != "T" and not field.in_zone(side, at)}
            assert flood(posts[0], ground) == ground


def shortest_way(start, goals, allowed):
    previous, edge = {start: None}, [start]
    for at in edge:
        if at in goals:
            way = []
            while at != start:
                way.append(at)
                at = previous[at]
            return way
        for near in neighbours(at):
            if near in allowed and near not in previous:
                previous[near] = at
                edge.append(near)
    return None


def can_be_cut(start, goals, allowed, hexes):
    """By search: a cut must take a hex from every way, so from the shortest."""
    way = shortest_way(start, goals, allowed)
    return way is None or (hexes > 0 and any(can_be_cut(start, goals, allowed - {at}, hexes - 1) for at in way))


def test_no_three_hexes_cut_a_home_from_the_other_zone():
    field = generate_field("small", 5)
    ground = {at for at in field.hexes() if field.terrain(at) != "T"}
    zone = {at for at in ground if field.in_zone("blue", at)}
    assert not can_be_cut(field.homes["red"], zone, ground, 3)


def test_the_generators_bottleneck_check_agrees_with_a_search_on_thick_woods():
    verdicts = Counter()
    for seed in range(150):
        random = Random(seed)
        ground = {at for at in within((0, 0), 4) if distance(at, (0, 0)) <= 1 or random.random() < 0.55}
        goals = {at for at in ground if distance(at, (0, 0)) == 4}
        exits = {at: [near for near in neighbours(at) if near in ground] for at in ground}
        is_open = _has_separate_ways(exits, (0, 0), goals)
        assert is_open != can_be_cut((0, 0), goals, ground, 3), seed
        verdicts[is_open] += 1
    assert min(verdicts[True], verdicts[False]) > 20
