"""Queues the mail that a change makes due. Each function runs inside that change's transaction, on a locked match."""

from games.models import Match, Seat


def challenged(match: Match) -> None:
    """A challenge to a named player was made."""


def accepted(match: Match) -> None:
    """A challenge was accepted. `turn_started` has already been called for turn 1."""


def turn_started(match: Match) -> None:
    """It is now the turn of `match.mover`, and the turn before is over."""


def deadline_moved(match: Match) -> None:
    """A gift of time, a vacation's start or end, or staff changed the running turn's deadline."""


def draw_offered(offerer: Seat) -> None:
    """A draw offer now stands."""


def match_ended(match: Match) -> None:
    """The match is over; if `started_at` is None, the challenge was declined, withdrawn or expired."""
