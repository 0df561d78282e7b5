"""What a review and a hint look like."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from games.engine import Side

Starts = Annotated[
    list[list[int] | None], Field(description="For each action that is a move, the hex where it begins.")
]


class ReviewedTurn(BaseModel):
    turn: int
    side: Side
    chance: float = Field(description="Red's chance of winning just before the throw, with the fog lifted.")
    luck: float = Field(description="What the throw did to the thrower's chance, less the mean of all throws.")
    known_chance: float = Field(description="The mover's chance after the throw with the best turn, by what it knew.")
    loss: float = Field(description="What the side gave away of `known_chance`. It is never more than that.")


class Mistake(BaseModel):
    turn: int
    side: Side
    loss: float
    step: int = Field(description="How many actions of the record come before the better ones.")
    better: list[dict[str, Any]]
    starts: Starts
    reason: dict[str, Any]
    is_puzzle: bool = Field(description="Whether the better turn is clear enough to be offered as a puzzle.")


class Review(BaseModel):
    version: int = Field(description="Of the coach. A review is made again when this changes.")
    turns: list[ReviewedTurn]
    mistakes: list[Mistake]
    worse: Side | None = Field(description="The side that played worse, or null if there is too little in it.")
    end: float = Field(description="Red's chance when the match ended.")


class BeingMade(BaseModel):
    status: Literal["being_made"]


class Hint(BaseModel):
    version: int
    actions: list[dict[str, Any]] = Field(description="The rest of the turn, without its end.")
    starts: Starts
    reason: dict[str, Any] | None = Field(description="What the actions gain over ending the turn now.")
    text: str
