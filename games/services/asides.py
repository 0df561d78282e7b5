"""Draw offers, chat and private notes. None of them raises a player's version."""

from typing import Any

from django.db import transaction

from accounts.blocks import either_blocks
from accounts.models import User
from games.engine import Draw, Malformed, Refusal
from games.models import ChatLine, Match, Seat
from games.services import limits, notifications, play, push, remarks
from games.services.access import own_seat, playing_seat, require_good_standing

LONGEST_LINE = 500
MOST_LINES = 2000
LONGEST_NOTES = 10_000
LONGEST_KEY = 64


@transaction.atomic
def answer_draw(*, match_id: str, player: User, answer: str) -> Seat:
    """`answer` is offer, accept or decline. Two offers that cross make a draw."""
    seat = playing_seat(match_id=match_id, player=player, lock=True)
    match = seat.match
    if seat.opponent.computer:
        raise Refusal("not_possible", "The computer plays every match to its end. You can resign.")
    if answer != "decline" and match.draw_offer == seat.opponent.side:
        play.perform(match=match, side=None, action=Draw())
    elif answer == "accept":
        raise Refusal("not_possible", "Your opponent has no draw offer standing.")
    elif answer == "decline":
        if match.draw_offer:
            remarks.add(match, "draw_withdrawn" if match.draw_offer == seat.side else "draw_declined", seat.side)
            _set_draw_offer(match, "")
    elif not match.draw_offer:
        if seat.draw_offered_in_turn == match.turn:
            raise Refusal("not_possible", "You can offer a draw once a turn.")
        seat.draw_offered_in_turn = match.turn
        seat.save(update_fields=["draw_offered_in_turn"])
        push.aside_changed(match)
        _set_draw_offer(match, seat.side)
        notifications.draw_offered(seat)
    return seat


def _set_draw_offer(match: Match, side: str) -> None:
    match.draw_offer = side
    match.save(update_fields=["draw_offer", *remarks.FIELDS])
    push.lists_changed(match)


@transaction.atomic
def say(*, match_id: str, player: User, text: str, key: str = "") -> dict[str, Any]:
    """The same text with the same `key` is a retry: it gives back the line that was stored, and adds none."""
    require_good_standing(player)
    seat = own_seat(match_id=match_id, player=player, lock=True)
    match, listener = seat.match, seat.opponent.player
    text = checked_text(text.strip(), "A chat line", LONGEST_LINE)
    if not text:
        raise Malformed("A chat line cannot be empty.")
    key = checked_text(key, "A chat line's key", LONGEST_KEY)
    if key and (said := match.chat.filter(side=seat.side, key=key, text=text)):
        return _line_to_json(said[0])
    if match.started_at is None or listener is None:
        raise Refusal("not_possible", "There is nobody to chat with in this match.")
    if not listener.is_active:
        raise Refusal("not_possible", "Your opponent's account no longer exists.")
    if either_blocks(player, listener):
        raise Refusal("forbidden", "Chat is closed between you and this player.")
    limits.spend("chat lines", player.pk)
    count = match.chat.count()
    if count >= MOST_LINES:
        raise Refusal("not_possible", f"This match's chat is full, at {MOST_LINES:,} lines.")
    line = ChatLine.objects.create(match=match, number=count + 1, side=seat.side, text=text, key=key)
    push.aside_changed(match)
    match.save(update_fields=["aside_count"])
    return _line_to_json(line)


def chat_of(
    *, seat: Seat, after: int = 0, before: int | None = None, limit: int | None = None, newest: bool = False
) -> list[dict[str, Any]]:
    """The lines between two numbers, oldest first. Where `limit` cuts them, the oldest or the `newest` are kept."""
    lines = seat.match.chat.filter(number__gt=after).order_by("-number" if newest else "number")
    page = (lines if before is None else lines.filter(number__lt=before))[:limit]
    return [_line_to_json(line) for line in sorted(page, key=lambda line: line.number)]


def _line_to_json(line: ChatLine) -> dict[str, Any]:
    return {"n": line.number, "side": line.side, "text": line.text, "at": line.created_at.isoformat()}


@transaction.atomic
def write_notes(*, match_id: str, player: User, text: str, version: int | None = None) -> Seat:
    """`version` is that of the notes which the player edited, so that an old copy never replaces a newer one."""
    seat = own_seat(match_id=match_id, player=player, lock=True)
    if checked_text(text, "Notes", LONGEST_NOTES) != seat.notes:
        if version not in (None, seat.notes_version):
            raise Refusal("stale", "Your notes were changed on another page, so these were not saved over them.")
        seat.notes, seat.notes_version = text, seat.notes_version + 1
        seat.save(update_fields=["notes", "notes_version"])
    return seat


def checked_text(text: str, name: str, longest: int) -> str:
    """Refuses what a database cannot store. Everything else is kept exactly as typed."""
    if len(text) > longest:
        raise Malformed(f"{name} can hold {longest:,} characters, and this has {len(text):,}.")
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in text):
        raise Malformed(f"{name} cannot hold a NUL or half of a surrogate pair.")
    return text
