"""The list of a match's actions tells what was done, not what was asked for."""

import pytest

from tests.admin.office import match_page
from tests.support.matches import Game, load_record


def test_a_halted_move_lists_the_hexes_walked(office, game):
    game.place(blue1=(19, 2))
    game.move("red1", *((q, 2) for q in range(9, 16)))
    steps = [event["at"] for event in game.events("red") if event["type"] == "step"]
    assert 0 < len(steps) < 6
    walked = " ".join(map(str, steps))
    told = f"red1 moves: {walked}. Halted on seeing an enemy, {7 - len(steps)} hexes short of the path asked for."
    assert told in office.get(match_page(game, "fog")).text


def test_a_retreat_into_a_hidden_enemy_says_where_it_ended(office, ada, ben):
    record = load_record("retreat-into-hidden-enemy")
    game = Game.start(ada, ben, record=record).follow(record["actions"])
    events = [event for side in ("red", "blue") for event in game.events(side)]
    bounce = next(event for event in events if event["type"] == "retreat" and event.get("blocked"))
    assert (
        f"Retreat to {bounce['at']}, as a hidden enemy stood on {bounce['blocked']}"
        in office.get(match_page(game)).text
    )


@pytest.mark.parametrize(("name", "stop"), [("tag-and-come-back", "tag"), ("rescue", "catch"), ("rescue", "over")])
def test_a_move_cut_short_says_by_what(office, ada, ben, name, stop):
    record = load_record(name)
    game = Game.start(ada, ben, record=record).follow(record["actions"])
    row = next(row for row in game.match.actions.order_by("number") if stop in [one["type"] for one in row.red_events])
    walked = " ".join(map(str, row.data["path"]))
    game.match.actions.filter(pk=row.pk).update(data={**row.data, "path": [*row.data["path"], [0, 0]]})
    word = "win" if stop == "over" else stop
    assert f"moves: {walked}. Stopped by the {word}, 1 hex short" in office.get(match_page(game)).text
