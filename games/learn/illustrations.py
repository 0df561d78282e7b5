"""The pictures on the rules page. The engine works out each one's sight and reach, so they cannot drift from it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from games.engine import Hex, Move, State, Throw, apply, generate_field, start, view_for
from games.engine.defaults import default_rules
from games.engine.hexes import hex_at
from games.engine.reach import plan
from games.engine.rules import SIGHT_RANGE, WOOD
from games.engine.wire import plan_to_json, unfogged_to_json, view_to_json
from games.learn.lesson_field import stage

DRAWN_KEYS = ("field", "you", "children", "zone_radius", "stolen")


def _six(turn: int, lucky: bool) -> Throw:
    return 4, 2


def _staged(places: Mapping[str, Hex], thief: str = "") -> State:
    return stage(places, _six, thief=thief).state


def _figure(state: State, corners: Sequence[Hex], *, fog: bool = False, **marks: object) -> dict[str, Any]:
    view = view_to_json(view_for(state, "red")) if fog else unfogged_to_json(state)
    keys = (*DRAWN_KEYS, "sight") if fog else DRAWN_KEYS
    return {"picture": {key: view[key] for key in keys}, "frame": corners, **marks}


def _route(state: State, goal: Hex) -> dict[str, Any]:
    walk = plan(view_for(state, "red"), "red1", [goal])
    assert walk.refusal is None
    return {"hexes": [state.child("red1").at, *walk.path], "label": str(walk.cost)}


@cache
def figures(sight: int = SIGHT_RANGE, wood: str = WOOD) -> dict[str, dict[str, Any]]:
    whole = start(generate_field("small", seed=7, wood=wood), default_rules("small"), _six).state
    walker = _staged({"red1": hex_at(9, 3)})
    sharer = _staged({"red1": hex_at(13, 4)})
    ways = plan_to_json(view_for(sharer, "red"), "red1", [])["reach"]
    watcher = _staged({"red1": hex_at(10, 6), "blue1": hex_at(12, 9), "blue2": hex_at(14, 7), "blue3": hex_at(8, 7)})
    watcher = replace(watcher, field=watcher.field.with_sight(sight))
    chaser = _staged({"red1": hex_at(10, 9), "blue1": hex_at(11, 9)})
    catcher = apply(chaser, "red", Move("red1", (hex_at(11, 9),)), _six).state
    beside = view_to_json(view_for(catcher, "red"))["retreat"]["options"]
    tagger = _staged({"red1": hex_at(8, 5), "blue1": hex_at(12, 5)}, thief="blue1")
    thief = _staged({"red1": hex_at(10, 5)}, thief="red1")
    return {
        "field": _figure(whole, []),
        "walk": _figure(walker, [hex_at(8, 1), hex_at(14, 5)], route=_route(walker, hex_at(13, 3))),
        "split": _figure(
            sharer,
            [hex_at(7, 1), hex_at(19, 9)],
            near=[way["at"] for way in ways if way["shares"]],
            far=[way["at"] for way in ways if not way["shares"]],
        ),
        "sight": _figure(watcher, [hex_at(8, 4), hex_at(17, 9)], fog=True),
        "catch": _figure(catcher, [hex_at(9, 8), hex_at(13, 10)], near=beside, far=[]),
        "tag": _figure(tagger, [hex_at(8, 4), hex_at(13, 6)], route={**_route(tagger, hex_at(12, 5)), "label": ""}),
        "home": _figure(thief, [hex_at(1, 1), hex_at(11, 7)], route={**_route(thief, hex_at(6, 5)), "label": ""}),
    }
