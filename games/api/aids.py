"""The fog aids: where the enemies may be, and a player's own marks on the field."""

from typing import Annotated

from django.http import HttpResponse
from ninja import Router
from pydantic import Field

from games.api import aid_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import KeptPlan, NamedSide, Pin
from games.costs import costs
from games.matches import access
from games.matches.beside_play import aids, marks

router = Router(tags=["fog aids"])


@router.get("/matches/{id}/whereabouts", response=aid_shapes.Whereabouts)
@costs(2)
def get_whereabouts(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """Every hex on which each enemy may be now. In his turn, it allows for the whole throw."""
    return reply(aids.whereabouts_of(seat=access.own_seat(match_id=id, player=request.auth, side=side)))


@router.get("/matches/{id}/aids", response=aid_shapes.Aids)
@costs(2)
def get_aids(
    request: ApiRequest, id: str, turn: Annotated[int | None, Field(ge=1)] = None, side: NamedSide = None
) -> HttpResponse:
    """The whereabouts as pictures, the thieves' odds, and your marks. `turn` asks for the end of an earlier turn."""
    return reply(aids.aids_of(seat=access.own_seat(match_id=id, player=request.auth, side=side), turn=turn))


@router.put("/matches/{id}/pin", response=aid_shapes.Marks)
def set_pin(request: ApiRequest, id: str, body: Pin, side: NamedSide = None) -> HttpResponse:
    """Put a private pin on a hex, or take it out. You may have 12."""
    q, r = body.at
    return reply(
        marks.marks_of(marks.set_pin(match_id=id, player=request.auth, side=side, at=(q, r), pinned=body.pinned))
    )


@router.put("/matches/{id}/next-walk", response=aid_shapes.Marks)
def keep_plan(request: ApiRequest, id: str, body: KeptPlan, side: NamedSide = None) -> HttpResponse:
    """Keep a walk for your next turn, when the board offers it to you. No waypoints drop it."""
    via = [(q, r) for q, r in body.via]
    seat = marks.keep_plan(match_id=id, player=request.auth, side=side, turn=body.turn, child=body.child, via=via)
    return reply(marks.marks_of(seat))
