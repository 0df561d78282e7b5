"""What requests carry."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, SkipValidation

from games.bots import LADDER
from games.engine import Side
from games.engine.orders import MOST_GOALS, Caution
from games.engine.wire import MOST_WAYPOINTS
from games.models.rule_sets import CLASSIC
from games.models.terms import DEFAULT_CLOCK

HexPair = Annotated[list[int], Field(min_length=2, max_length=2, description="[q, r]")]
Waypoints = Annotated[list[HexPair], Field(max_length=MOST_WAYPOINTS)]
GoalPlace = Annotated[HexPair | Literal["flag"], Field(description="`flag` is the enemy's flag, and then home.")]
ChildId = Literal["red1", "red2", "red3", "blue1", "blue2", "blue3"]
BonusId = Annotated[str, Field(description="A key of the match's `rules.costs`.", examples=["lucky_luke"])]
if TYPE_CHECKING:
    # mypy cannot read a Literal that is made from a table.
    Level = str
else:
    Level = Literal[*LADDER]
Size = Literal["small", "standard", "large"]
Team = Annotated[list[Literal["boy", "girl"]], Field(min_length=3, max_length=3)]
Nonce = Annotated[str, Field(pattern="^[0-9a-f]{1,64}$", description="Your share of the dice.")]
ClockSeconds = Annotated[
    int, Field(description="Seconds a turn: 30, 120, 86400, 259200 or 604800. With `increment`, a bank of 60 to 3600.")
]
Increment = Annotated[
    int | None, Field(description="Seconds that are added to a side's bank after its turn: 0 to 120.")
]
RuleSetId = Annotated[str, Field(max_length=100, description="An `id` from `GET /rulesets`.", examples=[CLASSIC])]
RowId = Annotated[int, Field(ge=0, le=2**53)]
WebhookForm = Literal["json", "discord", "slack", "ntfy"]

# For query strings.
Count = Annotated[int, Field(ge=0)]
Limit = Annotated[int, Field(ge=1)]
Offset = Annotated[Count, Field(le=2**31 - 1)]
# Required where one player holds both sides.
NamedSide = Side | None


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class HouseRules(Body):
    """Each key that is given replaces the set's."""

    turn_limit: int | None = None
    head_start: int | None = None
    costs: dict[str, int] | None = Field(default=None, description="Prices that are not given stay the set's.")


class NewHandicap(Body):
    to: Literal["me", "opponent"] = Field(description="On one device, `me` is red.")
    command_points: int = Field(default=0, description="More at the start: 0 to 10.")
    steps: int = Field(default=0, description="Points added to each throw: 0 to 2.")


class NewMatch(Body):
    opponent: str | None = Field(default=None, max_length=300)
    computer: Level | None = None
    size: Size = "standard"
    nonce: Nonce | None = None
    team: Team | None = None
    clock: ClockSeconds | None = Field(default=DEFAULT_CLOCK, description="`null` is no clock, for a casual match.")
    increment: Increment = None
    rated: bool = False
    listed: bool = False
    same_device: bool = Field(default=False, description="You hold both sides, for two people at one device.")
    aids: bool = Field(default=True, description="Whether both players have the fog aids.")
    practice: bool = Field(default=False, description="Against the computer, with hints and taking back.")
    ruleset: RuleSetId = CLASSIC
    # Described here and checked by the engine, which names a key that it does not know.
    rules: SkipValidation[HouseRules | None] = None
    handicap: NewHandicap | None = None


class TryFrom(Body):
    turn: int = Field(description="You get the side whose turn this was, and its throw.")
    computer: Level | None = Field(default=None, description="By default the match's own level, or else `normal`.")
    nonce: Nonce | None = None


class TakeBack(Body):
    version: int
    nonce: Nonce | None = None


class Pairing(Body):
    clock: ClockSeconds = DEFAULT_CLOCK
    other_clocks: list[int] | None = Field(
        default=None, max_length=3, description="Beside a slow `clock`, other slow ones that would do."
    )
    increment: Increment = None
    rated: bool = False
    nonce: Nonce | None = None
    team: Team | None = None


class NewGuest(Body):
    name: str | None = Field(default=None, max_length=300, description="A nickname that no player has as his name.")


class NewBot(Body):
    name: str = Field(max_length=300, examples=["acorn"])


class Acceptance(Body):
    nonce: Nonce | None = None
    team: Team | None = None


class RematchRequest(Body):
    nonce: Nonce | None = None


class MoveAction(Body):
    type: Literal["move"]
    child: ChildId
    path: list[HexPair] = Field(min_length=1)
    halt: bool = True


class RetreatAction(Body):
    type: Literal["retreat"]
    to: HexPair


class BonusAction(Body):
    type: Literal["bonus"]
    bonus: BonusId


class PlainAction(Body):
    type: Literal["end_turn", "resign"]


class ActionRequest(Body):
    version: int | None = Field(None, description="From your latest view. Only resigning needs none.")
    # Described here and checked by the engine, which also checks actions from sockets and records.
    action: SkipValidation[MoveAction | RetreatAction | BonusAction | PlainAction]
    end_if_idle: bool = Field(False, description="Also ends the turn, if the action leaves nothing else to do.")


class PlanRequest(Body):
    child: ChildId
    via: Waypoints = []
    to: GoalPlace | None = Field(None, description="Goes on towards this goal for as long as the child has points.")
    aids: bool = Field(False, description="Adds the `danger`. In your opponent's turn it plans your next, with `odds`.")


class Pin(Body):
    at: HexPair
    pinned: bool = True


class KeptPlan(Body):
    turn: int = Field(description="The number of your next turn.")
    child: ChildId
    via: Waypoints


class NewGoal(Body):
    child: ChildId
    to: GoalPlace
    via: Waypoints = []


class NewOrders(Body):
    goals: list[NewGoal] = Field(min_length=1, max_length=MOST_GOALS, description="Two take half the throw each.")
    stop: Caution = "danger"
    version: int | None = Field(None, description="From your latest view. If it is not current, nothing is done.")


class SolvedPuzzles(Body):
    solved: list[int] = Field(max_length=1000, description="The puzzles' numbers.")


class PresenceChoice(Body):
    shown: bool


class DrawAnswer(Body):
    answer: Literal["offer", "accept", "decline"]


class Text(Body):
    text: str = Field(examples=["Good luck!"])


class NewLine(Text):
    key: str = Field("", description="Up to 64 characters of your choice. Sent again, it adds no second line.")


class NewNotes(Text):
    version: int | None = Field(None, description="That of the notes which you edited. Newer ones are not replaced.")


class Gift(Body):
    deadline: AwareDatetime | None = Field(
        default=None, strict=False, description="From your latest view. If it has moved since, no time is given."
    )


class Seen(Body):
    events: Count = Field(default=0, description="The number of the last event that you have watched.")
    chat: Count = Field(default=0, description="The number of the last chat line that you have read.")
    present: bool | None = Field(default=None, description="True holds this match's pushes for 45 seconds.")


class ReadNotices(Body):
    ids: list[RowId] = Field(default=[], max_length=100)
    up_to: RowId = Field(default=0, description="Also every notice with this id or a lower one.")


class NewWebhook(Body):
    url: str = Field(examples=["https://example.org/flag"])
    form: WebhookForm | None = Field(default=None, description="By default, the address decides.")


class PushKeys(Body):
    p256dh: str = Field(max_length=100, pattern="^[A-Za-z0-9_=-]+$")
    auth: str = Field(max_length=64, pattern="^[A-Za-z0-9_=-]+$")


class PushSubscription(Body):
    endpoint: str
    keys: PushKeys
