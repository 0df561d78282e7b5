"""Reviews of finished matches, and practice against the computer."""

from typing import Any

from django.http import HttpResponse
from ninja import Router

from games.api import coach_shapes, match_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import NamedSide, TakeBack, TryFrom
from games.costs import costs
from games.matches import access, reading
from games.matches.starting import practice
from games.opponents import hints
from games.study import reviews

router = Router(tags=["coach"])


@router.get("/matches/{id}/review", response={200: coach_shapes.Review, 202: coach_shapes.BeingMade})
@costs(2)
def get_review(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """The review of a finished match. The first request has it made, and the answer is 202 until it is ready."""
    match = access.studied_match(match_id=id, player=request.auth, side=side)
    return review_reply(reviews.review_of(match, asker=request.auth.pk))


def review_reply(review: dict[str, Any] | None) -> HttpResponse:
    response = reply(review or {"status": "being_made"}, 200 if review else 202)
    if not review:
        response["Retry-After"] = reviews.ASK_AGAIN_SECONDS
    return response


@router.post("/matches/{id}/practice", response={201: match_shapes.View})
@costs(20)
def try_from_here(request: ApiRequest, id: str, body: TryFrom, side: NamedSide = None) -> HttpResponse:
    """Play on from a turn of a finished match, against the computer and with fresh dice."""
    source = access.studied_match(match_id=id, player=request.auth, side=side)
    return reply(
        reading.seat_view(practice.try_from(source=source, player=request.auth, **body.model_dump()).mover), 201
    )


@router.post("/matches/{id}/take-back", response=match_shapes.View)
@costs(20)
def take_back(request: ApiRequest, id: str, body: TakeBack, side: NamedSide = None) -> HttpResponse:
    """In practice, even once lost, go back to the start of your latest turn. A new match replaces this one."""
    match = practice.take_back(match_id=id, player=request.auth, side=side, **body.model_dump())
    return reply(reading.match_view(match=match, player=request.auth))


@router.get("/matches/{id}/hint", response=coach_shapes.Hint)
@costs(2)
def get_hint(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """In practice, how Master would finish your turn if it knew what you know."""
    return reply(hints.hint_for(match_id=id, player=request.auth, side=side))
