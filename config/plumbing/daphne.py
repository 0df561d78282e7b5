"""Makes daphne send a Date header, survive jumps of the clock, and finish running requests before it stops."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from daphne.server import Server as Daphne
from daphne.server import reactor
from django.utils.http import http_date
from twisted.internet.defer import Deferred

from config.plumbing import bodylimit

# How long the requests that are under way get to be answered.
FINISH_SECONDS = 3


class Request(bodylimit.LimitedRequest):
    def requestReceived(self, *request_line: bytes) -> None:
        if self.server.is_closing:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] == "http.response.start":
            # The board uses this header to correct for a device whose clock is wrong.
            self.setHeader("Date", http_date())
        super().handle_reply(message)


class Server(Daphne):  # type: ignore[misc]
    is_closing = False

    def __init__(self, *arguments: Any, closing_callable: Callable[[], None], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._closing_callable = closing_callable
        self._ports: list[Any] = []
        # Twisted's timers use the time of day, so they would stall when the system clock is put back.
        reactor.seconds = time.monotonic

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        self.http_factory.buildProtocol = self._build_protocol

    def _build_protocol(self, address: Any) -> Any:
        protocol = type(self.http_factory).buildProtocol(self.http_factory, address)
        protocol.requestFactory = Request
        return protocol

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # A reply to a closing socket is dropped, because its error would end the consumer before `disconnect`.
        with suppress(Disconnected):
            await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        """daphne calls this when it is told to stop, and stops its loop when the result is ready."""
        self.is_closing = True
        self._closing_callable()
        for port in self._ports:
            port.stopListening()
        return Deferred.fromFuture(asyncio.ensure_future(self._finish_requests()))

    async def _finish_requests(self) -> None:
        tasks = []
        for protocol, details in self.connections.items():
            if task := details.get("application_instance"):
                tasks.append(task)
                if not isinstance(protocol, Request):
                    task.cancel()
        if tasks:
            await asyncio.wait(tasks, timeout=FINISH_SECONDS)
