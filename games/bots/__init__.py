"""Computer players. Each is given one side's view and events, and nothing else."""

from games.bots.player import Player
from games.bots.roster import LADDER, LEVELS, UnknownPlayer, player_class

__all__ = ["LADDER", "LEVELS", "Player", "UnknownPlayer", "player_class"]
