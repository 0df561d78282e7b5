"""Draw offers, gifts of time, chat and notes."""

from django.http import HttpResponse
from ninja import Router

from games.api import answers as shapes
from games.api.answers import answers, reply
from games.api.auth import ApiRequest
from games.api.bodies import Count, DrawAnswer, Text
from games.services import access, asides, clocks, reading

router = Router(tags=["beside the play"])


@router.post("/matches/{id}/draw", response=answers(shapes.View), operation_id="answer_draw")
def answer_draw(request: ApiRequest, id: str, body: DrawAnswer) -> HttpResponse:
    """Offer, accept or decline a draw. Declining also withdraws your own offer."""
    return reply(reading.seat_view(asides.answer_draw(match_id=id, player=request.auth, answer=body.answer)))


@router.post("/matches/{id}/give-time", response=answers(shapes.View), operation_id="give_time")
def give_time(request: ApiRequest, id: str) -> HttpResponse:
    """Add `clock.gift_seconds` to your opponent's running turn."""
    return reply(reading.seat_view(clocks.give_time(match_id=id, player=request.auth)))


@router.get("/matches/{id}/chat", response=answers(shapes.Chat), operation_id="read_chat")
def read_chat(request: ApiRequest, id: str, after: Count = 0) -> HttpResponse:
    """The chat after line `after`, oldest first."""
    return reply({"items": asides.chat_of(seat=access.own_seat(match_id=id, player=request.auth), after=after)})


@router.post("/matches/{id}/chat", response=answers(shapes.ChatLine, 201), operation_id="say")
def say(request: ApiRequest, id: str, body: Text) -> HttpResponse:
    """Say up to 500 characters to your opponent."""
    return reply(asides.say(match_id=id, player=request.auth, text=body.text), 201)


@router.get("/matches/{id}/notes", response=answers(shapes.Notes), operation_id="read_notes")
def read_notes(request: ApiRequest, id: str) -> HttpResponse:
    """Your private notes."""
    return reply({"text": access.own_seat(match_id=id, player=request.auth).notes})


@router.put("/matches/{id}/notes", response=answers(shapes.Notes), operation_id="write_notes")
def write_notes(request: ApiRequest, id: str, body: Text) -> HttpResponse:
    """Replace your private notes, with up to 10,000 characters."""
    return reply({"text": asides.write_notes(match_id=id, player=request.auth, text=body.text).notes})
