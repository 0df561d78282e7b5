"""The JSON API, version 1."""

from functools import cache
from http.client import responses
from typing import Any

from ninja import NinjaAPI, Swagger
from ninja.openapi.schema import OpenAPISchema, get_schema

from games.api import aids, beside_play, coach, league, matches, notices, orders, players, tournaments
from games.api.auth import CookieAuth, TokenAuth
from games.api.errors import ObjectParser, add_error_handlers
from games.costs import costs

REFUSALS = (401, 403, 404, 409, 413, 422, 429, 503)


@cache
def _described(api: NinjaAPI, path_prefix: str) -> OpenAPISchema:
    """Built once, since it takes half a second. Declaring refusals on each route would slow every process's start."""
    spec, error = get_schema(api, path_prefix), {"schema": {"$ref": "#/components/schemas/Error"}}
    refusals = {code: {"description": responses[code], "content": {"application/json": error}} for code in REFUSALS}
    for operation in (one for methods in spec["paths"].values() for one in methods.values()):
        operation["responses"] |= refusals
    return spec


class Api(NinjaAPI):
    def get_openapi_schema(self, *, path_prefix: str | None = None, path_params: Any = None) -> OpenAPISchema:
        return _described(self, self.get_root_path(path_params or {}) if path_prefix is None else path_prefix)

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)


api = Api(
    title="Steal the Flag",
    version="1",
    urls_namespace="api",
    description="Make, play and read matches. Every answer holds only what your side may know.",
    # TokenAuth comes first, or requests with a token would be asked for a CSRF token.
    auth=[TokenAuth(), CookieAuth()],
    parser=ObjectParser(),
    docs_decorator=costs(30),
    docs=Swagger(settings={"validatorUrl": None}),
)
add_error_handlers(api)
api.add_router("", matches.router)
api.add_router("", aids.router)
api.add_router("", orders.router)
api.add_router("", coach.router)
api.add_router("", beside_play.router)
api.add_router("", players.router)
api.add_router("", notices.router)
api.add_router("", tournaments.router)
api.add_router("", league.router)
