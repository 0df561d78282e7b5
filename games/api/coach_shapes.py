"""What a review and a hint look like."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from games.engine import Side


class ReviewedTurn(BaseModel):
    turn: int
    side: Side
    chance: float = Field(description="Red's chance of winning just before the throw, with the fog lifted.")
    luck: float = Field(description="What the throw did to the thrower's chance, less the mean of all throws.")
    loss: float = Field(description="The chance given away against the best turn found, by what the side knew.")


class Mistake(BaseModel):
    turn: int
    side: Side
    loss: float
    step: int = Field(description="How many actions of the record come before the better ones.")
    better: list[dict[str, Any]]
    reason: dict[str, Any]


class Review(BaseModel):
    turns: list[ReviewedTurn]
    mistakes: list[Mistake]
    end: float = Field(description="Red's chance when the match ended.")


class BeingMade(BaseModel):
    status: Literal["being_made"]


class Hint(BaseModel):
    version: int
    actions: list[dict[str, Any]] = Field(description="The rest of the turn, without its end.")
    text: str
