"""The computer's turns, taken in the background.

All that marks a turn as due is `Match.computer_due`. A worker moves it forward as a lease, so the turn of a worker
that dies falls due again. Two workers on one turn do no harm: they choose alike, and the second action is stale.
"""

import atexit
import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.bots.thinker import PlayerFailed, Thinker
from games.engine import EndTurn, PlayerAction, Retreat, View
from games.engine.errors import Illegal
from games.models import Match, Seat
from games.services import access, play, reading

logger = logging.getLogger(__name__)
LEASE = timedelta(seconds=10)

thinker = Thinker()
atexit.register(thinker.stop)


def take_due_turns() -> int:
    """Plays the turn that has waited longest, if there is one."""
    match_id = claim_turn()
    if match_id is None:
        return 0
    turn = access.get_match(match_id).turn
    while take_action(match_id=match_id, turn=turn):
        pass
    return 1


def claim_turn() -> str | None:
    due = Match.objects.filter(computer_due__lte=timezone.now()).order_by("computer_due")
    # Looking first spares SQLite a write lock, four times a second.
    if not due.exists():
        return None
    with transaction.atomic():
        match_id = due.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True).first()
        if match_id:
            _renew_lease(match_id)
    return match_id


def take_action(*, match_id: str, turn: int) -> bool:
    """Thinks with no lock held, and then acts. False if there was nothing to do in this turn."""
    match = access.get_match(match_id)
    if match.computer_due is None or match.turn != turn:
        return False
    seat = match.mover
    view, version = reading.engine_view(seat), match.version_of(seat.colour)
    try:
        action = thinker.choose(level=seat.computer, seed=seed_of(seat), view=view, events=reading.events_of(seat=seat))
        return _act(seat, version, action)
    except (PlayerFailed, Illegal):
        # It would fail in the same way at every try, and the person would wait for ever.
        logger.exception("The computer could not choose an action in match %s, and gives up its turn", match_id)
        return _act(seat, version, _pass(view))


def seed_of(seat: Seat) -> int:
    """The person cannot work it out, and it says nothing of the dice."""
    return int.from_bytes(salted_hmac("computer player", seat.match_id, algorithm="sha256").digest())


def _act(seat: Seat, version: int, action: PlayerAction) -> bool:
    with transaction.atomic():
        match = access.get_match(seat.match_id, lock=True)
        if match.computer_due is None or match.version_of(seat.colour) != version:
            return False
        # First, because an action that ends the turn sets the time anew.
        _renew_lease(match.pk)
        play.act_from_seat(seat=match.sides[seat.colour], version=version, action=action)
    return True


def _renew_lease(match_id: str) -> None:
    Match.objects.filter(pk=match_id).update(computer_due=timezone.now() + LEASE)


def _pass(view: View) -> PlayerAction:
    return Retreat(view.retreat.came_from) if view.retreat else EndTurn()
