"""Finds every route of the site, and asks each as one player. A new route is found without being listed."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver

from accounts.tokens import issue_token
from games.api import api
from games.learn.lessons import LESSONS
from games.notices.deliveries import receivers
from games.notices.mail.subscriptions import unsubscribe_url
from tests.support.clubs import League, put_on_show
from tests.support.matches import make_player
from tests.support.receivers import Device

PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>|\{(\w+)\}")
FORM = {"text": "hello", "reason": "because", "hours": "1"}
# No worker runs while the routes are asked.
NEVER_CALLED = "http://127.0.0.1/hook"
# The routes that may answer 404 to a player, each with the reason.
NOT_FOUND = {
    "/metrics": "It does not exist without STF_METRICS_TOKEN.",
    "/api/v1/": "ninja's root, which has no operation.",
    "/matches/{match_id}/clocks/": "Only a match from the lobby has other clocks.",
    "/matches/{match_id}/replay/": "A match has no replay until it is over.",
    "/matches/{match_id}/replay.json": "A match has no replay until it is over.",
    "/matches/{match_id}/review/": "A match has no review until it is over.",
    "/matches/{match_id}/review.json": "A match has no review until it is over.",
    "/matches/{match_id}/practice/": "Nobody can play on from a match until it is over.",
    "/matches/{match_id}/puzzles/{turn}/": "A match has no puzzles until it is reviewed.",
    "/matches/{match_id}/puzzles/{turn}/play/": "A match has no puzzles until it is reviewed.",
    "/matches/{match_id}/record.json": "A match has no record until it is over.",
}
NOT_ON_ONE_DEVICE = {"/matches/{match_id}/thumbnail.png": "It would show one side's children to both people."}


def _plain(pattern):
    """Writes each parameter as {name}, whichever way the pattern wrote it."""
    pattern = str(pattern).removeprefix("^").removesuffix("$")
    return PARAMETER.sub(lambda found: f"{{{found[found.lastindex]}}}", pattern)


def routes(patterns=None, prefix="/"):
    """Takes the resolver's patterns, or those of a socket router."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + _plain(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def player_routes():
    """The admin turns a player away at its door, which tests/security/test_every_route.py shows."""
    return [route for route in dict.fromkeys(routes()) if not route.startswith("/admin/")]


@cache
def operations():
    """The methods of each route in the OpenAPI description."""
    paths = api.get_openapi_schema(path_prefix="/api/v1/")["paths"]
    return {path: {method.upper(): operation for method, operation in item.items()} for path, item in paths.items()}


def fill(route, values):
    missing = set(re.findall(r"\{(\w+)\}", route)) - set(values)
    assert not missing, f"{route} cannot be filled in: give a value for {missing}."
    return route.format_map(values)


def bodies_for(side):
    """What to send to each operation that needs a body. The actions are refused, since a real one lifts some fog."""
    far_away = {"type": "move", "child": f"{side}1", "path": [[0, 0]]}
    return {
        "/api/v1/matches/{id}/actions": [{"action": far_away}, {"action": {"type": "end_turn"}, "version": 10**6}],
        "/api/v1/matches/{id}/chat": [{"text": "hello"}],
        "/api/v1/matches/{id}/draw": [{"answer": "offer"}],
        "/api/v1/matches/{id}/notes": [{"text": "hello"}],
        "/api/v1/matches/{id}/seen": [{"events": 10**6, "chat": 1, "present": True}],
        "/api/v1/notices/read": [{"up_to": 10**9}],
        "/api/v1/tournaments": [{"name": "Cup", "system": "swiss"}],
        "/api/v1/tournaments/{tournament_id}/result": [{"round": 1, "board": 1, "result": "draw"}],
        "/api/v1/bots": [{"name": "acorn"}],
        "/api/v1/push": [Device(NEVER_CALLED).subscription],
        "/api/v1/webhooks": [{"url": NEVER_CALLED}],
        "/api/v1/matches/{id}/practice": [{"turn": 1}],
        "/api/v1/matches/{id}/take-back": [{"version": 0}],
        "/api/v1/matches/{id}/pin": [{"at": [0, 0]}],
        "/api/v1/matches/{id}/next-walk": [{"turn": 1, "child": f"{side}1", "via": []}],
        "/api/v1/me/puzzles": [{"solved": [1]}],
        "/api/v1/me/presence": [{"shown": False}],
        "/api/v1/matches/{id}/goal": [{"child": f"{side}1", "to": "flag"}],
        "/api/v1/matches/{id}/orders": [{"goals": [{"child": f"{side}1", "to": "flag"}], "version": 10**6}],
        "/api/v1/matches/{id}/plan": [
            {"child": f"{side}1", "to": "flag", "aids": True},
            {"child": f"{side}1"},
            *({"child": f"{side}{number}", "via": [[8, 12]], "aids": True} for number in (2, 3)),
        ],
    }


