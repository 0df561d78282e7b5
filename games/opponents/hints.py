"""Hints, which only a practice match has. They come from the asker's own view and events."""

import atexit
import logging
from typing import Any

from django.db import connection

from accounts.models import User
from games import limits
from games.bots.thinker import NoAnswer, PlayerFailed, Thinker
from games.display import coaching
from games.engine import Side
from games.errors import Refusal
from games.matches import access, reading
from games.matches.starting import practice
from games.wording import gettext_noop

logger = logging.getLogger(__name__)

thinker = Thinker()
atexit.register(thinker.stop)


def hint_for(*, match_id: str, player: User, side: Side | None = None) -> dict[str, Any]:
    seat = access.playing_seat(match_id=match_id, player=player, side=side)
    practice.require_own_turn(seat)
    limits.spend("hints", player.pk)
    view, events = reading.engine_view(seat), reading.events_of(seat=seat)
    teams = {"you": seat.side, "players": reading.players_of(seat.match)}
    # Hints queue for one process, and must not keep the pool's connections from moves meanwhile.
    if not connection.in_atomic_block:
        connection.close()
    try:
        hint = thinker.ask("games.coach.hint:hint", view, events)
    except (NoAnswer, PlayerFailed) as fault:
        logger.error("There is no hint for turn %d of match %s: %s", seat.match.turn, match_id, fault)
        raise Refusal("unavailable", gettext_noop("The coach could not think of a hint. Try again.")) from None
    text = coaching.steps_in_words(hint["actions"], view.rules, teams, hint["reason"])
    if hint["reason"]:
        text += " " + coaching.aim_in_words(hint["reason"], view.rules)
    return {"version": seat.match.version_of(seat.colour), **hint, "text": text}
