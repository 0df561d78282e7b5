"""Scripted players that behave as the board does, only worse: they send actions twice, and race themselves.

A player learns of the opponent's moves through his socket alone, and keeps a diary of all that he sent and was told.
"""

import asyncio
import itertools
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.hosting.playing import choose_action, runner_of

PING_SECONDS = 2
ANSWER_SECONDS = 60
RETRY_SECONDS = 0.2
# What an action meets when its twin, or its own unanswered first try, got there before it.
BEATEN = ("stale", "match_over")


@dataclass
class Diary:
    match_id: str
    name: str
    side: str = ""
    # Each is (version, action).
    sent: list = field(default_factory=list)
    answered: list = field(default_factory=list)
    events: list = field(default_factory=list)
    # Each is (turn, first die, second die).
    throws: set = field(default_factory=set)
    walked_away_in_turn: int | None = None


class Client:
    """One player's way to the site: whichever web process answers."""

    def __init__(self, name, token, webs, chance, tally: Counter):
        self.name, self.webs, self.chance, self.tally = name, webs, chance, tally
        self.headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.AsyncClient(headers=self.headers, timeout=ANSWER_SECONDS, verify=False)

    async def attempt(self, path, body=None, web=None):
        """Returns (status, body), or None if the site was down."""
        url = f"{(web or self.chance.choice(self.webs)).url}/api/v1{path}"
        try:
            response = await self.http.request("GET" if body is None else "POST", url, json=body)
        except httpx.TransportError:
            self.tally["unanswered"] += 1
            return None
        assert response.status_code < 500 or response.status_code == 503, f"{url}: {response.status_code}"
        return self.unless_unavailable(response.status_code, response.json())

    def unless_unavailable(self, status, body):
        if status == 503:
            assert body["code"] == "unavailable"
            self.tally["unavailable"] += 1
            return None
        return status, body

    async def insist(self, path, body=None, allowed=()):
        while not (answer := await self.attempt(path, body)):
            await asyncio.sleep(RETRY_SECONDS)
        assert answer[0] < 300 or answer[1]["code"] in allowed, f"{path}: {answer}"
        return answer[1]


class Board:
    """One player at one match."""

    def __init__(self, client, match_id, last_turn, give_up):
        """From `last_turn` on, the player awaits `give_up(board)` instead of moving."""
        self.client, self.last_turn, self.give_up = client, last_turn, give_up
        self.path, self.diary = f"/matches/{match_id}", Diary(match_id, client.name)
        self.view, self.socket = None, None
        self.announced, self.news = 0, asyncio.Event()
        self.numbers, self.awaited = itertools.count(), {}

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            listener = tasks.create_task(self._listen())
            await self._wait_for_news()
            while not self.view["result"]:
                if self.view["to_move"] != self.view["you"]:
                    await self._wait_for_news()
                elif self.view["turn"] < self.last_turn:
                    await self._move()
                else:
                    await self.give_up(self)
                    if not self.view["result"]:
                        await self._wait_for_news()
            await self._fetch_events()
            listener.cancel()
        return self.diary

    async def send(self, action):
        """Until the site has taken it, or something in its place."""
        chance, version = self.client.chance, self.view["version"]
        actions = [action]
        if chance.random() < 0.3:
            rival = action["type"] == "move" and chance.random() < 0.3
            actions.append({"type": "end_turn"} if rival else action)
            self.client.tally["raced"] += 1
        webs = chance.sample(self.client.webs, len(actions))
        answers = []
        while not any(answers):
            await asyncio.sleep(RETRY_SECONDS if answers else 0)
            answers = await asyncio.gather(*map(self._send_once, [version] * len(actions), actions, webs))
            webs.reverse()
            webs[0] = chance.choice(self.client.webs)
        views = [body for status, body in filter(None, answers) if status == 200]
        self._take(views[0] if views else await self.client.insist(self.path))

    async def _send_once(self, version, action, web):
        self.diary.sent.append((version, action))
        body = {"version": version, "action": action}
        if self.socket and self.client.chance.random() < 0.4:
            answer = await self._over_socket(body)
        else:
            answer = await self.client.attempt(f"{self.path}/actions", body, web)
        if answer and answer[0] == 200:
            self.diary.answered.append((version, action))
            self.client.tally["actions"] += 1
        elif answer:
            assert answer[1]["code"] in BEATEN, f"{action} at version {version} of {self.path}: {answer}"
        return answer

    async def _over_socket(self, body):
        number = next(self.numbers)
        self.awaited[number] = answer = asyncio.get_running_loop().create_future()
        try:
            await self.socket.send(json.dumps({"type": "action", "id": number, **body}))
            frame = await answer
        except WebSocketException:
            frame = None
        if frame is None:
            self.client.tally["unanswered"] += 1
            return None
        return (
            (200, frame["view"]) if frame["type"] == "done" else self.client.unless_unavailable(frame["status"], frame)
        )

    async def _move(self):
        runner = runner_of(self.view)
        plan = runner and await self.client.insist(f"{self.path}/plan", {"child": runner["id"]}, allowed=BEATEN)
        if plan and plan.get("version") != self.view["version"]:
            self._take(await self.client.insist(self.path))
        else:
            await self.send(choose_action(self.view, plan, self.client.chance))

    async def _wait_for_news(self):
        while self.announced <= (self.view["version"] if self.view else 0):
            self.news.clear()
            await self.news.wait()
        self._take(await self.client.insist(self.path))
        assert self.view["version"] > 0
        if self.view["to_move"] == self.view["you"]:
            await self._fetch_events()

    async def _fetch_events(self):
        events = self.diary.events
        while len(events) < self.view["version"]:
            items = (await self.client.insist(f"{self.path}/events?after={len(events)}"))["items"]
            assert items, f"{self.path} has lost the events after {len(events)}."
            events += items

    def _take(self, view):
        assert not self.view or view["version"] >= self.view["version"], f"{self.path} went back in time."
        self.view, self.diary.side = view, view["you"]
        if view["dice"]:
            self.diary.throws.add((view["turn"], *view["dice"]))

    async def _listen(self):
        while True:
            url = f"ws://127.0.0.1:{self.client.chance.choice(self.client.webs).port}/ws{self.path}/"
            with suppress(OSError, WebSocketException):
                async with connect(url, additional_headers=self.client.headers, proxy=None) as self.socket:
                    await self._read_frames()
            self.socket = None
            while self.awaited:
                self.awaited.popitem()[1].set_result(None)
            self.client.tally["reconnections"] += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def _read_frames(self):
        while True:
            try:
                async with asyncio.timeout(PING_SECONDS):
                    frame = json.loads(await self.socket.recv())
            except TimeoutError:
                await self.socket.send('{"type": "ping"}')
                continue
            if frame.get("id") in self.awaited:
                self.awaited.pop(frame["id"]).set_result(frame)
            elif frame.get("version", 0) > self.announced:
                self.announced = frame["version"]
                self.news.set()
