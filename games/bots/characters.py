"""The characters who stand between the levels on the ladder. docs/computer.md has their results."""

from collections.abc import Sequence

from games.bots.easy import BUYS_ON_IMPULSE, Easy
from games.bots.player import Player
from games.bots.roster import player_class
from games.engine import Event, PlayerAction, View, other


class Duckling(Easy):
    """Makes all of Easy's mistakes, and more often."""

    mistakes = (0.8, 0.3, 0.6, BUYS_ON_IMPULSE)


class Blend(Player):
    """Plays each turn as one of two levels. What it is good at decides how often that is the higher."""

    levels: tuple[str, str]
    # The chance of the higher level: while it has the flag, while it hunts a thief, and at other times.
    as_thief: float
    as_hunter: float
    otherwise: float

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._lower, self._higher = (player_class(level)(seed) for level in self.levels)

    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        has_flag, is_hunting = view.stolen[other(view.you)], view.stolen[view.you]
        chance = self.as_thief if has_flag else self.as_hunter if is_hunting else self.otherwise
        is_sharp = self.random("sharp", view.turn).random() < chance
        return (self._higher if is_sharp else self._lower).choose(view, events)


class Squirrel(Blend):
    """Takes care of a flag once it has one, and of little else."""

    levels, as_thief, as_hunter, otherwise = ("easy", "normal"), 0.7, 0.1, 0.1


class Hedgehog(Blend):
    """Lays its ambushes and hunts well, but is sometimes careless on the way home."""

    levels, as_thief, as_hunter, otherwise = ("easy", "normal"), 0.72, 1.0, 1.0


class Badger(Blend):
    """Digs in round its flag, and sniffs out a hidden thief."""

    levels, as_thief, as_hunter, otherwise = ("normal", "hard"), 0.25, 0.8, 0.5


class Fox(Blend):
    """Slips home from bush to bush, but leaves gaps behind."""

    levels, as_thief, as_hunter, otherwise = ("normal", "hard"), 0.8, 0.5, 0.55
