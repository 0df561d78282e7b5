"""What every computer player is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from games.engine import EndTurn, Event, PlayerAction, Retreat, View


class Player(ABC):
    """Plays one side of one match.

    The built-in players' choices depend on the seed, the view and the events alone, so a new instance can take
    over in the middle of a turn.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @abstractmethod
    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        """The next action. It is this side's turn, and `events` is all that it has perceived, oldest first."""

    def random(self, *occasion: object) -> Random:
        """The same numbers whenever the seed and the occasion are the same."""
        return Random(repr((self.seed, *occasion)))


def passing_action(view: View) -> PlayerAction:
    """What is played in place of a player that has failed, until its turn is over."""
    return Retreat(view.retreat.came_from) if view.retreat else EndTurn()
