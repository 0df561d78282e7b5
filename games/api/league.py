"""The site's league, and each club's."""

from typing import Annotated, Literal

from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import Body, Nonce, Size
from games.contests.league import members, reading
from games.costs import by_members, costs
from games.models import Club
from games.people.clubs import membership

router = Router(tags=["league"])
ClubId = Annotated[str, Field(max_length=100, description="A club's id, for its league in place of the site's.")]


class LeagueEntry(Body):
    matches: int = Field(
        default=members.USUAL_MATCHES, ge=1, le=members.MATCHES_AT_A_TIME[-1], description="At a time."
    )
    nonce: Nonce | None = None


class LeagueMember(BaseModel):
    matches: int
    resting: Literal["time", "vacation"] | None = Field(description="Why you get no new matches. Joining ends `time`.")


class LeagueStanding(BaseModel):
    player: str
    number: int
    rank: int
    points: int = Field(description="100 * (won + drawn / 2 + 1) / (played + 2), rounded; 0 before the first result.")
    played: int
    won: int
    drawn: int
    lost: int


class SeasonWinners(BaseModel):
    season: int
    players: list[str]


class League(BaseModel):
    url: str
    season: int
    starts_at: str | None = Field(description="Null until the league has started.")
    ends_at: str | None
    commitment: str | None
    seed: str | None = Field(description="Shown once the season, and every match that began in it, is over.")
    size: Size
    clock: int
    rated: bool
    you: LeagueMember | None
    standings: list[LeagueStanding]
    winners: list[SeasonWinners]


@router.get("/league", response=League)
@costs(by_members(3))
def get_league(request: ApiRequest, club: ClubId = "", season: int | None = None) -> HttpResponse:
    """The table of this season or an earlier one, with every member."""
    return reply(reading.whole_of(_club(request, club), request.auth, season))


@router.post("/league/join", response=League)
@costs(by_members(3))
def join_league(request: ApiRequest, body: LeagueEntry = LeagueEntry(), club: ClubId = "") -> HttpResponse:
    """Join, change your number of matches, or come back from a rest."""
    members.join(club=(own := _club(request, club)), player=request.auth, matches=body.matches, nonce=body.nonce)
    return reply(reading.whole_of(own, request.auth))


@router.post("/league/leave", response=League)
@costs(by_members(3))
def leave_league(request: ApiRequest, club: ClubId = "") -> HttpResponse:
    """Leave. The matches that you are playing go on."""
    members.leave(club=(own := _club(request, club)), player=request.auth)
    return reply(reading.whole_of(own, request.auth))


def _club(request: ApiRequest, club_id: str) -> Club | None:
    return membership.club_of(club_id, request.auth) if club_id else None
