"""What answers look like, for the OpenAPI page. Routes send the services' JSON as it is; tests hold it to these."""

from typing import Any, Literal

from django.http import HttpResponse, JsonResponse
from pydantic import BaseModel, ConfigDict, Field

from games.api.bodies import BonusId, ChildId, HexPair, Level, Size, Team
from games.engine import Side
from games.matches.remarks import Kind as RemarkKind

Status = Literal["waiting", "playing", "finished"]


class Error(BaseModel):
    code: str
    message: str


class Result(BaseModel):
    winner: Side | None
    reason: Literal["flag", "resign", "timeout", "draw", "turn_limit", "abort"]


class Clock(BaseModel):
    seconds: int | None
    deadline: str | None
    paused: bool
    gift_seconds: int | None


class Terms(BaseModel):
    id: str
    url: str
    status: Status
    commitment: str
    version: int
    size: Size
    rated: bool
    annulled: bool
    clock: Clock
    result: Result | None


class Challenge(Terms):
    """A match that has not started."""

    maker: str
    invited: str | None


class MatchRules(BaseModel):
    version: int
    turn_limit: int
    head_start: int
    costs: dict[str, int]


class MatchField(BaseModel):
    rows: list[str]
    flags: dict[Side, HexPair]
    posts: dict[Side, list[HexPair]]


class Player(BaseModel):
    name: str
    team: Team
    computer: Level | None
    profile: str | None
    deleted: bool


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


class View(Terms):
    """What one player may know of a started match."""

    you: Side
    nonces: dict[Side, str]
    players: dict[Side, Player]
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
    sight: list[str]
    idle: bool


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
    annulled: bool


class Summaries(BaseModel):
    items: list[Summary]
    count: int


class LiveMatches(BaseModel):
    items: list[Summary]


class Challenges(BaseModel):
    items: list[Challenge]


class Event(BaseModel):
    model_config = ConfigDict(extra="allow")

    n: int
    turn: int
    type: str


class Events(BaseModel):
    items: list[Event]


class Reachable(BaseModel):
    at: HexPair
    cost: int
    previous: HexPair = Field(alias="from")
    shares: bool


class Plan(BaseModel):
    version: int
    child: ChildId
    path: list[HexPair]
    cost: int
    points_left: int
    shares: bool
    refusal: Error | None
    sight: list[str]
    reach: list[Reachable]


class RecordDice(BaseModel):
    commitment: str
    seed: str
    nonces: dict[Side, str]
    throws: list[list[int]]


class RecordMatch(BaseModel):
    id: str
    players: dict[Side, str]
    started_at: str
    finished_at: str
    annulled: bool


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


AnyView = View | Challenge


def answers(schema: Any, status: int = 200) -> dict[Any, Any]:
    return {status: schema, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): Error}


def reply(data: dict[str, Any], status: int = 200) -> HttpResponse:
    return JsonResponse(
        data, status=status, headers={"Cache-Control": "no-store"}, json_dumps_params={"separators": (",", ":")}
    )
