"""Tells open sockets that something has changed. A frame is only a hint: sockets catch up from the database."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextvars import Context
from functools import cache
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from games.engine import SIDES, Side
from games.models import Match, Seat
from games.models.terms import FROM_THE_LOBBY

logger = logging.getLogger(__name__)

Frame = dict[str, Any]
# Which sockets a frame is for: a player's id, and then a match's id and his side in it, or nothing for his list.
Address = tuple[int, str, str]
Hint = tuple[Address, Frame]
Deliver = Callable[[Sequence[Hint]], Awaitable[None]]

LIST_FRAME: Frame = {"type": "matches"}
# Every socket of the lobby has this address, whoever holds it.
LOBBY: Address = (0, "", "")
PROCESS = secrets.token_hex(6)
PUBLISH_SECONDS = 2


def versions_grew(match: Match, sides: Iterable[Side]) -> None:
    _after_commit(
        (_board_of(seat), {"type": "version", "version": match.version_of(seat.colour)})
        for seat in _people(match, sides)
    )


def details_changed(match: Match) -> None:
    _after_commit((_board_of(seat), {"type": "aside", "aside": match.details_version}) for seat in _people(match))


def own_side_changed(seat: Seat) -> None:
    """Something that only this side knows. No count may grow for it, so only a socket with `?after=` hears of it."""
    _after_commit([(_board_of(seat), {"type": "own"}), ((seat.player_id or 0, "", ""), LIST_FRAME)])


def opponent_came_or_went(seat: Seat, *, is_here: bool) -> None:
    _after_commit([(_board_of(seat), {"type": "here", "here": is_here})])


def lists_changed(match: Match) -> None:
    _after_commit(((seat.player_id or 0, "", ""), LIST_FRAME) for seat in _people(match))


def turn_began(match: Match) -> None:
    """A match's first turn adds it to the lists. A later one only changes its row, which its own board shows anyway."""
    frame = {**LIST_FRAME, "cause": "turn", "match": match.pk} if match.turn > 1 else LIST_FRAME
    _after_commit(((seat.player_id or 0, "", ""), frame) for seat in _people(match))


def notices_changed(*player_ids: int) -> None:
    _after_commit(((player_id, "", ""), {**LIST_FRAME, "cause": "notices"}) for player_id in player_ids)


def notices_read(player_id: int) -> None:
    _after_commit([((player_id, "", ""), {**LIST_FRAME, "cause": "read"})])


def lobby_changed(match: Match) -> None:
    """A challenge was made, accepted or closed."""
    if match.origin in FROM_THE_LOBBY:
        _after_commit([(LOBBY, LIST_FRAME)])


def tournament_changed(tournament_id: str) -> None:
    _after_commit([(onlookers_of(tournament_id), LIST_FRAME)])


def onlookers_of(tournament_id: str) -> Address:
    return 0, "", tournament_id


def _people(match: Match, sides: Iterable[Side] = SIDES) -> list[Seat]:
    return [match.sides[side] for side in sides if match.sides[side].player_id]


def _board_of(seat: Seat) -> Address:
    return seat.player_id or 0, seat.match_id, seat.side


class Courier:
    """Carries hints to this process's sockets, and on to the other processes. It works on the server's own loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop, deliver: Deliver) -> None:
        self.loop, self.deliver = loop, deliver
        self._unpublished: list[Hint] = []
        self._is_publishing = False

    async def carry(self, hints: list[Hint]) -> None:
        await self.deliver(hints)
        # Hints that come while Redis is being written to go together in the next message.
        self._unpublished += hints
        if not self._is_publishing:
            self._is_publishing = True
            try:
                while batch := self._unpublished:
                    self._unpublished = []
                    await publish(batch)
            finally:
                self._is_publishing = False


_courier: Courier | None = None


def deliver_here(loop: asyncio.AbstractEventLoop, deliver: Deliver) -> None:
    """Called by a process that has sockets of its own."""
    global _courier
    _courier = Courier(loop, deliver)


def group() -> str:
    """Every web process hears every hint, and passes on those for its own sockets."""
    return f"hints.{settings.SITE_KEY}"


async def publish(hints: Sequence[Hint]) -> None:
    layer: Any = get_channel_layer()
    try:
        async with asyncio.timeout(PUBLISH_SECONDS):
            await layer.group_send(group(), {"type": "hints", "from": PROCESS, "hints": hints})
    except Exception as error:
        # The change is committed, so it must not be answered with a failure.
        logger.debug("A hint did not reach the other processes: %s", error)


def _after_commit(hints: Iterable[Hint]) -> None:
    if listed := list(hints):
        transaction.on_commit(lambda: send(listed), robust=True)


def send(hints: list[Hint]) -> None:
    if _courier:
        Context().run(asyncio.run_coroutine_threadsafe, _courier.carry(hints), _courier.loop)
    else:
        # Waited for, because a command may end straight after.
        Context().run(asyncio.run_coroutine_threadsafe, publish(hints), _own_loop()).result()


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """For a process with no sockets. The layer keeps a connection for each loop, so there should be just one."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="hints", daemon=True).start()
    return loop
