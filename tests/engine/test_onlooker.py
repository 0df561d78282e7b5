"""An onlooker is shown what can be worked out from red's events alone, and equally from blue's."""

import pytest

from games.engine import SIDES
from games.engine.onlooker import SHARED_KEYS, known_to_both
from tests.support.random_play import LIVELY_RULES, lively_match


@pytest.fixture(scope="module")
def simulated():
    return [
        (state, *(known_to_both(events[side], LIVELY_RULES) for side in SIDES))
        for seed in range(40)
        for state, events in lively_match(seed)
    ]


def test_reds_events_and_blues_give_the_same(simulated):
    assert all(from_red == from_blue for _, from_red, from_blue in simulated)
    assert {event["type"] for _, known, _ in simulated for event in known["events"]} == set(SHARED_KEYS)


def test_it_is_true(simulated):
    for state, known, _ in simulated:
        children = [child for side in SIDES for child in state.teams[side]]
        assert known["children"] == {child.id: child.condition for child in children}
        assert known["caught_at"] == {child.id: list(child.at) for child in children if child.condition == "caught"}
        assert known["stolen"] == {side: state.is_stolen(side) for side in SIDES}
        assert known["command_points"] == state.command_points
        assert known["bonuses"] == {side: list(state.bonuses[side]) for side in SIDES}
        assert (known["turn"], known["dice"], known["points"]) == (state.turn, list(state.dice), state.points)
