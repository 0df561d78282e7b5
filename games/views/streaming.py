"""Long answers that are sent as they are made."""

from collections.abc import AsyncIterator, Iterator
from typing import cast

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.gzip import gzip_page


def json_download(request: HttpRequest, parts: Iterator[str], *, filename: str) -> HttpResponse:
    """`parts` may use the database, but no transaction or cursor of it may last from one part to the next."""
    headers = {"Content-Type": "application/json", "Content-Disposition": f'attachment; filename="{filename}"'}
    # Compress it here. The middleware would gzip each part of an async answer separately, and browsers read only one.
    response = gzip_page(lambda _: StreamingHttpResponse(parts, headers=headers))(request)
    # Under ASGI, Django would read a plain iterator to its end before it sent anything.
    if isinstance(request, ASGIRequest):
        response.streaming_content = _one_by_one(cast(Iterator[bytes], response.streaming_content))
    return cast(HttpResponse, response)


async def _one_by_one(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (part := await sync_to_async(_next_part)(parts)) is not None:
        yield part


def _next_part(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        # Return the connection to the pool: the client may be slow to read this part, or never ask for another.
        if not connection.in_atomic_block:
            connection.close()
