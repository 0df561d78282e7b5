"""What requests about tournaments carry, and what their answers look like."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field

from games.api.bodies import Body, ClockSeconds, Increment, Nonce, RuleSetId, Size
from games.models.rule_sets import CLASSIC
from games.models.terms import DEFAULT_CLOCK

System = Literal["swiss", "round_robin"]


class NewTournament(Body):
    name: str = Field(examples=["Winter cup"])
    system: System
    rounds: int | None = Field(default=None, description="For a Swiss, 1 to 20. By default the entrants decide it.")
    size: Size = "standard"
    ruleset: RuleSetId = CLASSIC
    clock: ClockSeconds | None = DEFAULT_CLOCK
    increment: Increment = None
    round_minutes: int | None = Field(default=None, description="The time limit of a live round: 5 to 180.")
    manual_rounds: bool = Field(default=False, description="Each round waits for the maker's `start`.")
    all_at_once: bool = Field(default=False, description="A correspondence round robin starts every match at once.")
    bots: bool = Field(default=True, description="Whether bot accounts may enter.")
    club: str | None = Field(default=None, description="The id of a club that you lead. Only its members may enter.")
    starts_at: AwareDatetime | None = Field(default=None, strict=False, description="It then starts by itself.")


class Joining(Body):
    nonce: Nonce | None = None


class RoundStart(Body):
    round: int | None = Field(default=None, description="The round that you mean. If it has begun, nothing is done.")


class Correction(Body):
    round: int
    board: int = Field(description="The pairing's place in its round, from 1.")
    result: Literal["red", "blue", "draw", "void"]


class TournamentSummary(BaseModel):
    id: str
    url: str
    name: str
    status: Literal["open", "running", "finished"]
    system: System
    maker: str | None
    club: str | None
    size: Size
    ruleset: str
    clock: int | None
    increment: int | None
    bots: bool
    round: int
    total_rounds: int | None
    round_ends_at: str | None
    next_round_at: str | None
    takes_entrants: bool
    entered: bool
    commitment: str
    seed: str | None


class Tournaments(BaseModel):
    items: list[TournamentSummary]


class TournamentPairing(BaseModel):
    """One with no match is a bye."""

    match: str | None
    red: str
    blue: str | None
    result: Literal["red", "blue", "draw", "void", "bye"] | None
    cause: Literal["no_show", "withdrawal", "time_limit", "corrected", "called_off", "annulled"] | None


class Standing(BaseModel):
    player: str
    number: int
    rank: int
    points: float
    tie_breaks: dict[str, float]
    withdrawn: bool


class Tournament(TournamentSummary):
    rounds: list[list[TournamentPairing]]
    standings: list[Standing]
