"""Keeps one visitor from using up the site. Every page costs 1, and a slower route declares more with `costs`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from config.plumbing.middleware import MONITORING_PATHS, Handler
from games import limits
from games.display.refusals import translate
from games.matches.access import MATCH_ID
from games.models import Entry, Tournament

View = TypeVar("View", bound=Callable[..., Any])
# The API counts its own calls, and probes must always get through.
UNCOUNTED = ("/api/", *MONITORING_PATHS)
STANDINGS_CELLS_A_UNIT = 500
MEMBERS_A_UNIT = 250


def costs(cost: int | Callable[[HttpRequest], int]) -> Callable[[View], View]:
    """Declares what a route costs at its worst, where 1 is a plain page: about 10 ms of a slow core."""

    def decorate(view: View) -> View:
        @wraps(view)
        def charged(request: HttpRequest, **route: Any) -> Any:
            charge(request, (cost(request) if callable(cost) else cost) - 1)
            return view(request, **route)

        return cast(View, charged)

    return decorate


def by_standings(least: int) -> Callable[[HttpRequest], int]:
    """The cost of a route that works out a tournament's standings, which grows with its entrants and rounds."""

    def cost(request: HttpRequest) -> int:
        tournament_id = request.resolver_match.kwargs["tournament_id"] if request.resolver_match else ""
        entries = Entry.objects.filter(tournament=tournament_id if MATCH_ID.fullmatch(tournament_id) else "")
        size = entries.aggregate(entrants=Count("pk"), rounds=Max("tournament__round", default=0))
        return least + int(size["entrants"] * (size["rounds"] + 1)) // STANDINGS_CELLS_A_UNIT

    return cost


def by_members(least: int) -> Callable[[HttpRequest], int]:
    """The cost of a route that works out a league's table. It goes by the site's league, as a club's is small."""

    def cost(request: HttpRequest) -> int:
        entries = Entry.objects.filter(tournament__system=Tournament.System.LEAGUE, tournament__club=None)
        return least + entries.filter(has_withdrawn=False).count() // MEMBERS_A_UNIT

    return cost


class PageLimits:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            charge(request, 0 if request.path.startswith(UNCOUNTED) else 1)
        except limits.RateLimited as refusal:
            return _refusal_page(request, refusal)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _refusal_page(request, error) if isinstance(error, limits.RateLimited) else None


def charge(request: HttpRequest, cost: int) -> None:
    if cost:
        # Automatic refreshes have their own limit, so that a class behind one address cannot use up its clicks on them.
        what = "refreshes" if "X-Refresh" in request.headers else "pages"
        limits.spend(what, payer_of(request), cost)


def payer_of(request: HttpRequest) -> int | str:
    """Whom to charge: the player if there is one, because a whole class may share one IP address."""
    return getattr(request, "auth", request.user).pk or str(request.META.get("REMOTE_ADDR", ""))


def _refusal_page(request: HttpRequest, refusal: limits.RateLimited) -> HttpResponse:
    if request.path.startswith("/api/") or request.get_preferred_type(["application/json", "text/html"]) != "text/html":
        response: HttpResponse = JsonResponse(refusal.to_json(translate), status=429)
    else:
        response = render(request, "429.html", status=429)
    response["Retry-After"] = str(refusal.retry_after)
    return response
