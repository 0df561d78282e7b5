"""Orders: the site plays a side's running turns for it, as soon as they come. `engine/orders.py` decides each action.

A turn is played in one transaction, under the match's lock. So it is played once or not at all, whoever else tries.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace

from django.db import DatabaseError, transaction

from accounts.models import User
from games import limits, policy
from games.engine import EndTurn, Side
from games.engine.goals import Goal, goal_refusal
from games.engine.orders import Caution, next_action
from games.errors import Malformed, Refusal
from games.matches import play, reading
from games.matches.access import get_match, own_seat, playing_seat
from games.matches.beside_play import marks
from games.matches.happenings import OrdersChanged, announce
from games.models import Action, Seat
from games.models.leases import ORDERS
from games.models.orders import Orders, Stopped
from games.wording import gettext_noop

logger = logging.getLogger(__name__)
BATCH = 20


@transaction.atomic
def give(
    *,
    match_id: str,
    player: User,
    goals: Sequence[Goal],
    stop: Caution = "danger",
    version: int | None = None,
    side: Side | None = None,
) -> Seat:
    """Replaces the player's orders. In his own turn they play the rest of it at once."""
    seat = playing_seat(match_id=match_id, player=player, side=side, lock=True)
    limits.spend("orders", player.pk)
    match, view = seat.match, reading.engine_view(seat)
    if not match.takes_orders:
        raise Refusal("not_possible", gettext_noop("Orders are for matches with a slow clock, or with none."))
    if version not in (None, match.version_of(seat.colour)):
        raise Refusal("stale", gettext_noop("The match has moved on since you last saw it, so nothing was done."))
    if len({goal.child for goal in goals}) < len(goals):
        raise Malformed("Two goals must be for two different children.")
    for goal in goals:
        if refusal := goal_refusal(view, goal):
            raise refusal
    _store(seat, Orders(tuple(goals), stop, version=match.version_of(seat.colour), known_offer=_offer_to(seat)))
    if match.to_move == seat.side and (why := _play_turn(seat)):
        _end(seat, why)
    else:
        announce(OrdersChanged(seat))
    return seat


@transaction.atomic
def drop(*, match_id: str, player: User, side: Side | None = None) -> Seat:
    seat = own_seat(match_id=match_id, player=player, side=side, lock=True)
    if seat.standing_orders.goals:
        _end(seat, "dropped")
    return seat


def play_due_turns() -> int:
    """The worker's job."""
    due = list(ORDERS.due().values_list("pk", flat=True)[:BATCH])
    for match_id in due:
        try:
            _take_turn(match_id)
        except Refusal as refusal:
            # The match has been deleted meanwhile.
            if refusal.code != "not_found":
                raise
    return len(due)


@transaction.atomic
def _take_turn(match_id: str) -> None:
    if not (match := get_match(match_id, lock=True)).orders_due:
        return
    seat = match.mover
    try:
        with transaction.atomic():
            why = _play_turn(seat)
    except DatabaseError:
        raise
    except Exception:
        # It would fail in the same way at every try, and the player would never hear of his turn.
        logger.exception("The orders in turn %d of match %s could not be played", match.turn, match_id)
        seat, why = get_match(match_id).mover, "fault"
    if why:
        _end(seat, why)


def _play_turn(seat: Seat) -> Stopped | None:
    """Returns why the turn is left to the player, or None if it was played to its end."""
    match, turn = seat.match, seat.match.turn
    if not policy.can(seat.player, "play"):
        return "suspended"
    # Ending the turn would decline an offer that the player has not seen.
    if _offer_to(seat) not in (0, seat.standing_orders.known_offer):
        return "draw_offer"
    while match.turn == turn and not match.result:
        orders, view = seat.standing_orders, reading.engine_view(seat)
        news, before = reading.events_of(seat=seat, after=orders.version), match.version_of(seat.colour)
        action = next_action(view, orders.goals, orders.stop, news=news, turns_played=orders.turns_played)
        if isinstance(action, str):
            return action
        if isinstance(action, EndTurn):
            _store(seat, replace(orders, turns_played=orders.turns_played + 1))
        play.perform(match=match, side=seat.colour, action=action, actor=Action.Actor.ORDERS)
        if any(goal.via for goal in seat.standing_orders.goals):
            walked = reading.events_of(seat=seat, after=before)
            _store(seat, replace(seat.standing_orders, goals=tuple(goal.after(walked) for goal in orders.goals)))
    return None


def _offer_to(seat: Seat) -> int:
    """The turn in which the opponent made the draw offer that stands, or 0."""
    return seat.opponent.draw_offered_in_turn if seat.match.draw_offer == seat.opponent.side else 0


def _store(seat: Seat, orders: Orders) -> None:
    seat.orders = orders.to_stored()
    seat.save(update_fields=["orders"])


def _end(seat: Seat, why: Stopped) -> None:
    if why != "dropped":
        marks.keep_first_unreached(seat, seat.standing_orders.goals)
    play.end_orders(seat, why)
    seat.match.save(update_fields=["orders_due"])
    announce(OrdersChanged(seat))
