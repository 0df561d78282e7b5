"""Draw offers, gifts of time, nudges, chat, notes, and how far a player has followed a match."""

from typing import Annotated

from django.http import HttpResponse
from ninja import Router
from pydantic import Field

from games.api import match_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import Count, DrawAnswer, Gift, NamedSide, NewLine, NewNotes, Seen
from games.costs import costs
from games.matches import access, reading
from games.matches.beside_play import chat, draws, notes, nudges, watching
from games.matches.timing import clocks
from games.models import Seat
from games.notices import inbox

router = Router(tags=["beside the play"])


@router.post("/matches/{id}/draw", response=match_shapes.View)
def answer_draw(request: ApiRequest, id: str, body: DrawAnswer, side: NamedSide = None) -> HttpResponse:
    """Offer, accept or decline a draw. Declining also withdraws your own offer."""
    return reply(reading.seat_view(draws.answer_draw(match_id=id, player=request.auth, side=side, answer=body.answer)))


@router.post("/matches/{id}/give-time", response=match_shapes.View)
def give_time(request: ApiRequest, id: str, body: Gift = Gift(), side: NamedSide = None) -> HttpResponse:
    """Add `clock.gift_seconds` to your opponent's running turn."""
    return reply(
        reading.seat_view(clocks.give_time(match_id=id, player=request.auth, side=side, deadline=body.deadline))
    )


@router.post("/matches/{id}/nudge", response=match_shapes.View)
def nudge(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """In a match with no clock, remind your opponent that it is his turn. You can once in three days."""
    return reply(reading.seat_view(nudges.nudge(match_id=id, player=request.auth, side=side)))


@router.get("/matches/{id}/chat", response=match_shapes.Chat)
@costs(3)
def read_chat(
    request: ApiRequest,
    id: str,
    after: Count = 0,
    before: Count | None = None,
    limit: Annotated[int, Field(ge=1, le=chat.MOST_LINES)] = chat.MOST_LINES,
    newest: bool = False,
    side: NamedSide = None,
) -> HttpResponse:
    """The lines between `after` and `before`, oldest first. `limit` keeps the oldest of them, or the `newest`."""
    seat = access.own_seat(match_id=id, player=request.auth, side=side)
    lines = chat.chat_of(seat=seat, after=after, before=before, limit=limit, newest=newest)
    return reply({"items": lines, "count": seat.match.chat.count()})


@router.post("/matches/{id}/chat", response={201: match_shapes.ChatLine})
def say(request: ApiRequest, id: str, body: NewLine, side: NamedSide = None) -> HttpResponse:
    """Say up to 500 characters to your opponent."""
    return reply(chat.say(match_id=id, player=request.auth, side=side, text=body.text, key=body.key), 201)


@router.get("/matches/{id}/notes", response=match_shapes.Notes)
def read_notes(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """Your private notes."""
    return _notes(access.own_seat(match_id=id, player=request.auth, side=side))


@router.put("/matches/{id}/notes", response=match_shapes.Notes)
def write_notes(request: ApiRequest, id: str, body: NewNotes, side: NamedSide = None) -> HttpResponse:
    """Replace your private notes, with up to 10,000 characters."""
    return _notes(notes.write_notes(match_id=id, player=request.auth, side=side, text=body.text, version=body.version))


@router.get("/matches/{id}/seen", response=match_shapes.SeenCounts)
def read_seen(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """How far you have watched the match and read its chat, on any device."""
    return reply(watching.seen_of(access.own_seat(match_id=id, player=request.auth, side=side)))


@router.put("/matches/{id}/seen", response=match_shapes.SeenCounts)
def write_seen(request: ApiRequest, id: str, body: Seen, side: NamedSide = None) -> HttpResponse:
    """Say how far you have got. Neither count goes back, and your opponent never learns them."""
    seat = access.own_seat(match_id=id, player=request.auth, side=side)
    return reply(inbox.note_seen(seat=seat, events=body.events, chat=body.chat, present=body.present))


def _notes(seat: Seat) -> HttpResponse:
    return reply({"text": seat.notes, "version": seat.notes_version})
