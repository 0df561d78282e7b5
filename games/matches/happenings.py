"""What a match or a tournament announces to the rest of the site. `games/listeners.py` says what follows from each.

A happening is announced inside the transaction that causes it, with the match locked. Whatever a listener stores is
committed with the change, and an error in a listener undoes the change.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from accounts.models import User
from games.engine import Side
from games.models import Match, Pairing, Seat, Tournament


@dataclass(frozen=True)
class ChallengeMade:
    match: Match


@dataclass(frozen=True)
class ChallengeAccepted:
    """Turn 1 has been announced already."""

    match: Match


@dataclass(frozen=True)
class ChallengeDeclined:
    """By the player who was challenged. Its end has been announced already."""

    match: Match


@dataclass(frozen=True)
class ChallengeExpired:
    """Its end has been announced already."""

    match: Match


@dataclass(frozen=True)
class ActionTaken:
    match: Match
    # A side that is not named here must not even learn that something happened.
    perceived_by: tuple[Side, ...]


@dataclass(frozen=True)
class TurnBegan:
    """It is now the turn of `match.mover`. A turn that the server passes at once is not announced."""

    match: Match


@dataclass(frozen=True)
class DetailsChanged:
    """Something changed beside the play, such as the chat, the clock, a draw offer or the rematch."""

    match: Match


@dataclass(frozen=True)
class DeadlineMoved:
    match: Match


@dataclass(frozen=True)
class TimeGiven:
    """To the side to move."""

    match: Match
    seconds: int
    by_staff: bool


@dataclass(frozen=True)
class LineSaid:
    speaker: Seat
    number: int


@dataclass(frozen=True)
class DrawOffered:
    offerer: Seat


@dataclass(frozen=True)
class DrawOfferClosed:
    """It was declined or withdrawn."""

    match: Match


@dataclass(frozen=True)
class MatchEnded:
    """If `match.started_at` is None, it was a challenge that was declined, withdrawn or left to expire."""

    match: Match


@dataclass(frozen=True)
class MatchAnnulled:
    match: Match


@dataclass(frozen=True)
class VacationRanOut:
    player: User


@dataclass(frozen=True)
class Paired:
    """By a club's leader, or in a round of a tournament. Turn 1 has been announced already."""

    match: Match
    pairing: Pairing | None = None


@dataclass(frozen=True)
class ByeGiven:
    pairing: Pairing


@dataclass(frozen=True)
class ResultRuled:
    """A pairing has got a result that is not simply that of the play."""

    pairing: Pairing


@dataclass(frozen=True)
class TournamentChanged:
    tournament_id: str


@dataclass(frozen=True)
class TournamentEnded:
    tournament: Tournament
    # By the id of each player who is to be told. None if no round was played.
    places: Mapping[int, int | None]


Happening = (
    ChallengeMade
    | ChallengeAccepted
    | ChallengeDeclined
    | ChallengeExpired
    | ActionTaken
    | TurnBegan
    | DetailsChanged
    | DeadlineMoved
    | TimeGiven
    | LineSaid
    | DrawOffered
    | DrawOfferClosed
    | MatchEnded
    | MatchAnnulled
    | VacationRanOut
    | Paired
    | ByeGiven
    | ResultRuled
    | TournamentChanged
    | TournamentEnded
)
_listeners: list[Callable[[Happening], None]] = []


def listen(listener: Callable[[Happening], None]) -> None:
    if listener not in _listeners:
        _listeners.append(listener)


def announce(happening: Happening) -> None:
    for listener in _listeners:
        listener(happening)
