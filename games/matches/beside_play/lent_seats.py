"""Two entrants at one device. Each lends his seat in one match to that browser's login, by his card or password.

A loan ends with that login, and with the lender's own logins: when he gets a new card or password.
"""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games import policy
from games.engine import SIDES
from games.matches.access import get_match
from games.matches.timing import clocks
from games.models import Match

KEY = "lent_seats"
MATCHES_KEPT = 20
HELD_CLOCK = "held_clock"
# The time that two children get to type their codes, and how often a match gives it.
TIME_TO_TYPE, MOST_TIMES = timedelta(minutes=2), 3


def may_be_shared(match: Match) -> bool:
    return match.status == Match.Status.PLAYING and match.is_in_a_round


@transaction.atomic
def hold_clock(session: SessionBase, match_id: str) -> None:
    """Extends a live turn while the players type their codes. `release_clock` takes back whatever they did not use."""
    match = get_match(match_id, lock=True)
    if not (match.clock.is_live and match.deadline) or session.get(HELD_CLOCK, [])[:2] == [match.pk, match.turn]:
        return
    seat, seconds = match.mover, TIME_TO_TYPE.total_seconds()
    if seat.seconds_spared + seconds <= MOST_TIMES * seconds:
        session[HELD_CLOCK] = [match.pk, match.turn, clocks.time_left(match).total_seconds()]
        seat.seconds_spared += seconds
        seat.save(update_fields=["seconds_spared"])
        clocks.move_deadline(match=match, to=match.deadline + TIME_TO_TYPE)


@transaction.atomic
def release_clock(session: SessionBase, match_id: str) -> None:
    match, (*held_turn, seconds) = get_match(match_id, lock=True), session.pop(HELD_CLOCK, [0])
    if match.deadline and held_turn == [match.pk, match.turn]:
        # The hold has ended as it should, so it takes nothing from the seat's allowance for a lost connection.
        match.seats.filter(side=match.to_move).update(seconds_spared=F("seconds_spared") - TIME_TO_TYPE.total_seconds())
        clocks.move_deadline(match=match, to=min(match.deadline, timezone.now() + timedelta(seconds=seconds)))


def lend_both(session: SessionBase, match: Match) -> None:
    """Lends both seats to this session. The caller must have checked both players' cards or passwords."""
    players = {side: seat.player for side, seat in match.sides.items() if seat.player}
    loan = {side: (player.pk, player.get_session_auth_hash()) for side, player in players.items()}
    session[KEY] = dict([*session.get(KEY, {}).items(), (match.pk, loan)][-MATCHES_KEPT:])


def give_back(session: SessionBase, match_id: str) -> None:
    session[KEY] = {other: loan for other, loan in session.get(KEY, {}).items() if other != match_id}


def lender(session: SessionBase, match_id: str | None, side: str | None) -> User | None:
    player_id, proof = session.get(KEY, {}).get(match_id, {}).get(side, (None, ""))
    player = User.objects.filter(policy.able_to("log_in"), pk=player_id).first() if player_id else None
    return player if player and player.get_session_auth_hash() == proof else None


def holds_both(session: SessionBase, match: Match) -> bool:
    return may_be_shared(match) and all(lender(session, match.pk, side) for side in SIDES)
