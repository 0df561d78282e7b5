"""What the answers of the planner and the fog aids look like."""

from pydantic import BaseModel, Field

from games.api.answers import Error
from games.api.bodies import ChildId, HexPair
from games.engine import Side


class Reachable(BaseModel):
    at: HexPair
    cost: int
    previous: HexPair = Field(alias="from")
    shares: bool


class Odds(BaseModel):
    """So many of the next throws, of which there are 36, or 25 under Lucky Luke."""

    throws: int
    out_of: int


class Danger(BaseModel):
    odds: Odds = Field(description="That an enemy in sight can reach the hex next turn.")
    seen: list[ChildId] = Field(description="The enemies in sight who can, the nearest first.")
    unseen: list[ChildId] = Field(description="The others who might.")


class Plan(BaseModel):
    version: int
    child: ChildId
    path: list[HexPair]
    rest: list[HexPair] | None = Field(None, description="With `to`: the way that is left for later turns.")
    to_go: int | None = Field(None, description="With `to`: what the `rest` costs.")
    cost: int
    points_left: int
    shares: bool
    refusal: Error | None
    sight: list[str]
    reach: list[Reachable]
    danger: Danger | None = None
    odds: Odds | None = Field(None, description="That your next throw pays for the walk.")


class Whereabouts(BaseModel):
    version: int
    enemies: dict[ChildId, list[HexPair]]


class NextWalk(BaseModel):
    turn: int
    child: ChildId
    via: list[HexPair]


class Marks(BaseModel):
    pins: list[HexPair]
    plan: NextWalk | None


class Haunt(BaseModel):
    hexes: list[str] = Field(description="Rows of 0 and 1, like `sight`.")
    count: int
    anywhere: bool
    may_carry: bool


class Thief(BaseModel):
    side: Side
    child: ChildId | None
    distance: int = Field(description="The points that he needs to get home; the fewest, unless `exact`.")
    exact: bool
    now: bool = Field(description="The throw that is being played may be enough.")
    odds: Odds


class RetreatDanger(BaseModel):
    at: HexPair
    danger: Danger | None


class Aids(Marks):
    version: int
    enemies: dict[ChildId, Haunt]
    sight: list[str]
    doubtful_bushes: list[HexPair]
    thieves: list[Thief]
    retreats: list[RetreatDanger]
