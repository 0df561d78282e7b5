"""Django's ASGI handler, for a site whose views are all synchronous and which must keep moves quick.

Django's own starts a thread for each request, and goes back and forth to it some ten times. This one hands a request
to a waiting thread once. It also lets only a few work at a time: threads share one interpreter, and a move gives it up
at every query, so among a class's hundred pages it would wait behind them all, with the write lock held.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http.response import HttpResponseBase

AT_ONCE = 2
# A request that takes longer is probably waiting, as for a lock, so it goes on and lets the next one in.
LONGEST_TURN_SECONDS = 0.3
PATIENCE_SECONDS = 4
MOST_THREADS = 256


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_THREADS, "request")
        self._turns, self._refreshes = asyncio.Semaphore(AT_ONCE), asyncio.Lock()
        # Set while no request is in hand that a player is waiting for.
        self._awaited, self._is_calm = 0, asyncio.Event()
        self._is_calm.set()

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        is_refresh = any(name == b"x-refresh" for name, _ in scope["headers"])
        async with self._after_the_awaited() if is_refresh else self._as_awaited(), self._turns:
            work = asyncio.wrap_future(self._threads.submit(copy_context().run, self._respond, scope, body))
            await asyncio.wait([work], timeout=LONGEST_TURN_SECONDS)
        response = await work
        await (self._stream(response, receive, send) if response.streaming else self.send_response(response, send))

    @asynccontextmanager
    async def _as_awaited(self) -> AsyncIterator[None]:
        self._awaited += 1
        self._is_calm.clear()
        try:
            yield
        finally:
            self._awaited -= 1
            if not self._awaited:
                self._is_calm.set()

    @asynccontextmanager
    async def _after_the_awaited(self) -> AsyncIterator[None]:
        """What pages ask for by themselves goes one at a time, and gives way for a while to what players wait for."""
        patience_ends_at = asyncio.get_running_loop().time() + PATIENCE_SECONDS
        async with self._refreshes:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(patience_ends_at):
                    await self._is_calm.wait()
            yield

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
        assert response is not None
        # Either gives this thread's database connection back.
        signals.request_finished.send(sender=type(self)) if response.streaming else response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """It stops when the client leaves."""
        sending, leaving = asyncio.ensure_future(self.send_response(response, send)), asyncio.ensure_future(receive())
        leaving.add_done_callback(lambda _: sending.cancel())
        await asyncio.wait([sending])
        leaving.cancel()
        await sync_to_async(response.close)()
        if not sending.cancelled():
            sending.result()
