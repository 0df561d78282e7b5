from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

MONITORING_PATHS = ("/healthz", "/metrics")


def skip_host_check_for_monitoring(get_response: Handler) -> Handler:
    """Exempts the monitoring routes from ALLOWED_HOSTS, because a load balancer or scraper asks by IP address."""

    def forget_host(request: HttpRequest) -> HttpResponse:
        if request.path in MONITORING_PATHS:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return forget_host


def keep_cookie_when_refused(get_response: Handler) -> Handler:
    """Stops a 401 from deleting the session cookie, which a login may have replaced while the request was under way."""

    def keep_cookie(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    return keep_cookie


def site_headers(get_response: Handler) -> Handler:
    def add_headers(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        # The time of the last restore from a backup, so that an open page can tell that it is out of date.
        if settings.RESTORED_AT:
            response.headers["X-Restored"] = settings.RESTORED_AT
        return response

    return add_headers
