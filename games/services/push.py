"""Tells open sockets that something changed. A push is only a hint: clients catch up from the database."""

import asyncio
import logging
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.models import Match, Seat

logger = logging.getLogger(__name__)
_server_loop: asyncio.AbstractEventLoop | None = None


def use_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Pushes from other threads are handed to this loop; on a loop of their own they would wake no socket."""
    global _server_loop
    _server_loop = loop


def match_group(match_id: str, player_id: int) -> str:
    return f"match.{match_id}.{player_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def version_grew(seat: Seat) -> None:
    if seat.player_id:
        frame = {"type": "version", "version": seat.match.version_of(seat.colour)}
        _after_commit(match_group(seat.match_id, seat.player_id), frame)


def aside_changed(match: Match) -> None:
    """Counts a change that raises nobody's version, on a locked match that the caller then saves."""
    match.aside_count += 1
    for seat in match.sides.values():
        if seat.player_id:
            _after_commit(match_group(match.pk, seat.player_id), {"type": "aside"})


def lists_changed(match: Match) -> None:
    for seat in match.sides.values():
        if seat.player_id:
            _after_commit(player_group(seat.player_id), {"type": "matches"})


def _after_commit(group: str, frame: dict[str, Any]) -> None:
    transaction.on_commit(partial(_send, group, frame))


def _send(group: str, frame: dict[str, Any]) -> None:
    if _server_loop and _server_loop.is_running():
        asyncio.run_coroutine_threadsafe(_publish(group, frame), _server_loop)
    else:
        async_to_sync(_publish)(group, frame)


async def _publish(group: str, frame: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group, {"type": "push", "frame": frame})
    except Exception as error:
        # The change is committed, so it must not be answered with a failure.
        logger.warning("A push was lost: %s", error)
