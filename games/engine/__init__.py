"""The rules of Steal the Flag, with no Django, clock, I/O or global randomness.

>>> from games.engine import Dice, EndTurn, Rules, apply, generate_field, start, view_for
>>> dice = Dice(seed=bytes(31) + b"\\x01", red_nonce="aa", blue_nonce="bb")
>>> state = start(generate_field("small", seed=1), Rules(), dice.throw).state
>>> view_for(state, "red").dice
(2, 4)
>>> apply(state, "red", EndTurn(), dice.throw).state.to_move
'blue'
"""

from games.engine.actions import (
    Abort,
    Action,
    BuyBonus,
    Draw,
    EndTurn,
    Move,
    PlayerAction,
    Resign,
    Retreat,
    Timeout,
    action_to_json,
    parse_player_action,
)
from games.engine.bonuses import BONUSES, Bonus
from games.engine.change import Change, Event
from games.engine.dice import Dice, Throw, Thrower, commitment_of
from games.engine.field import Field
from games.engine.generator import SIZES, generate_field
from games.engine.hexes import Hex
from games.engine.play import apply, start
from games.engine.rules import SIDES, Handicap, Rules, Side, other
from games.engine.state import Outcome, State
from games.engine.view import ChildView, View, view_for
from games.errors import Illegal, Malformed, Refusal

__all__ = [
    "BONUSES",
    "SIDES",
    "SIZES",
    "Abort",
    "Action",
    "Bonus",
    "BuyBonus",
    "Change",
    "ChildView",
    "Dice",
    "Draw",
    "EndTurn",
    "Event",
    "Field",
    "Handicap",
    "Hex",
    "Illegal",
    "Malformed",
    "Move",
    "Outcome",
    "PlayerAction",
    "Refusal",
    "Resign",
    "Retreat",
    "Rules",
    "Side",
    "State",
    "Throw",
    "Thrower",
    "Timeout",
    "View",
    "action_to_json",
    "apply",
    "commitment_of",
    "generate_field",
    "other",
    "parse_player_action",
    "start",
    "view_for",
]
