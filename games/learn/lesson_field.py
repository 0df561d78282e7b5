"""The little wood of the tutorial and of the rules' pictures, and positions set up in it."""

from collections.abc import Mapping

from games.engine import SIDES, Change, Field, Hex, State, Thrower
from games.engine.defaults import default_rules
from games.engine.hexes import hex_at
from games.engine.play import start_from
from games.engine.rules import TEAMS
from games.engine.state import Child

ROWS = (
    ".....TT.......TT..B...",
    "......T........T.BB..T",
    "...........F..........",
    "...........F.....T....",
    "B..........F.....TT...",
    "BB...T................",
    "....TT...B..TT........",
    "........BB..TT...T....",
    "..T.................BB",
    ".TT....T.............B",
    "......TT..B...........",
    "...B......BB..........",
    "T..BB....F......T.....",
    "...B..TT.FF.....TT....",
)
_RED_POSTS = ((9, 2), (7, 5), (5, 9), (8, 3), (7, 6), (6, 8))
FIELD = Field(
    ROWS,
    homes={"red": hex_at(2, 2), "blue": hex_at(19, 11)},
    posts={
        "red": [hex_at(column, row) for column, row in _RED_POSTS],
        "blue": [hex_at(21 - column, 13 - row) for column, row in _RED_POSTS],
    },
)
# A child with no part in a scene waits in a far bush.
OFFSTAGE = {
    "red1": hex_at(3, 13),
    "red2": hex_at(3, 11),
    "red3": hex_at(4, 12),
    "blue1": hex_at(17, 1),
    "blue2": hex_at(18, 1),
    "blue3": hex_at(18, 0),
}


def stage(places: Mapping[str, Hex], throw: Thrower, *, thief: str = "", command_points: int = 0) -> Change:
    """Like the engine's `start`, with the children where a scene wants them. The command points are red's."""
    hexes = {**OFFSTAGE, **places}
    teams = {side: [Child(name, hexes[name], carrying=name == thief) for name in TEAMS[side]] for side in SIDES}
    state = State(FIELD, default_rules("small"), teams, {"red": command_points, "blue": 0}, {"red": {}, "blue": {}})
    return start_from(state, throw)
