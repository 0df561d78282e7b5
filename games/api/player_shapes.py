"""What answers about players and bots look like."""

from pydantic import BaseModel, Field


class Guest(BaseModel):
    name: str
    token: str


class Me(BaseModel):
    name: str
    guest: bool
    bot: bool
    child: bool = Field(description="Whether a parent has locked the account. Its `name` is then a made-up one.")
    rating: int | None
    language: str


class RatedPlayer(BaseModel):
    name: str
    bot: bool
    rating: int | None = Field(description="Null until a rated match has counted.")
    rated_matches: int


class RankedPlayer(RatedPlayer):
    rank: int


class Leaderboard(BaseModel):
    items: list[RankedPlayer]
    count: int


class Profile(RatedPlayer):
    rank: int | None = Field(description="Among people, or for a bot among bots.")
    owner: str | None
    online: bool | None = Field(description="Known only of a bot.")


class Following(BaseModel):
    following: bool


class Person(Following):
    name: str
    won: int
    drawn: int
    lost: int
    online: bool = Field(description="Known only of someone whom you have played, if neither of you hides it.")


class People(BaseModel):
    items: list[Person]
    count: int


class OnlineBots(BaseModel):
    items: list[RatedPlayer]


class NewBotsToken(BaseModel):
    name: str
    token: str
