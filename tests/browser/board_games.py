"""Short matches for the board's tests, on a strip of field with the two zones almost touching."""

import httpx

from games.engine import Field
from games.engine.hexes import hex_at
from games.models.match import DAY
from tests.support.api import Api
from tests.support.matches import Game, make_player

HOMES = {"red": (1, 2), "blue": (17, 2)}
POSTS = {
    "red": [(8, 2), (5, 5), (8, 0), (7, 3), (6, 4), (4, 6)],
    "blue": [(10, 3), (10, 5), (12, 0), (11, 1), (10, 4), (10, 2)],
}
# The seed that begins with these goes on 6-2, 2-4, 1-5, 2-4, 6-3.
THROWS = [(6, 6), (6, 5)]


def strip(*, trees=(), bushes=(), fences=()):
    terrain = {at: letter for letter, hexes in (("T", trees), ("B", bushes), ("F", fences)) for at in hexes}
    return Field(["".join(terrain.get(hex_at(c, r), ".") for c in range(21)) for r in range(10)], HOMES, POSTS)


def start_game(*, players=None, throws=THROWS, rules=None, clock=3 * DAY, **terrain):
    players = players or (make_player(), make_player())
    return Game.start(*players, field=strip(**terrain), throws=throws, rules=rules, clock=clock)


class Remote:
    """A player who goes through the running server, so that open pages hear of it at once."""

    def __init__(self, site, game, side):
        self.game, self.side = game, side
        self.url = f"{site.url}/api/v1/matches/{game.id}"
        self.headers = {"Authorization": f"Bearer {Api(game.seat(side).player).token}"}

    def post(self, route, **body):
        httpx.post(self.url + route, json=body, headers=self.headers, timeout=60).raise_for_status()

    def act(self, kind, **details):
        self.post("/actions", version=self.game.match.version_of(self.side), action={"type": kind, **details})
