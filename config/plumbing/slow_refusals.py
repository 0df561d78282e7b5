"""Holds back each 429 for a second. A refusal costs work too, and a client in a loop would ask again at once."""

import asyncio
from typing import Any

PAUSE_SECONDS = 1


def with_slow_refusals(application: Any) -> Any:
    async def serve(scope: Any, receive: Any, send: Any) -> None:
        held: list[Any] = []

        async def send_or_hold(message: Any) -> None:
            if held or message.get("status") == 429:
                held.append(message)
            else:
                await send(message)

        # Django has given back its thread and its database connection before the pause begins.
        await application(scope, receive, send_or_hold)
        if held:
            await asyncio.sleep(PAUSE_SECONDS)
        for message in held:
            await send(message)

    return serve
