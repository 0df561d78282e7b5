from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.middleware import Handler
from games.services import limits

# The API counts by player, and probes must always get through.
UNCOUNTED = ("/api/", "/healthz", "/metrics")


def limit_pages(get_response: Handler) -> Handler:
    """Some pages, such as replays and the tutorial, run the engine for anybody who asks."""

    def limit(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(UNCOUNTED):
            try:
                limits.spend(
                    "replays" if request.path.endswith("/replay/") else "pages", request.META.get("REMOTE_ADDR", "")
                )
            except limits.RateLimited as refusal:
                response = render(request, "429.html", status=429)
                response["Retry-After"] = str(refusal.retry_after)
                return response
        return get_response(request)

    return limit
