"""The Master level's choice of action."""

from games.bots.expert.player import Expert


class Master(Expert):
    pass
