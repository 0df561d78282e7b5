"""This process's open sockets, and the two ways by which news reaches them.

Hints come at once, from this process or over the channel layer. A sweep of the database comes every few seconds: it
delivers what a lost hint did not, and closes sockets whose login has ended. No socket depends on Redis being up.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from contextvars import Context
from typing import Any, Protocol

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import DatabaseError, InterfaceError

from games.consumers.identity import still_valid
from games.matches.beside_play import online
from games.matches.sql import NO_LOGIN, Login
from games.matches.timing import presence
from games.models import Seat
from games.notices import frames

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2
# Sweeping in small batches with pauses keeps many idle sockets from slowing down moves.
SWEEP_BATCH = 250
BATCH_PAUSE_SECONDS = 0.2
PRESENCE_SECONDS = 1
LOGIN_ENDED = 4401


class Socket(Protocol):
    login: Login
    address: frames.Address
    # A hash of the client's network, for presence. Empty for bots and for sockets with no login.
    network: str
    has_pinged: bool

    async def tell(self, frame: frames.Frame) -> None: ...

    async def close(self, code: int | None = None, reason: str | None = None) -> None: ...


class Hub:
    def __init__(self) -> None:
        self._sockets: defaultdict[frames.Address, list[Socket]] = defaultdict(list)
        self._tasks: list[asyncio.Task[None]] = []
        self._heard_own_probe = True
        self._missed_last_probe = False
        # Since presence was last stored: who has been heard, from which network, and who has closed a socket.
        self._heard: dict[int, str] = {}
        self._closed: set[int] = set()
        self._attending: set[int] = set()
        self._one_has_closed = asyncio.Event()

    def start(self) -> None:
        """Starts the hub's tasks. Call it on the server's event loop; a second call does nothing."""
        if not self._tasks:
            frames.deliver_here(asyncio.get_running_loop(), self.deliver)
            jobs = self._listen(), self._sweep_forever(), self._note_presence_forever()
            # Each task gets a fresh context, so that it inherits nothing from the request that came first.
            self._tasks = [asyncio.create_task(job, context=Context()) for job in jobs]

    def add(self, socket: Socket) -> None:
        self._sockets[socket.address].append(socket)
        self.hear(socket)

    def hear(self, socket: Socket) -> None:
        if socket.network:
            self._heard[socket.address[0]] = socket.network

    def note_attended(self, socket: Socket) -> None:
        """The player is looking at this socket's page."""
        self._attending.add(socket.address[0])

    def remove(self, socket: Socket) -> None:
        if socket.network:
            self._closed.add(socket.address[0])
            self._one_has_closed.set()
        if others := [one for one in self._sockets.pop(socket.address, ()) if one is not socket]:
            self._sockets[socket.address] = others

    async def deliver(self, hints: Sequence[frames.Hint]) -> None:
        for (player_id, match_id, side), frame in hints:
            for socket in self._sockets.get((player_id, match_id, side), ()):
                try:
                    await socket.tell(frame)
                except Exception as error:
                    logger.debug("A socket closed as a frame was sent: %s", error)

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(frames.group(), channel)
                while True:
                    message = await layer.receive(channel)
                    if message["from"] == frames.PROCESS:
                        self._heard_own_probe = True
                    else:
                        await self.deliver(message["hints"])
            except Exception as error:
                logger.debug("Cannot listen to the channel layer: %s", error)
                await asyncio.sleep(SWEEP_SECONDS)

    async def _sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            sockets = [socket for group in self._sockets.values() for socket in group]
            if not sockets:
                continue
            # A list has no version to compare, so it reloads while Redis may be losing hints, and once after.
            if settings.REDIS_URL and (not self._heard_own_probe or self._missed_last_probe):
                await self.deliver([(address, frames.LIST_FRAME) for address in self._sockets if not address[1]])
            self._missed_last_probe, self._heard_own_probe = not self._heard_own_probe, False
            await frames.publish([])
            for start in range(0, len(sockets), SWEEP_BATCH):
                try:
                    await self._sweep(sockets[start : start + SWEEP_BATCH])
                except Exception as error:
                    _log_failure("Cannot sweep the sockets", error)
                await asyncio.sleep(BATCH_PAUSE_SECONDS)

    async def _note_presence_forever(self) -> None:
        while True:
            await asyncio.sleep(BATCH_PAUSE_SECONDS)
            # A closed page is noted at once, so that quick pairing stops offering its player.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._one_has_closed.wait(), PRESENCE_SECONDS - BATCH_PAUSE_SECONDS)
            self._one_has_closed.clear()
            for group in self._sockets.values():
                for socket in group:
                    # A program need not ping, so a socket that has never pinged counts as heard until it closes.
                    if not socket.has_pinged:
                        self.hear(socket)
            heard, left = self._heard, self._closed and self._closed - {address[0] for address in self._sockets}
            attending, self._heard, self._closed, self._attending = self._attending, {}, set(), set()
            try:
                if attending:
                    await database_sync_to_async(online.note, thread_sensitive=False)(attending)
                note = database_sync_to_async(presence.note_sockets, thread_sensitive=False)
                if (heard or left) and await note(heard, left):
                    frames.send([(frames.LOBBY, frames.LIST_FRAME)])
            except Exception as error:
                _log_failure("Cannot note who is present", error)

    async def _sweep(self, sockets: list[Socket]) -> None:
        valid, hints = await database_sync_to_async(_read_news, thread_sensitive=False)(sockets)
        for socket in sockets:
            if socket.login not in valid and socket.login != NO_LOGIN:
                self.remove(socket)
                await socket.close(LOGIN_ENDED)
        await self.deliver(hints)


def _log_failure(message: str, error: Exception) -> None:
    """A database that is away would fill the log, and is reported elsewhere. Anything else is a bug."""
    logger.log(
        logging.DEBUG if isinstance(error, DatabaseError | InterfaceError) else logging.ERROR, message, exc_info=error
    )


def _read_news(sockets: list[Socket]) -> tuple[set[Login], list[frames.Hint]]:
    seats = Seat.objects.filter(match__in={socket.address[1] for socket in sockets}, player__isnull=False).values_list(
        "match_id", "player_id", "side", "match__red_version", "match__blue_version", "match__details_version"
    )
    hints: list[frames.Hint] = []
    for match_id, player_id, side, red, blue, details in seats:
        address = player_id, match_id, side
        hints.append((address, {"type": "version", "version": red if side == "red" else blue}))
        hints.append((address, {"type": "aside", "aside": details}))
    return still_valid({socket.login for socket in sockets}), hints


hub = Hub()
