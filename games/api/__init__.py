"""The JSON API, version 1."""

from ninja import NinjaAPI, Swagger

from games.api import aids, beside_play, coach, matches, notices, players
from games.api.auth import CookieAuth, TokenAuth
from games.api.errors import ObjectParser, add_error_handlers
from games.costs import costs

api = NinjaAPI(
    title="Steal the Flag",
    version="1",
    urls_namespace="api",
    description="Make, play and read matches. Every answer holds only what your side may know.",
    # The token comes first, or its requests would be asked for a CSRF token.
    auth=[TokenAuth(), CookieAuth()],
    parser=ObjectParser(),
    docs_decorator=costs(30),
    docs=Swagger(settings={"validatorUrl": None}),
)
add_error_handlers(api)
api.add_router("", matches.router)
api.add_router("", aids.router)
api.add_router("", coach.router)
api.add_router("", beside_play.router)
api.add_router("", players.router)
api.add_router("", notices.router)
