"""What happens when time runs out, with nobody online."""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from games import policy
from games.engine import Abort, EndTurn, Retreat, Timeout
from games.matches import play
from games.matches.access import get_match
from games.matches.happenings import ChallengeExpired, announce
from games.matches.starting.live import live_seats
from games.matches.timing import clocks, dropouts, outages
from games.models import Action, Match
from games.models.clocks import Presence
from games.models.terms import FROM_THE_LOBBY

logger = logging.getLogger(__name__)
BATCH = 100
# How long a live match from the lobby waits for the first turn of a player who is not there.
NO_SHOW = timedelta(seconds=30)


def enforce_deadlines() -> int:
    """Only deadlines that passed while the site is known to have been up count. Returns how many were enforced."""
    up_until = outages.up_until()
    if up_until is None:
        return 0
    dropouts.spare_the_cut_off(up_until)
    _stop_waiting_for_no_shows(up_until)
    enforced = 0
    for match_id in (
        Match.objects.filter(deadline__lte=up_until).order_by("deadline").values_list("pk", flat=True)[:BATCH]
    ):
        try:
            enforced += _enforce(match_id)
        except Exception:
            # One damaged match must not stop every other clock.
            logger.exception("The deadline of match %s could not be enforced", match_id)
    return enforced


def _stop_waiting_for_no_shows(now: datetime) -> None:
    """Moves the deadline to now for a lobby player who has not turned up, so that his opponent need not wait it out."""
    # A player with no socket is not heard while he thinks, so he is absent only if he never came after the start.
    never_came = Q(heard_at__lt=OuterRef("match__started_at"), heard_at__gte=OuterRef("match__created_at"))
    silent = Presence.objects.filter(player=OuterRef("player"), heard_at__lte=now - NO_SHOW, spared_until=None)
    waiting = {"turn__lte": 2, "acted_at": None, "turn_started_at__lte": now - NO_SHOW, "deadline__gt": now}
    from_the_lobby = Match.objects.filter(origin__in=FROM_THE_LOBBY, **waiting)
    absent = Exists(silent.filter(never_came | (~Q(network="") & Q(heard_at__gte=OuterRef("match__created_at")))))
    movers = live_seats().filter(absent, match__in=from_the_lobby, side=F("match__to_move"))
    for match_id in movers.values_list("match", flat=True):
        from_the_lobby.filter(pk=match_id).update(deadline=now)


@transaction.atomic
def _enforce(match_id: str) -> bool:
    # A move takes the same lock, so one that races its deadline either comes first and counts, or is refused.
    match = get_match(match_id, lock=True)
    # Read again under the lock, because `up_until` moves back when the server's clock is put back.
    up_until = outages.up_until()
    if up_until is None or match.deadline is None or match.deadline > up_until:
        return False
    if match.status == Match.Status.WAITING:
        play.call_off(match=match)
        announce(ChallengeExpired(match))
        return True
    if match.is_open_ended and not clocks.calls_off_at(match):
        clocks.warn_of_silence(match)
        return True
    if dropouts.is_in_doubt(match, up_until):
        return False
    side, perform = match.mover.colour, partial(play.perform, match=match, actor=Action.Actor.CLOCK)
    # An empty bank loses even in the middle of a turn, or a player could go on for ever on his increments.
    has_lost = match.acted_at is None or match.banks is not None
    if not match.clock or (has_lost and _is_excused(match)):
        perform(side=None, action=Abort())
    elif has_lost:
        perform(side=side, action=Timeout(side))
    else:
        if retreat := match.load_state().retreat:
            perform(side=side, action=Retreat(retreat.came_from))
        if match.status == Match.Status.PLAYING:
            perform(side=side, action=EndTurn())
    return True


def _is_excused(match: Match) -> bool:
    """Whether a timeout only calls the match off: the player may not know that it began, or is suspended."""
    player = match.mover.player
    return match.turn <= 2 or (player is not None and not policy.can(player, "play"))
