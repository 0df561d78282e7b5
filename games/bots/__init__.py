"""Computer players. Each is given one side's view and events, and nothing else."""

from games.bots.player import Player
from games.bots.roster import LEVELS, UnknownPlayer, player_class

__all__ = ["LEVELS", "Player", "UnknownPlayer", "player_class"]