@dataclass(frozen=True)
class Answer:
    method: str
    route: str
    status: int
    headers: dict
    content: bytes
    queries: list = field(compare=False)


class Visitor:
    """A logged-in player who tries everything. Whatever a request changes is rolled back."""

    def __init__(self, seat):
        player, client = seat.player, Client()
        client.force_login(player)
        issue_token(user=player, label="to revoke")
        League([make_player()])
        self.client, self.cookies, self.bodies = client, client.cookies, bodies_for(seat.side)
        self.same_device, self.side = seat.match.same_device, seat.side
        address = EmailAddress.objects.filter(user=player).first()
        self.values = {
            "id": seat.match_id,
            "match_id": seat.match_id,
            "name": make_player().username if self.same_device else seat.opponent.player.username,
            "number": 1,
            "turn": 1,
            **put_on_show(seat.match, player),
            "slug": LESSONS[0].slug,
            "token_id": player.api_tokens.latest("pk").pk,
            "webhook_id": receivers.add_webhook(player=player, url=NEVER_CALLED).pk,
            "token": unsubscribe_url(player).split("/")[-2],
            "uidb36": user_pk_to_url_str(player),
            "key": EmailConfirmationHMAC(address).key if address else "none",
            # A link as a mail program may have spoilt it.
            "link": f"matches/{seat.match_id}/.",
        }
        self._reset_key = default_token_generator.make_token(player)

    def ask(self, route, **values):
        """The route's answer to each of its methods. A 404 or a 405 would show nothing, so it fails."""
        values = {**self.values, **({"key": self._reset_key} if "{uidb36}" in route else {}), **values}
        address = fill(route, values) + (f"?side={self.side}" if self.same_device and route in operations() else "")
        not_found = {**NOT_FOUND, **(NOT_ON_ONE_DEVICE if self.same_device else {})}
        answers = list(self._ask_api(route, address) if route in operations() else self._ask_page(route, address))
        assert answers, f"{route} answers 405 to every method."
        for answer in answers:
            assert answer.status < 500 and answer.status != 405, f"{answer.method} {route} answers {answer.status}."
            assert answer.status != 404 or route in not_found, f"{answer.method} {route} answers 404, with no reason."
        return answers

    def _ask_api(self, route, address):
        for method, operation in operations()[route].items():
            needs_body = operation.get("requestBody", {}).get("required")
            assert route in self.bodies or not needs_body, f"{route} cannot be filled in: give it a body."
            for body in self.bodies[route] if needs_body else [{}]:
                yield self._request(method, route, address, body, content_type="application/json")

    def _ask_page(self, route, address):
        """A page names its methods only when it refuses another, so GET and POST are tried first."""
        methods = ["GET", "POST"]
        for method in methods:
            answer = self._request(method, route, address, FORM)
            allowed = answer.headers.get("Allow", "").replace(",", " ").split()
            methods += [other for other in allowed if other not in (*methods, "HEAD", "OPTIONS")]
            if answer.status != 405 or not allowed or method in allowed:
                yield answer

    def _request(self, method, route, address, body, **options):
        client, queries = self.client, []
        client.cookies = deepcopy(self.cookies)

        def note(execute, sql, *arguments):
            queries.extend([] if "SAVEPOINT" in sql else [sql])
            return execute(sql, *arguments)

        with transaction.atomic(), connection.execute_wrapper(note):
            send = getattr(client, method.lower())
            response = send(address) if method == "GET" else send(address, body, **options)
            content = response.getvalue()
            transaction.set_rollback(True)
        headers = {**response.headers, "Set-Cookie": response.cookies.output()}
        return Answer(method, route, response.status_code, headers, content, queries)
