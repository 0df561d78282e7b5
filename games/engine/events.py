"""The shape of each event. Events are plain dicts, and the API's description of them is made from these types."""

from typing import Literal, NotRequired, TypedDict

from games.engine.rules import Side
from games.engine.state import Reason

# A hex as JSON has it: [q, r].
HexList = list[int]
# Who acted in a player's place. The server adds this to an event; the engine never does.
StandIn = Literal["clock", "server", "orders"]


class StartingChild(TypedDict):
    id: str
    at: HexList


class InTurn(TypedDict):
    turn: int


class StartEvent(InTurn):
    """The first event of a side: where its three children stand."""

    type: Literal["start"]
    children: list[StartingChild]


class ThrowEvent(InTurn):
    """A turn begins. `lucky_luke` is true if the dice had no ones, and `rapid_runner` if a bonus added points."""

    type: Literal["throw"]
    side: Side
    dice: list[int]
    points: int
    double: bool
    lucky_luke: bool
    rapid_runner: bool


class StepEvent(InTurn):
    """Your child entered a hex."""

    type: Literal["step"]
    child: str
    at: HexList
    actor: NotRequired[StandIn]


class HaltedEvent(InTurn):
    """Your child stopped because an enemy came into sight. `rest` is the path that he did not walk."""

    type: Literal["halted"]
    child: str
    rest: list[HexList]
    actor: NotRequired[StandIn]


class SeenEvent(InTurn):
    """An enemy came into sight, or moved one hex within it."""

    type: Literal["seen"]
    child: str
    at: HexList
    carrying: bool


class LostEvent(InTurn):
    """An enemy went out of sight."""

    type: Literal["lost"]
    child: str


class CatchEvent(InTurn):
    """The child `by`, who belongs to `side`, caught `child`."""

    type: Literal["catch"]
    side: Side
    by: str
    child: str
    at: HexList
    recovers_on: int


class RetreatEvent(InTurn):
    """Your catcher retreated to `at`. If a hidden enemy stood on the hex that you chose, `blocked` is that hex."""

    type: Literal["retreat"]
    child: str
    at: HexList
    blocked: HexList | None
    actor: NotRequired[StandIn]


class TagEvent(InTurn):
    """The child `by`, who belongs to `side`, tagged the thief `child`, who is now out."""

    type: Literal["tag"]
    side: Side
    by: str
    child: str
    at: HexList


class FlagHomeEvent(InTurn):
    """That side's flag is back at its home."""

    type: Literal["flag_home"]
    flag: Side


class SnatchEvent(InTurn):
    """`side` took the other side's flag. `child` is null if you do not see the thief."""

    type: Literal["snatch"]
    side: Side
    child: str | None


class BonusEvent(InTurn):
    """A side bought a bonus. `last_turn` is null for a bonus that does not stay in effect."""

    type: Literal["bonus"]
    side: Side
    bonus: str
    cost: int
    last_turn: int | None


class ExpiredEvent(InTurn):
    """A bonus that changes sight ran out."""

    type: Literal["expired"]
    side: Side
    bonus: str


class HandedEvent(InTurn):
    """The thief `by`, who belongs to `side`, passed the flag to `child`. One whom you do not see is null."""

    type: Literal["handed"]
    side: Side
    by: str | None
    child: str | None


class RevealedEvent(InTurn):
    """A bonus showed `side` where the thief `child` is. He stays out of its sight."""

    type: Literal["revealed"]
    side: Side
    child: str
    at: HexList


class RecoveredEvent(InTurn):
    """A caught child is free again."""

    type: Literal["recovered"]
    child: str


class ReturnedEvent(InTurn):
    """A child who was out came back. `at` is null if he is an enemy."""

    type: Literal["returned"]
    child: str
    at: HexList | None


class EndTurnEvent(InTurn):
    """A side's turn ended."""

    type: Literal["end_turn"]
    side: Side
    actor: NotRequired[StandIn]


class OverEvent(InTurn):
    """The match ended."""

    type: Literal["over"]
    winner: Side | None
    reason: Reason


TypedEvent = (
    StartEvent
    | ThrowEvent
    | StepEvent
    | HaltedEvent
    | SeenEvent
    | LostEvent
    | CatchEvent
    | RetreatEvent
    | TagEvent
    | FlagHomeEvent
    | SnatchEvent
    | BonusEvent
    | ExpiredEvent
    | HandedEvent
    | RevealedEvent
    | RecoveredEvent
    | ReturnedEvent
    | EndTurnEvent
    | OverEvent
)
