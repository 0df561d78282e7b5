"""What a player can do, how a match can end from outside the field, and both as JSON."""

import re
from dataclasses import dataclass
from typing import Any

from games.engine.bounds import BONUS_ID
from games.engine.hexes import Hex
from games.engine.rules import CHILD_IDS, SIDES, Side
from games.engine.shapes import as_choice, as_hex, as_list, as_object
from games.errors import Malformed

# Far more than any throw allows: a longer path is not worth reading.
LONGEST_PATH = 200


@dataclass(frozen=True, slots=True)
class Move:
    """A child walks along `path`, which leaves out the hex that he stands on.

    He stops early if he meets an enemy. Unless `halt` is False, he also stops when a new enemy comes into sight.
    """

    child: str
    path: tuple[Hex, ...]
    # None when the player did not say, which halts like True. A record keeps the action as it was sent.
    halt: bool | None = None


@dataclass(frozen=True, slots=True)
class Retreat:
    """After a catch, the catcher steps to a neighbouring hex. This costs no points."""

    to: Hex


@dataclass(frozen=True, slots=True)
class BuyBonus:
    """Spends command points on a bonus, which is named by its key in `Rules.costs`."""

    bonus: str


@dataclass(frozen=True, slots=True)
class EndTurn:
    """Ends the turn. Unspent points are lost, and the other side throws."""


@dataclass(frozen=True, slots=True)
class Resign:
    """`side` gives up and loses. A side may resign at any moment."""

    side: Side


@dataclass(frozen=True, slots=True)
class Timeout:
    """`side` has run out of time, and loses."""

    side: Side


@dataclass(frozen=True, slots=True)
class Draw:
    """The players have agreed to a draw."""


@dataclass(frozen=True, slots=True)
class Abort:
    """The match is called off, and has no winner."""


PlayerAction = Move | Retreat | BuyBonus | EndTurn | Resign
Action = PlayerAction | Timeout | Draw | Abort

PLAYER_TYPES = ("move", "retreat", "bonus", "end_turn", "resign")
RECORDED_TYPES = (*PLAYER_TYPES, "timeout", "draw", "abort")


def parse_player_action(value: object, side: Side) -> PlayerAction:
    """An action as `side` sent it.

    >>> parse_player_action({"type": "retreat", "to": [7, 4]}, "red")
    Retreat(to=(7, 4))
    """
    data = as_object(value, "action")
    match as_choice(data.get("type"), "action.type", PLAYER_TYPES):
        case "move":
            return _parse_move(data)
        case "retreat":
            return Retreat(as_hex(data.get("to"), "action.to"))
        case "bonus":
            return _parse_purchase(data.get("bonus"))
        case "end_turn":
            return EndTurn()
        case _:
            return Resign(side)


def parse_recorded_action(value: object, to_move: Side) -> Action:
    """Reads an action of a record, which may also be a timeout, a draw or an abort."""
    data = as_object(value, "action")
    match as_choice(data.get("type"), "action.type", RECORDED_TYPES):
        case "resign":
            return Resign(as_choice(data.get("side"), "action.side", SIDES))
        case "timeout":
            return Timeout(as_choice(data.get("side"), "action.side", SIDES))
        case "draw":
            return Draw()
        case "abort":
            return Abort()
        case _:
            return parse_player_action(data, to_move)


def _parse_purchase(bonus: object) -> BuyBonus:
    if not isinstance(bonus, str) or not re.fullmatch(BONUS_ID, bonus):
        raise Malformed("action.bonus must be the id of a bonus, such as lucky_luke.")
    return BuyBonus(bonus)


def _parse_move(data: dict[str, Any]) -> Move:
    child = as_choice(data.get("child"), "action.child", CHILD_IDS)
    path = as_list(data.get("path"), "action.path")
    if not 1 <= len(path) <= LONGEST_PATH:
        raise Malformed(f"action.path must hold 1 to {LONGEST_PATH} hexes, not {len(path)}.")
    if not isinstance(data.get("halt", True), bool):
        raise Malformed("action.halt must be true or false.")
    return Move(child, tuple(as_hex(at, "Each step of action.path") for at in path), data.get("halt"))


def action_to_json(action: Action) -> dict[str, Any]:
    """An action as the API and records write it.

    >>> action_to_json(Move("red1", ((7, 3), (8, 3))))
    {'type': 'move', 'child': 'red1', 'path': [[7, 3], [8, 3]]}
    """
    match action:
        case Move(child, path, halt):
            move = {"type": "move", "child": child, "path": [list(at) for at in path]}
            return move if halt is None else {**move, "halt": halt}
        case Retreat(to):
            return {"type": "retreat", "to": list(to)}
        case BuyBonus(bonus):
            return {"type": "bonus", "bonus": bonus}
        case EndTurn():
            return {"type": "end_turn"}
        case Resign(side):
            return {"type": "resign", "side": side}
        case Timeout(side):
            return {"type": "timeout", "side": side}
        case Draw():
            return {"type": "draw"}
        case Abort():
            return {"type": "abort"}
