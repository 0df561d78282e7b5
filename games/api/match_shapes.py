"""What answers about a match look like: its views, events, record, chat and notes."""

from functools import reduce
from operator import or_
from typing import Any, Literal, get_args, get_type_hints

from pydantic import BaseModel, Field, RootModel, create_model

from games.api.answers import Error
from games.api.bodies import BonusId, ChildId, GoalPlace, HexPair, Level, Size, Team
from games.engine import Side
from games.engine.bonuses import Effect
from games.engine.events import StartingChild, TypedEvent
from games.engine.orders import Caution
from games.engine.state import Reason
from games.matches.remarks import Kind as RemarkKind
from games.models.orders import Stopped
from games.models.results import Ruling

Status = Literal["waiting", "playing", "finished"]


class Result(BaseModel):
    winner: Side | None
    reason: Literal[Reason, Ruling]


class Clock(BaseModel):
    seconds: int | None
    increment: int | None
    banks: dict[Side, int] | None
    deadline: str | None
    paused: bool
    gift_seconds: int | None
    calls_off_at: str | None = Field(description="With no clock: when the match ends, once you have been warned.")


class PublicTerms(BaseModel):
    id: str
    url: str
    status: Status
    commitment: str
    size: Size
    rated: bool
    annulled: bool
    same_device: bool
    aids: bool
    practice: bool
    ruleset: str = Field(description="The id of the set that its rules were made from.")
    tournament: str | None
    league: bool
    clock: Clock
    result: Result | None
    counts: bool | None


class Terms(PublicTerms):
    version: int


class OfferedHandicap(BaseModel):
    to: Literal["maker", "invitee"]
    command_points: int
    steps: int


class Challenge(Terms):
    """A match that has not started."""

    maker: str
    maker_is_bot: bool
    invited: str | None
    rules: "MatchRules" = Field(description="Its `handicap` is null, because the sides are still secret.")
    handicap: OfferedHandicap | None


class BonusEffect(BaseModel):
    effect: Effect
    strength: int | None = Field(None, description="Only `extra_point`, `stealth` and `hand_over` have one.")


class BonusRule(BaseModel):
    id: BonusId
    name: str
    effects: list[BonusEffect]
    turns: int = Field(description="For how many of the buyer's later turns its lasting effects hold.")


class Handicap(BaseModel):
    side: Side
    command_points: int
    steps: int = Field(description="Points that are added to each throw of the side.")


class MatchRules(BaseModel):
    """Version 1 has only the first four keys, and is otherwise the classic game."""

    version: int
    turn_limit: int
    head_start: int
    costs: dict[str, int]
    bonuses: list[BonusRule] | None = None
    sight: int | None = None
    wood: str | None = None
    handicap: Handicap | None = None


class BonusWords(BaseModel):
    name: str
    description: str
    icon: str


class MatchField(BaseModel):
    rows: list[str]
    flags: dict[Side, HexPair]
    posts: dict[Side, list[HexPair]]


class Outfit(BaseModel):
    name: str = Field(description="From the site's list, in your language.")
    hair: str
    skin: str
    hat: str | None


class Prize(BaseModel):
    hat: str
    name: str


class Player(BaseModel):
    name: str
    shown_name: str = Field(description="In your language, and ready to stand in one of its sentences.")
    team: Team
    outfits: list[Outfit]
    computer: Level | None
    profile: str | None
    deleted: bool
    suspended: bool = Field(description="The match is running, and this player may not move.")
    guest: bool
    bot: bool
    rating_change: int | None = Field(description="What the finished match did to the rating, if it was rated.")


class Child(BaseModel):
    id: ChildId
    at: HexPair | None
    state: Literal["free", "caught", "out"]
    carrying: bool
    recovers_on: int | None = None
    points_left: int | None = None
    can_move: bool | None = None


class DueRetreat(BaseModel):
    child: ChildId
    options: list[HexPair]


class ActiveBonus(BaseModel):
    id: BonusId
    last_turn: int


class ShopItem(BaseModel):
    id: BonusId
    cost: int
    refusal: Error | None


class Remark(BaseModel):
    n: int
    turn: int
    type: RemarkKind
    side: Side | None
    seconds: int | None = None


class Reach(BaseModel):
    """Where one of your children can go. If he cannot set out, there is only the `refusal`."""

    costs: list[str] | None = Field(None, description="Like `sight`: the points to enter each hex, or 0 if too far.")
    ends: list[HexPair] | None = Field(None, description="Those of the hexes from which no walk goes on.")
    points: int | None = None
    shared_points: int | None = Field(None, description="The most that he can spend and leave a second child half.")
    refusal: Error | None = None


class Goal(BaseModel):
    child: ChildId
    to: GoalPlace
    via: list[HexPair] | None = None


