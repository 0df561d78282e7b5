"""Tournaments, and what an onlooker may know of their matches."""

from django.http import HttpResponse
from ninja import Router

from games.api import match_shapes, tournament_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import NamedSide
from games.api.matches import LARGEST_PAGE
from games.api.tournament_shapes import Correction, Joining, NewTournament, RoundStart
from games.contests.tournaments import access, entries, making, reading, results, rounds
from games.costs import by_standings, costs
from games.matches.access import watched_match
from games.matches.reading import public_views
from games.models import Tournament
from games.people.clubs import membership

router = Router(tags=["tournaments"])


@router.post("/tournaments", response={201: tournament_shapes.Tournament})
def create_tournament(request: ApiRequest, body: NewTournament) -> HttpResponse:
    """Make a tournament. You run it, and do not play in it unless you join."""
    club = None if body.club is None else membership.led_by(body.club, request.auth)
    plan = making.Plan(
        **body.model_dump(include={"name", "system", "size", "ruleset", "rounds", "round_minutes", "all_at_once"}),
        clock_seconds=body.clock,
        increment_seconds=body.increment,
        waits_for_maker=body.manual_rounds,
        takes_bots=body.bots,
        next_round_at=body.starts_at,
    )
    return reply(reading.whole_of(making.create(maker=request.auth, plan=plan, club=club), request.auth), 201)


@router.get("/tournaments", response=tournament_shapes.Tournaments)
@costs(2)
def list_tournaments(request: ApiRequest) -> HttpResponse:
    """Up to 100 that you may see: your own running ones, then the open, the running and the finished."""
    listed = reading.listed_for(request.auth)[:LARGEST_PAGE]
    return reply({"items": [reading.summary_of(one, entered=vars(one)["entered"]) for one in listed]})


@router.get("/tournaments/{tournament_id}", response=tournament_shapes.Tournament)
@costs(by_standings(3))
def get_tournament(request: ApiRequest, tournament_id: str) -> HttpResponse:
    """The tournament, with its rounds and standings."""
    return _whole(request, access.visible(tournament_id, request.auth))


@router.post("/tournaments/{tournament_id}/join", response=tournament_shapes.Tournament)
@costs(by_standings(3))
def join_tournament(request: ApiRequest, tournament_id: str, body: Joining = Joining()) -> HttpResponse:
    """Enter, or come back after withdrawing. Your first nonce goes into the dice of all your matches."""
    return _whole(request, entries.join(tournament_id=tournament_id, player=request.auth, nonce=body.nonce))


@router.post("/tournaments/{tournament_id}/leave", response=tournament_shapes.Tournament)
@costs(by_standings(3))
def leave_tournament(request: ApiRequest, tournament_id: str) -> HttpResponse:
    """Withdraw. This resigns the matches that you are playing in it."""
    return _whole(request, entries.leave(tournament_id=tournament_id, player=request.auth))


@router.post("/tournaments/{tournament_id}/start", response=tournament_shapes.Tournament)
@costs(by_standings(3))
def start_tournament(request: ApiRequest, tournament_id: str, body: RoundStart = RoundStart()) -> HttpResponse:
    """As its maker, start the first round or the next. While a round is being played, it does nothing."""
    return _whole(request, rounds.start_round(tournament_id=tournament_id, player=request.auth, number=body.round))


@router.post("/tournaments/{tournament_id}/end", response=tournament_shapes.Tournament)
@costs(by_standings(3))
def end_tournament(request: ApiRequest, tournament_id: str) -> HttpResponse:
    """As its maker, end it now. Matches that are still being played are called off."""
    return _whole(request, rounds.end_early(tournament_id=tournament_id, player=request.auth))


@router.post("/tournaments/{tournament_id}/result", response=tournament_shapes.Tournament)
@costs(by_standings(3))
def correct_result(request: ApiRequest, tournament_id: str, body: Correction) -> HttpResponse:
    """As its maker, set the result of a pairing."""
    results.correct(
        tournament_id=tournament_id, player=request.auth, round_number=body.round, board=body.board, result=body.result
    )
    return _whole(request, access.visible(tournament_id, request.auth))


@router.get("/matches/{id}/public", response=match_shapes.PublicView)
@costs(2)
def get_public_view(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """What both players know of a tournament's match, or of your own."""
    match = watched_match(match_id=id, player=request.auth)
    # On a shared device, a missing `?side=` is refused here too, as on every other route.
    match.seat_of(request.auth, side)
    return reply(public_views([match])[0])


def _whole(request: ApiRequest, tournament: Tournament) -> HttpResponse:
    return reply(reading.whole_of(tournament, request.auth))
