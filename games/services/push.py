"""Tells open sockets that something changed. A push is only a hint: sockets catch up from the database."""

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
from django.db.models import F

from accounts.models import User
from games.engine import Side
from games.models import Match

logger = logging.getLogger(__name__)

Frame = dict[str, Any]
# A frame for one player's sockets on one match, or with no match id for those on his list of matches.
Push = tuple[str, int, Frame]
Deliver = Callable[[Sequence[Push]], Awaitable[None]]

LIST_FRAME: Frame = {"type": "matches"}
PROCESS = secrets.token_hex(6)
PUBLISH_SECONDS = 2

_here: tuple[asyncio.AbstractEventLoop, Deliver] | None = None


def deliver_here(loop: asyncio.AbstractEventLoop, deliver: Deliver) -> None:
    """Called by a process that has sockets of its own."""
    global _here
    _here = loop, deliver


def group() -> str:
    """Every web process hears every push, and passes on those for its own sockets."""
    return f"pushes.{settings.SITE_KEY}"


def versions_grew(match: Match, sides: Iterable[Side], *, lists_too: bool) -> None:
    pushes = [
        (match.pk, player_id, {"type": "version", "version": match.version_of(side)})
        for side in sides
        if (player_id := match.sides[side].player_id)
    ]
    _after_commit(pushes + _to_both(match, "", LIST_FRAME) if lists_too else pushes)


def aside_changed(match: Match) -> None:
    """Counts a change that raises nobody's version, on a locked match that the caller then saves."""
    match.aside_count += 1
    _after_commit(_to_both(match, match.pk, {"type": "aside", "aside": match.aside_count}))


def opponent_changed(player: User) -> None:
    """Makes the open boards of all the player's matches look again. Each hub's next sweep tells them."""
    Match.objects.filter(seats__player=player).update(aside_count=F("aside_count") + 1)


def lists_changed(match: Match) -> None:
    _after_commit(_to_both(match, "", LIST_FRAME))


async def publish(pushes: Sequence[Push]) -> None:
    layer: Any = get_channel_layer()
    try:
        async with asyncio.timeout(PUBLISH_SECONDS):
            await layer.group_send(group(), {"type": "pushes", "from": PROCESS, "pushes": pushes})
    except Exception as error:
        # The change is committed, so it must not be answered with a failure.
        logger.debug("A push did not reach the other processes: %s", error)


def _to_both(match: Match, match_id: str, frame: Frame) -> list[Push]:
    return [(match_id, seat.player_id, frame) for seat in match.sides.values() if seat.player_id]


def _after_commit(pushes: list[Push]) -> None:
    if pushes:
        transaction.on_commit(lambda: _send(pushes), robust=True)


def _send(pushes: list[Push]) -> None:
    if _here:
        loop, deliver = _here
        # On the server's own loop: the in-memory layer and the sockets belong to it.
        Context().run(asyncio.run_coroutine_threadsafe, _deliver_and_publish(deliver, pushes), loop)
    else:
        # Waited for, because a command may end straight after.
        Context().run(asyncio.run_coroutine_threadsafe, publish(pushes), _own_loop()).result()


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """For a process with no sockets. The layer keeps a connection for each loop, so there should be just one."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop


async def _deliver_and_publish(deliver: Deliver, pushes: list[Push]) -> None:
    await deliver(pushes)
    await publish(pushes)
