"""Making, playing and reading matches."""

from datetime import date
from typing import Annotated

from django.http import HttpResponse
from ninja import Router
from pydantic import Field

from accounts.names import LONGEST_TYPED
from games.api import aid_shapes, match_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import (
    Acceptance,
    ActionRequest,
    Count,
    Limit,
    NamedSide,
    NewMatch,
    Offset,
    Pairing,
    PlanRequest,
    RematchRequest,
    Size,
)
from games.api.match_shapes import AnyView
from games.costs import costs
from games.engine import other
from games.engine.wire import parse_plan
from games.errors import Malformed
from games.matches import access, listing, play, reading, searching
from games.matches.beside_play import aids
from games.matches.starting import challenges, one_device, other_rules, quick_pairing, rematches
from games.matches.starting.pairing import Entrant
from games.matches.timing import presence
from games.models import Match
from games.models.terms import Clock, MatchKind, Origin, Terms
from games.notices.timing import zone_of
from games.study import records

router = Router(tags=["matches"])
LARGEST_PAGE = 100


@router.post("/matches", response={201: AnyView})
def create_match(request: ApiRequest, body: NewMatch = NewMatch()) -> HttpResponse:
    """Challenge a player or the computer, make an invitation link, or start a match for two at one device."""
    maker, kind = (
        Entrant(request.auth, body.nonce, body.team),
        MatchKind.PRACTICE if body.practice else MatchKind.PEOPLE,
    )
    if not body.same_device:
        terms = _with_rules(Terms(body.size, Clock(body.clock, body.increment), body.rated, body.aids, kind), body)
        origin = Origin.LOBBY if body.listed else None
        challenge = challenges.create_match(maker, terms, opponent=body.opponent, computer=body.computer, origin=origin)
        return reply(reading.challenge_view(challenge), 201)
    given = body.model_dump(exclude={"same_device", "ruleset", "rules", "handicap"}, exclude_defaults=True)
    if unfit := sorted(set(given) - {"size", "nonce", "team", "aids"}):
        raise Malformed(f"A match on one device has no opponent, clock or rating. Leave out: {', '.join(unfit)}.")
    terms = _with_rules(Terms(body.size, aids=body.aids), body)
    return reply(reading.seat_view(one_device.start(maker, terms).mover), 201)


def _with_rules(terms: Terms, body: NewMatch) -> Terms:
    handicap = other_rules.handicap_for(**body.handicap.model_dump()) if body.handicap else None
    return other_rules.apply(terms, body.ruleset, house_rules=body.rules, handicap=handicap)


@router.get("/rulesets", response=match_shapes.RuleSets)
def list_rulesets(request: ApiRequest, size: Size = "standard") -> HttpResponse:
    """The rule sets on offer, with the rules that a new match of this size would get. Only `classic` can be rated."""
    sets = other_rules.on_offer()
    return reply({"items": [{"id": one.pk, "name": one.name, "rules": one.rules(size).to_json()} for one in sets]})


@router.post("/lobby/pair", response=AnyView)
def find_opponent(request: ApiRequest, body: Pairing = Pairing()) -> HttpResponse:
    """Accept the open challenge on these terms whose maker's rating is nearest to yours, or else post one."""
    terms = Terms(clock=Clock(body.clock, body.increment), rated=body.rated)
    entrant = Entrant(request.auth, body.nonce, body.team)
    return _view(request, None, quick_pairing.find_opponent(entrant, terms, body.other_clocks or ()))


@router.get("/matches", response=match_shapes.Summaries)
@costs(3)
def list_matches(
    request: ApiRequest,
    limit: Limit = LARGEST_PAGE,
    offset: Offset = 0,
    opponent: Annotated[str, Field(max_length=LONGEST_TYPED)] = "",
    result: searching.Outcome | None = None,
    kind: searching.Kind | None = None,
    since: date | None = None,
    until: date | None = None,
) -> HttpResponse:
    """Your matches, those waiting on you first. A page holds 100 at most.

    `opponent` is a part of a name. `since` and `until` are the first and last day of ending, in your time zone.
    """
    search = searching.Search(opponent, result, kind, since, until)
    seats = listing.seats_of(request.auth, search.condition(request.auth, zone_of(request.auth)))
    page = seats[offset : offset + min(limit, LARGEST_PAGE)]
    return reply({"items": [listing.summary_of(seat) for seat in page], "count": seats.count()})


