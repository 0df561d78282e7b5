"""Finds a match and decides, in the same step, whether the player may know of it."""

import re

from accounts.models import User
from games import policy
from games.engine import Side
from games.engine.legality import match_over
from games.errors import Refusal
from games.matches import sql
from games.models import Match, Seat
from games.models.match import ID_LENGTH, ID_LETTERS
from games.models.terms import BY_INVITATION
from games.wording import gettext_noop

MATCH_ID = re.compile(f"[{ID_LETTERS}]{{{ID_LENGTH}}}")


def not_found() -> Refusal:
    return Refusal("not_found", gettext_noop("There is no such match, or it is not yours to see."))


def require_may_enter(player: User, *, rated: bool) -> None:
    policy.require(player, "start_matches", *(["play_rated"] if rated else []))


def require_same_player(player: User, expected: str | None) -> None:
    """Refuses a page that was rendered for another player, as after a login in another tab."""
    if expected and expected != str(player.pk):
        raise _login_changed()


def lock_guest(player: User) -> None:
    """Locks a guest before he is seated, so that a login in another tab takes the seat along or has come first."""
    if policy.can(player, "sign_up"):
        unchanged = User.objects.filter(policy.able_to("log_in"), pk=player.pk, password=player.password)
        if not unchanged.select_for_update(no_key=True).values_list("pk"):
            raise _login_changed()


def _login_changed() -> Refusal:
    return Refusal("login_changed", gettext_noop("Another player has logged in on this browser. Reload the page."))


def get_match(match_id: str, *, lock: bool = False) -> Match:
    """Loads a match with no check of access. A lock lasts until the caller's transaction ends."""
    match = sql.load_match(match_id, lock=lock)[0] if MATCH_ID.fullmatch(match_id) else None
    if match is None:
        raise not_found()
    return match


def own_seat(*, match_id: str, player: User, side: Side | None = None, lock: bool = False) -> Seat:
    return seat_in(get_match(match_id, lock=lock), player, side)


def seat_in(match: Match, player: User, side: Side | None = None) -> Seat:
    # `side` is ignored until play begins, because the answer would reveal who has drawn red.
    seat = match.seat_of(player, side if match.started_at else None)
    if seat is None:
        raise not_found()
    return seat


def playing_seat(*, match_id: str, player: User, side: Side | None = None, lock: bool = False) -> Seat:
    policy.require(player, "play")
    seat = own_seat(match_id=match_id, player=player, side=side, lock=lock)
    require_playing(seat.match)
    return seat


def require_playing(match: Match) -> None:
    if match.status == Match.Status.FINISHED:
        raise match_over()
    if match.status == Match.Status.WAITING:
        raise Refusal("not_your_turn", gettext_noop("The match has not started yet."))


def require_aids(match: Match) -> None:
    if not match.aids:
        raise Refusal("not_possible", gettext_noop("This match is played without the fog aids."))
    if match.started_at is None:
        raise Refusal("not_possible", gettext_noop("The match has not started yet."))


def readable_match(*, match_id: str, player: User) -> Match:
    """A match of the player's own, or an invitation that is or was open to them."""
    match = get_match(match_id)
    _require_readable(match, player)
    return match


def _require_readable(match: Match, player: User) -> None:
    if not (match.is_played_by(player) or is_open_to(match, player)):
        raise not_found()


def is_open_to(match: Match, player: User) -> bool:
    maker = match.maker.player if match.origin in BY_INVITATION and match.invitee.is_open else None
    return maker is not None and policy.refusal_between(player, maker, "play") is None


def studied_match(*, match_id: str, player: User, side: Side | None = None) -> Match:
    """A finished match that the player may watch. An unfinished one is returned only to those who may read it."""
    match = get_match(match_id)
    if not policy.may_watch(player, match):
        raise not_found()
    if match.status != Match.Status.FINISHED:
        _require_readable(match, player)
        # On a shared device, a missing `?side=` is reported before "not over", as on every other route.
        match.seat_of(player, side)
    return match


def finished_match(match_id: str, reader: User | None = None) -> Match:
    """A match that was played to its end, which anyone with its id may study unless a child played in it."""
    match = get_match(match_id)
    if match.status != Match.Status.FINISHED or match.started_at is None or not policy.may_watch(reader, match):
        raise not_found()
    return match


def watched_match(*, match_id: str, player: User) -> Match:
    """A started match that the player plays in, or that belongs to a tournament which he may see."""
    match = get_match(match_id)
    is_on_show = match.tournament_id and policy.tournaments_for(player).filter(pk=match.tournament_id).exists()
    if match.started_at is None or not (is_on_show or match.is_played_by(player)):
        raise not_found()
    return match
