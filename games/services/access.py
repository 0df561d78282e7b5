"""Finds a match and decides, in the same step, whether the player may know of it."""

import re
from typing import Any

from django.db import connection

from accounts.blocks import either_blocks
from accounts.models import User
from config import rows
from games.engine import Refusal
from games.models import Match, Seat
from games.models.match import ID_LENGTH, ID_LETTERS

MATCH_ID = re.compile(f"[{ID_LETTERS}]{{{ID_LENGTH}}}")
MATCH_QUERY = f"SELECT {rows.columns(Match, 'm')} FROM games_match m WHERE m.id = %s"
SEATS_QUERY = (
    f"SELECT {rows.columns(Seat, 's')}, {rows.columns(User, 'u')} FROM games_seat s "
    "LEFT JOIN accounts_user u ON u.id = s.player_id WHERE s.match_id = %s"
)


def not_found() -> Refusal:
    return Refusal("not_found", "There is no such match, or it is not yours to see.")


def require_good_standing(player: User) -> None:
    if player.suspended_at:
        raise Refusal("forbidden", "Your account is suspended.")


def require_same_player(player: User, expected: str | None) -> None:
    """A page says whom it was drawn for, because another tab may have logged in as someone else since."""
    if expected and expected != str(player.pk):
        raise Refusal("login_changed", "Another player has logged in on this browser. Reload the page.")


def get_match(match_id: str, *, lock: bool = False) -> Match:
    """With no check of access. A lock lasts until the caller's transaction ends."""
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    found = MATCH_ID.fullmatch(match_id) and rows.fetch(MATCH_QUERY + locking, [match_id])
    if not found:
        raise not_found()
    match = rows.load(Match, found[0])
    # A query of its own, so that it sees what was committed while the first waited for the lock.
    seats = [_load_seat(match, row) for row in rows.fetch(SEATS_QUERY, [match_id])]
    match.sides = {seat.colour: seat for seat in seats}
    return match


def _load_seat(match: Match, row: tuple[Any, ...]) -> Seat:
    seat = rows.load(Seat, row)
    seat.match = match
    if seat.player_id:
        seat.player = rows.load(User, row[rows.width(Seat) :])
    return seat


def own_seat(*, match_id: str, player: User, lock: bool = False) -> Seat:
    seat = get_match(match_id, lock=lock).seat_of(player)
    if seat is None:
        raise not_found()
    return seat


def playing_seat(*, match_id: str, player: User, lock: bool = False) -> Seat:
    require_good_standing(player)
    seat = own_seat(match_id=match_id, player=player, lock=lock)
    require_playing(seat.match)
    return seat


def require_playing(match: Match) -> None:
    if match.status == Match.Status.FINISHED:
        raise Refusal("match_over", "The match is over.")
    if match.status == Match.Status.WAITING:
        raise Refusal("not_your_turn", "The match has not started yet.")


def readable_match(*, match_id: str, player: User) -> Match:
    """One of the player's own, or an invitation that was open to them."""
    match = get_match(match_id)
    if not (match.seat_of(player) or is_open_to(match, player)):
        raise not_found()
    return match


def is_open_to(match: Match, player: User) -> bool:
    maker = match.maker.player
    return match.guest.is_open and maker is not None and not either_blocks(maker, player)


def finished_match(match_id: str) -> Match:
    """A match that was played to its end, which anyone with its id may study."""
    match = get_match(match_id)
    if match.status != Match.Status.FINISHED or match.started_at is None:
        raise not_found()
    return match