@router.get("/live", response=match_shapes.LiveMatches)
def list_live_matches(request: ApiRequest) -> HttpResponse:
    """Your matches in progress on a live clock: one of under a day."""
    return reply({"items": list(map(listing.summary_of, listing.live_seats_of(request.auth, LARGEST_PAGE)))})


@router.get("/lobby", response=match_shapes.Challenges)
@costs(3)
def list_lobby(request: ApiRequest) -> HttpResponse:
    """The newest open challenges that you may accept."""
    return reply({"items": [reading.challenge_view(m) for m in listing.open_challenges(request.auth)[:LARGEST_PAGE]]})


@router.get("/matches/{id}", response=AnyView)
def get_match(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """Your view of the match."""
    match = access.readable_match(match_id=id, player=request.auth)
    presence.note_call(request.auth, match)
    return _view(request, side, match)


@router.post("/matches/{id}/accept", response=match_shapes.View)
def accept_match(request: ApiRequest, id: str, body: Acceptance = Acceptance(), side: NamedSide = None) -> HttpResponse:
    """Accept a challenge, which starts the match."""
    return _view(
        request, side, challenges.accept(match_id=id, player=request.auth, side=side, nonce=body.nonce, team=body.team)
    )


@router.post("/matches/{id}/decline", response=match_shapes.Challenge)
def decline_match(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """Decline a challenge, or withdraw your own."""
    return _view(request, side, challenges.decline(match_id=id, player=request.auth, side=side))


@router.post("/matches/{id}/rematch", response=AnyView)
def rematch(
    request: ApiRequest, id: str, body: RematchRequest = RematchRequest(), side: NamedSide = None
) -> HttpResponse:
    """Offer a rematch with sides swapped, or accept your opponent's offer."""
    match = rematches.rematch(match_id=id, player=request.auth, side=side, nonce=body.nonce)
    return _view(request, side and other(side), match)


@router.post("/matches/{id}/actions", response=match_shapes.View)
def send_action(request: ApiRequest, id: str, body: ActionRequest, side: NamedSide = None) -> HttpResponse:
    """Move, retreat, buy a bonus, end the turn or resign."""
    seat = play.act(
        match_id=id,
        player=request.auth,
        side=side,
        version=body.version,
        action=body.action,
        end_if_idle=body.end_if_idle,
    )
    return reply(reading.seat_view(seat))


@router.get("/matches/{id}/events", response=match_shapes.Events)
def list_events(request: ApiRequest, id: str, after: Count = 0, side: NamedSide = None) -> HttpResponse:
    """Your events after number `after`, oldest first, up to 1,000."""
    match = access.readable_match(match_id=id, player=request.auth)
    seat = access.seat_in(match, request.auth, side) if match.started_at else None
    return reply({"items": reading.events_of(seat=seat, after=after, limit=reading.EVENTS_A_PAGE) if seat else []})


@router.post("/matches/{id}/plan", response=aid_shapes.Plan)
def plan_walk(request: ApiRequest, id: str, body: PlanRequest, side: NamedSide = None) -> HttpResponse:
    """Where a child can go, and the cheapest walk through some waypoints. Changes nothing."""
    seat = access.playing_seat(match_id=id, player=request.auth, side=side)
    plan_of = aids.aided_plan_of if body.aids else reading.plan_of
    child, via, to = parse_plan(body.model_dump())
    return reply(plan_of(seat=seat, child=child, via=via, to=to))


@router.get("/matches/{id}/record", response=match_shapes.Record)
@costs(3)
def get_record(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """The whole of a finished match, with the seed of its dice."""
    return reply(records.record_of(access.studied_match(match_id=id, player=request.auth, side=side)))


def _view(request: ApiRequest, side: NamedSide, match: Match) -> HttpResponse:
    return reply(reading.match_view(match=match, player=request.auth, side=side))