class Orders(BaseModel):
    goals: list[Goal] = Field(description="Empty once the orders have ended.")
    stop: Caution
    stopped: Stopped | None
    stopped_in_turn: int
    turns_played: int


class View(Terms):
    """What one player may know of a started match."""

    you: Side
    nonces: dict[Side, str]
    players: dict[Side, Player]
    phrases: list[str] | None
    draw_offer: Side | None
    remarks: list[Remark]
    rematch: str | None
    rematch_offer: Side | None
    rules: MatchRules
    field: MatchField
    zone_radius: int
    turn: int
    to_move: Side
    dice: list[int]
    points: int
    retreat: DueRetreat | None
    children: list[Child]
    stolen: dict[Side, bool]
    command_points: dict[Side, int]
    bonuses: dict[Side, list[ActiveBonus]]
    shop: list[ShopItem]
    bonus_words: dict[str, BonusWords] | None = Field(None, description="In your language. Only with rules version 2.")
    sight: list[str]
    idle: bool
    reach: dict[ChildId, Reach]
    goal: Goal | None
    orders: Orders | None = Field(description="`null` in a match that takes none.")
    scorer: ChildId | None = Field(description="The child who brought the flag home, once the match is over.")
    earned: list[Prize] = Field(description="The hats that this finished match was the first to earn you.")
    next_nudge: str | None = Field(description="From when you may nudge your opponent in this turn.")


class PublicView(PublicTerms):
    """What can be worked out from red's events alone, and equally from blue's."""

    rules: MatchRules
    players: dict[Side, Player]
    turn: int
    to_move: Side
    dice: list[int]
    points: int
    children: dict[ChildId, Literal["free", "caught", "out"]]
    caught_at: dict[ChildId, HexPair]
    stolen: dict[Side, bool]
    command_points: dict[Side, int]
    bonuses: dict[Side, list[BonusId]]
    events: list[dict[str, Any]] = Field(description="Those that both sides get, with the keys that both are told.")


class Summary(BaseModel):
    id: str
    url: str
    status: Status
    you: Side | None
    version: int
    opponent: str | None
    turn: int
    to_move: Side | None
    waiting_on_you: bool
    deadline: str | None
    result: Result | None
    counts: bool | None
    annulled: bool
    same_device: bool
    shown_opponent: str | None
    opponent_is_bot: bool
    size: Size
    rated: bool
    clock: Clock
    tournament: str | None
    league: bool


class Summaries(BaseModel):
    items: list[Summary]
    count: int


class LiveMatches(BaseModel):
    items: list[Summary]


class Challenges(BaseModel):
    items: list[Challenge]


def _model_of(typed_dict: Any, **keys: Any) -> Any:
    """A model of `keys` and an engine TypedDict's fields, which pydantic cannot read itself before Python 3.12."""
    for key, kind in get_type_hints(typed_dict).items():
        described = list[_STARTING_CHILD] if kind == list[StartingChild] else kind  # type: ignore[valid-type]
        keys[key] = (described, ... if key in typed_dict.__required_keys__ else None)
    return create_model(typed_dict.__name__, __doc__=typed_dict.__doc__, **keys)


_STARTING_CHILD = _model_of(StartingChild)
_ANY_EVENT = reduce(or_, (_model_of(event, n=(int, ...)) for event in get_args(TypedEvent)))


class Event(RootModel[Any]):
    """Something that you perceived. Later versions may add types: ignore those that you do not know."""

    root: _ANY_EVENT = Field(discriminator="type")  # type: ignore[valid-type]


class Events(BaseModel):
    items: list[Event]


class RecordDice(BaseModel):
    commitment: str
    seed: str
    nonces: dict[Side, str]
    throws: list[list[int]]
    inherited: int = Field(default=0, description="In practice only: how many throws came from another match.")


class RecordMatch(BaseModel):
    id: str
    players: dict[Side, str]
    started_at: str
    finished_at: str
    annulled: bool
    practice: bool = False


class Record(BaseModel):
    format: int
    rules: MatchRules
    field: MatchField
    dice: RecordDice
    actions: list[dict[str, Any]]
    result: Result
    match: RecordMatch


class ChatLine(BaseModel):
    n: int
    side: Side
    text: str
    at: str


class Chat(BaseModel):
    items: list[ChatLine]
    count: int


class Notes(BaseModel):
    text: str
    version: int


class SeenCounts(BaseModel):
    events: int
    chat: int
    here: bool = Field(False, description="Given if you and your opponent are both at a correspondence board.")


AnyView = View | Challenge


class RuleSet(BaseModel):
    id: str
    name: str
    rules: MatchRules


class RuleSets(BaseModel):
    items: list[RuleSet]
