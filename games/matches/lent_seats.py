"""Two entrants at one device. Each lends his seat in one match to that browser's login, by his card or password.

A loan ends with that login, and with the lender's own logins: when he gets a new card or password.
"""

from django.contrib.sessions.backends.base import SessionBase

from accounts.models import User
from games.engine import SIDES
from games.models import Match

KEY = "lent_seats"
MATCHES_KEPT = 20


def may_be_shared(match: Match) -> bool:
    return match.status == Match.Status.PLAYING and match.tournament_id is not None


def lend_both(session: SessionBase, match: Match) -> None:
    """The caller has made sure that both players are there."""
    players = {side: seat.player for side, seat in match.sides.items() if seat.player}
    loan = {side: (player.pk, player.get_session_auth_hash()) for side, player in players.items()}
    session[KEY] = dict([*session.get(KEY, {}).items(), (match.pk, loan)][-MATCHES_KEPT:])


def give_back(session: SessionBase, match_id: str) -> None:
    session[KEY] = {other: loan for other, loan in session.get(KEY, {}).items() if other != match_id}


def lender(session: SessionBase, match_id: str | None, side: str | None) -> User | None:
    player_id, proof = session.get(KEY, {}).get(match_id, {}).get(side, (None, ""))
    player = User.objects.filter(pk=player_id, is_active=True).first() if player_id else None
    return player if player and player.get_session_auth_hash() == proof else None


def holds_both(session: SessionBase, match: Match) -> bool:
    return may_be_shared(match) and all(lender(session, match.pk, side) for side in SIDES)
