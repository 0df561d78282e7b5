"""The log: a line for each request, and no secret in any line, whoever wrote it."""

import logging
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any

import redis
from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import sync_and_async_middleware
from django.utils.encoding import escape_uri_path

access_logger = logging.getLogger("access")

_PASSWORD_IN_URL = re.compile(r"(://[^/:@\s]*:)[^\s]+@")
# API tokens, seeds, session keys and the signed part of every mailed link.
_LONG_RANDOM_WORD = re.compile(r"(?<![\w%:-])(?=[\w%:-]{32})(?:stf_|[a-z_%:-]*[A-Z0-9])[\w%:-]*", re.ASCII)
# A match's id is its invitation link. Six letters tell matches apart, and leave 70 bits unknown.
_MATCH_ID = re.compile(r"(?:\b|(?<=%2F))([a-km-np-z2-9]{6})[a-km-np-z2-9]{14}\b")


def without_secrets(text: str) -> str:
    text = _PASSWORD_IN_URL.sub(r"\1***@", text)
    return _MATCH_ID.sub(r"\1...", _LONG_RANDOM_WORD.sub(_masked, text))


def _masked(found: re.Match[str]) -> str:
    # The long names of settings and classes, which tracebacks need, have no digits and few changes of case.
    return found[0] if re.fullmatch(r"[A-Z_]+:?|(?:[A-Z][a-z]+)+:?", found[0]) else "***"


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OperationalError | InterfaceError | redis.ConnectionError):
            # An outage fails every request, and a traceback for each would bury the cause.
            message = f"{record.getMessage()} ({str(error).partition(chr(10))[0]})"
            record = logging.makeLogRecord({**vars(record), "msg": message, "args": (), "exc_info": None})
            record.exc_text = None
        return without_secrets(super().format(record))


@sync_and_async_middleware
def access_log(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    if not settings.ACCESS_LOG:
        raise MiddlewareNotUsed

    async def async_middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.monotonic()
        answer: Awaitable[HttpResponseBase] = get_response(request)
        return _logged(request, await answer, started)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.monotonic()
        return _logged(request, get_response(request), started)

    return async_middleware if iscoroutinefunction(get_response) else middleware


def _logged(request: HttpRequest, response: HttpResponseBase, started: float) -> HttpResponseBase:
    if request.path not in ("/healthz", "/metrics") or response.status_code != 200:
        access_logger.info(
            "%s player=%s %s %s %d %dms",
            request.META.get("REMOTE_ADDR", "-"),
            _player_id(request) or "-",
            request.method,
            # Without the query, which may hold anything that was typed.
            escape_uri_path(request.path)[:200],
            response.status_code,
            (time.monotonic() - started) * 1000,
        )
    return response


def _player_id(request: HttpRequest) -> object:
    """Only what the request has already looked up: a log line is worth no query."""
    known = (getattr(request, "auth", None), getattr(request, "_cached_user", None))
    return next((player.pk for player in known if getattr(player, "pk", None)), None)  # type: ignore[union-attr]
