"""For load balancers and monitoring, and the page that players get while the database is down."""

import math
import sys
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.crypto import constant_time_compare
from django.views import defaults
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Gauge, generate_latest

from games.jobs import health

RETRY_SECONDS = 5


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 whenever this process can serve players: a stalled worker is no reason to take it out of service."""
    redis = {True: "ok", False: "down", None: "unused"}[health.redis_is_up()]
    try:
        backlog = health.backlog()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "down", "database": "down", "redis": redis}, status=503)
    if not health.database_takes_writes():
        return JsonResponse({"status": "down", "database": "unwritable", "redis": redis}, status=503)
    return JsonResponse(
        {
            "status": "degraded" if backlog.worker_is_stalled or redis == "down" else "ok",
            "database": "ok",
            "redis": redis,
            "worker": "stalled" if backlog.worker_is_stalled else "ok",
            "oldest_mail_age_seconds": int(backlog.mail),
        }
    )


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """Needs no database to check its token, so that it can report the database as down."""
    sent = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(sent, f"Bearer {settings.METRICS_TOKEN}")):
        raise Http404
    registry = CollectorRegistry()

    def show(name: str, meaning: str, value: float) -> None:
        Gauge(f"stf_{name}", meaning, registry=registry).set(value)

    if (redis_is_up := health.redis_is_up()) is not None:
        show("redis_up", "Whether Redis answers.", redis_is_up)
    database_is_up = False
    with suppress(DatabaseError, InterfaceError):
        backlog, counts = health.backlog(), health.counts()
        database_is_up = health.database_takes_writes()
        silence = math.inf if backlog.worker_silence is None else backlog.worker_silence
        show("worker_stalled", "Whether the background work has stopped.", backlog.worker_is_stalled)
        show("worker_silence_seconds", "Time since a worker was last alive.", silence)
        show("oldest_deadline_age_seconds", "Time since the oldest unenforced deadline.", backlog.deadline)
        show("oldest_computer_turn_age_seconds", "How long the computer has kept a player waiting.", backlog.computer)
        show("oldest_mail_age_seconds", "Age of the oldest mail that should have gone out.", backlog.mail)
        show("failing_mails", "Mails that are being retried, or were given up.", counts["failing_mail"])
        ages = Gauge(
            "stf_oldest_due_age_seconds", "How long a message has waited for a worker.", ["channel"], registry=registry
        )
        failing = Gauge("stf_failing_messages", "Being retried, or given up.", ["channel"], registry=registry)
        for channel, figures in health.channels().items():
            ages.labels(channel).set(figures["age"])
            failing.labels(channel).set(figures["failing"])
        show("webhooks_turned_off", "Webhooks that the site no longer calls.", health.webhooks_turned_off())
        show("live_matches", "Matches in progress.", counts["playing"])
        show("open_challenges", "Challenges that nobody has answered.", counts["waiting"])
    show("database_up", "Whether the database answers, and takes writes.", database_is_up)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers 503 if the database is down. It is handler500, so it also gets errors that middleware raises."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        body = {"code": "unavailable", "message": "The site cannot reach its database. Try again in a moment."}
        return JsonResponse(body, status=503, headers=headers)
    # Rendered without the request, whose user could not be looked up.
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)
