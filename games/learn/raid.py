"""The short raid that the front page shows. The real engine plays it, on a little field."""

from functools import cache
from typing import Any

from django.utils.translation import gettext_lazy

from games.engine import Action, Change, EndTurn, Field, Hex, Move, Retreat, Rules, State, apply, start, view_for
from games.engine.hexes import hex_at
from games.engine.reach import plan
from games.engine.wire import view_to_json

ROWS = (
    "..........T..TT..T",
    "....T......B..T...",
    "..........BB....T.",
    ".T....B......FF...",
    ".......T..T....F..",
    "..B..FF...TT......",
    ".T......B.....B..T",
    "T..B.....B......T.",
    "......TT...FF..B..",
    "..F....T..T.......",
    "...FF......B....T.",
    ".T....BB..........",
    "...T..B......T....",
    "T..TT..T..........",
)
# Places are a column and a row.
HOMES = {"red": (2, 2), "blue": (15, 11)}
POSTS = {"red": [(7, 6), (9, 2), (5, 9)], "blue": [(10, 7), (8, 11), (12, 4)]}
# Each turn: its throw, its caption, and each child who moves with his waypoints.
RAID = (
    (
        (5, 3),
        gettext_lazy("Throw two dice, and share the steps between two children."),
        [("red1", (9, 7)), ("red3", (7, 11))],
    ),
    (
        (4, 2),
        gettext_lazy("You see only what your children see. A bush hides anyone."),
        [("blue3", (11, 2)), ("blue2", (8, 8))],
    ),
    ((2, 1), gettext_lazy("Run into an enemy, and he is caught."), [("red2", (11, 2))]),
    ((6, 1), gettext_lazy("The other side is after your flag too."), [("blue1", (10, 6), (8, 5), (7, 3))]),
    ((6, 6), gettext_lazy("Snatch theirs first…"), [("red3", (15, 11), (12, 10))]),
    ((2, 1), gettext_lazy("…keep clear of anyone who could tag you…"), [("blue2", (9, 10))]),
    ((6, 5), gettext_lazy("…and bring it home to win."), [("red3", (10, 8), (8, 6), (6, 6))]),
)


@cache
def raid() -> dict[str, Any]:
    """As red sees it: the first view, then each turn's caption, events and what they change in the view."""
    field = Field(
        ROWS,
        {"red": hex_at(*HOMES["red"]), "blue": hex_at(*HOMES["blue"])},
        {"red": _hexes(POSTS["red"]), "blue": _hexes(POSTS["blue"])},
    )
    state = start(field, Rules(), _throw).state
    opening, turns = view_to_json(view_for(state, "red")), []
    for dice, caption, walks in RAID:
        changes: list[Change] = []
        for child, *places in walks:
            path = plan(view_for(state, state.to_move), child, _hexes(places)).path
            state = _play(state, Move(child, path, halt=False), changes)
            if retreat := view_for(state, state.to_move).retreat:
                state = _play(state, Retreat(retreat.came_from), changes)
        seen = view_to_json(view_for(state, "red"))
        turns.append(
            {
                "dice": dice,
                "caption": caption,
                "side": state.to_move,
                "events": [event for change in changes for event in change.events["red"]],
                "after": {key: seen[key] for key in ("children", "sight", "stolen", "turn", "result")},
            }
        )
        if not state.outcome:
            state = _play(state, EndTurn(), [])
    return {"view": opening, "turns": turns}


def _hexes(places: Any) -> list[Hex]:
    return [hex_at(*place) for place in places]


def _throw(turn: int, lucky: bool) -> tuple[int, int]:
    return RAID[turn - 1][0]


def _play(state: State, action: Action, changes: list[Change]) -> State:
    changes.append(apply(state, state.to_move, action, _throw))
    return changes[-1].state
