"""What a match or a tournament announces to the rest of the site. `games/listeners.py` says what follows from each.

A happening is announced inside the transaction that causes it, with the match locked. Whatever a listener stores is
committed with the change, and an error in a listener undoes the change.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from accounts.models import User
from games.engine import Side
from games.models import Entry, Match, Pairing, Season, Seat, Tournament


class ChallengeMade(NamedTuple):
    match: Match


class ChallengeAccepted(NamedTuple):
    """Turn 1 has been announced already."""

    match: Match


class ChallengeDeclined(NamedTuple):
    """By the player who was challenged. Its end has been announced already."""

    match: Match
    # The invitee was suspended or deleted, and did not choose to decline.
    is_unable: bool


class ChallengeExpired(NamedTuple):
    """Its end has been announced already."""

    match: Match


class ActionTaken(NamedTuple):
    match: Match
    # A side that is not named here must not even learn that something happened.
    perceived_by: tuple[Side, ...]


class TurnBegan(NamedTuple):
    """It is now the turn of `match.mover`. A turn that the server passes at once is not announced."""

    match: Match


class OrdersChanged(NamedTuple):
    """Only their own side may hear of it."""

    seat: Seat


class OrdersStopped(NamedTuple):
    """They have left a turn to the player, who was not told of it when it began."""

    seat: Seat


class Nudged(NamedTuple):
    """The side to move, by its opponent."""

    match: Match


class FellSilent(NamedTuple):
    """A match with no clock will be called off at its new deadline."""

    match: Match


class DetailsChanged(NamedTuple):
    """Something changed beside the play, such as the chat, the clock, a draw offer or the rematch."""

    match: Match


class DeadlineMoved(NamedTuple):
    match: Match


class TimeGiven(NamedTuple):
    """To the side to move."""

    match: Match
    seconds: int
    by_staff: bool


class LineSaid(NamedTuple):
    speaker: Seat
    number: int


class DrawOffered(NamedTuple):
    offerer: Seat


class DrawOfferClosed(NamedTuple):
    """It was declined or withdrawn."""

    match: Match


class MatchEnded(NamedTuple):
    """If `match.started_at` is None, it was a challenge that was declined, withdrawn or left to expire."""

    match: Match


class MatchAnnulled(NamedTuple):
    match: Match


class VacationBegan(NamedTuple):
    player: User


class VacationRanOut(NamedTuple):
    player: User


class Paired(NamedTuple):
    """By a club's leader, a tournament or a league. Turn 1 has been announced already."""

    match: Match
    pairing: Pairing | None = None


class LeftOut(NamedTuple):
    """An entrant is on vacation as a round of a correspondence Swiss begins."""

    entry: Entry
    round: int


class ByeGiven(NamedTuple):
    pairing: Pairing


class ResultRuled(NamedTuple):
    """A pairing has got a result that is not simply that of the play."""

    pairing: Pairing


class TournamentChanged(NamedTuple):
    tournament_id: str


class TournamentEnded(NamedTuple):
    tournament: Tournament
    # By the id of each player who is to be told. None if no round was played.
    places: Mapping[int, int | None]


class SeasonEnded(NamedTuple):
    season: Season
    # By the id of each member who has a result in it.
    places: Mapping[int, int]


class LeagueEnded(NamedTuple):
    league: Tournament


Happening = (
    ChallengeMade
    | ChallengeAccepted
    | ChallengeDeclined
    | ChallengeExpired
    | ActionTaken
    | TurnBegan
    | OrdersChanged
    | OrdersStopped
    | Nudged
    | FellSilent
    | DetailsChanged
    | DeadlineMoved
    | TimeGiven
    | LineSaid
    | DrawOffered
    | DrawOfferClosed
    | MatchEnded
    | MatchAnnulled
    | VacationBegan
    | VacationRanOut
    | Paired
    | ByeGiven
    | LeftOut
    | ResultRuled
    | TournamentChanged
    | TournamentEnded
    | SeasonEnded
    | LeagueEnded
)
_listeners: list[Callable[[Happening], None]] = []


def listen(listener: Callable[[Happening], None]) -> None:
    if listener not in _listeners:
        _listeners.append(listener)


def announce(happening: Happening) -> None:
    for listener in _listeners:
        listener(happening)
