"""Two simulated players at one match, light enough that the server is what gets measured."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass

from websockets.asyncio.client import connect


@dataclass
class Chair:
    """Where one side connects, and the two hexes between which its child paces in the other's sight."""

    port: int
    socket_path: str
    action_path: str
    token: str
    child: str
    hexes: tuple


class Player:
    def __init__(self, chair):
        self.chair, self.version = chair, 0
        self.steps = itertools.cycle(reversed(chair.hexes))
        self.answers, self.pushed = asyncio.Queue(), asyncio.Event()

    async def sit(self):
        self.socket = await open_socket(self.chair)
        self.version = json.loads(await self.socket.recv())["version"]
        self.listener = asyncio.create_task(self._listen())
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.chair.port)

    async def leave(self):
        self.listener.cancel()
        self.writer.close()
        await self.socket.close()

    async def _listen(self):
        async for text in self.socket:
            frame = json.loads(text)
            if frame["type"] == "version":
                self.version, self.pushed_at = max(self.version, frame["version"]), time.perf_counter()
                self.pushed.set()
            elif frame["type"] != "aside":
                self.answers.put_nowait(frame)

    async def send(self, action, transport):
        body = json.dumps({"type": "action", "version": self.version, "action": action})
        if transport == "socket":
            await self.socket.send(body)
            answer = await self.answers.get()
            view = answer.get("view")
        else:
            head = f"Host: 127.0.0.1\r\nAuthorization: Bearer {self.chair.token}\r\nContent-Type: application/json"
            request = f"POST {self.chair.action_path} HTTP/1.1\r\n{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
            self.writer.write(request.encode())
            headers = (await self.reader.readuntil(b"\r\n\r\n")).lower()
            length = int(headers.partition(b"content-length:")[2].split()[0])
            view = answer = json.loads(await self.reader.readexactly(length))
        assert view and "version" in view, answer
        self.version = max(self.version, view["version"])


def open_socket(chair):
    return connect(
        f"ws://127.0.0.1:{chair.port}{chair.socket_path}",
        additional_headers={"Authorization": f"Bearer {chair.token}"},
        compression=None,
        ping_interval=None,
        open_timeout=60,
        proxy=None,
    )


class Table:
    """Each turn is two moves and its end, about what the sample records average."""

    def __init__(self, red, blue):
        self.mover, self.watcher = Player(red), Player(blue)

    async def __aenter__(self):
        await self.mover.sit()
        await self.watcher.sit()
        return self

    async def __aexit__(self, *error):
        await self.mover.leave()
        await self.watcher.leave()

    async def play(self, turns, transport):
        """The seconds from sending each action until the opponent had its frame."""
        delays = []
        for _ in range(turns):
            mover, watcher = self.mover, self.watcher
            moves = [{"type": "move", "child": mover.chair.child, "path": [next(mover.steps)]} for _ in range(2)]
            for action in (*moves, {"type": "end_turn"}):
                watcher.pushed.clear()
                sent_at = time.perf_counter()
                async with asyncio.timeout(30):
                    await mover.send(action, transport)
                    await watcher.pushed.wait()
                delays.append(watcher.pushed_at - sent_at)
            self.mover, self.watcher = watcher, mover
        return delays
