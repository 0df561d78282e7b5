"""The site's pages without a browser: each sends what the real one sends, and when.

Intervals are read from the real scripts, and tests/browser/test_traffic.py compares the rest with Chromium.
"""

import asyncio
import itertools
import random
import re
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

import aiohttp
import orjson

SCRIPTS = Path(__file__).parents[2] / "static/js"
FILES = re.compile(r'<(?:script|img|use|link rel="stylesheet")[^>]* (?:src|href)="(/static/[^"#]+)')
UNHURRIED = {"headers": {"X-Refresh": "1"}}
IMPORTS = re.compile(r'^(?:import|}) [^"\n]*"(\.[^"]+\.js)";', re.MULTILINE)


@cache
def seconds(script, name):
    """The value of a constant in milliseconds."""
    return int(re.search(rf"\b{name}(?: =|:) ([\d_]+)", (SCRIPTS / script).read_text())[1]) / 1000


def playback_seconds(events):
    return sum(_durations().get(event["type"], 0) for event in events)


@cache
def _durations():
    table = re.search(r"DURATIONS = \{(.*?)\}", (SCRIPTS / "field/playback.js").read_text(), re.DOTALL)[1]
    return {kind: int(ms) / 1000 for kind, ms in re.findall(r"(\w+): (\d+)", table)}


class Browser:
    """One device, with its cookies and its cache. `sent` lists what it has sent, and `faults` what was refused."""

    def __init__(self, url):
        self.url, self.cached, self.sent, self.faults = url, set(), [], []
        connector = aiohttp.TCPConnector(limit=0)
        self.session = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True))
        self._six_at_once = asyncio.Semaphore(6)

    @property
    def csrf_token(self):
        return next(cookie.value for cookie in self.session.cookie_jar if cookie.key == "csrftoken")

    async def request(self, method, path, **options):
        self.sent.append((method + " unhurried" * ("X-Refresh" in options.get("headers", ())), path))
        async with self._six_at_once, self.session.request(method, self.url + path, **options) as response:
            text = await response.text(errors="replace")
        if response.status >= 400:
            self.faults.append(f"{response.status} for {method} {path}")
        return response.status, text

    async def api(self, route, body=None, **options):
        options = {"json": body, "headers": {"X-CSRFToken": self.csrf_token}} if body else options
        status, text = await self.request("POST" if body else "GET", f"/api/v1{route}", **options)
        return orjson.loads(text) if status == 200 else {"items": []}

    async def fetch_files(self, paths):
        fresh = set(paths) - self.cached
        self.cached |= fresh
        await asyncio.gather(*map(self._fetch_file, fresh))

    async def _fetch_file(self, path):
        _, text = await self.request("GET", path)
        await self.fetch_files(urljoin(path, name) for name in IMPORTS.findall(text) if path.endswith(".js"))

    async def log_in_by_card(self, code):
        await self.fetch_files(FILES.findall((await self.request("GET", "/card/"))[1]))
        _, html = await self.request("POST", "/card/", data={"code": code, "csrfmiddlewaretoken": self.csrf_token})
        await self.fetch_files(FILES.findall(html))


class Page:
    """Any page of a player: its files, its socket, the bell, and the banner of live matches."""

    here, has_unread = None, False

    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        self.tasks, self.watchers, self.live, self.has_live_match = set(), [], [], asyncio.Event()

    async def __aenter__(self):
        _, self.html = await self.browser.request("GET", self.path)
        await self.browser.fetch_files(FILES.findall(self.html))
        await self.begin()
        return self

    async def __aexit__(self, *error):
        for task in (tasks := list(self.tasks)):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def begin(self):
        self.watch_news()

    def spawn(self, work):
        def ended(task):
            self.tasks.discard(task)
            if not task.cancelled() and task.exception():
                self.browser.faults.append(repr(task.exception()))

        self.tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(ended)

    async def keep_socket(self, path, on_frame, on_open=lambda socket: None):
        self.browser.sent.append(("SOCKET", path))
        async with self.browser.session.ws_connect(self.browser.url + path) as socket:
            on_open(socket)
            self.spawn(
                self.every(seconds("shared/socket.js", "PING_MS"), lambda: socket.send_json({"type": "ping"}), 0)
            )
            async for message in socket:
                on_frame(orjson.loads(message.data))
        raise ConnectionError(f"The socket {path} was closed.")

    async def every(self, interval, call, first=None):
        for wait in itertools.chain([interval if first is None else first], itertools.repeat(interval)):
            await asyncio.sleep(wait)
            await call()

    def watch(self, look, interval, matters, wait=None):
        """As `watchChanges` does. Returns what makes it look soon."""
        wanted, wait = asyncio.Event(), wait or seconds("shared/changes.js", "GATHERING_MS")

        async def look_when_wanted():
            while await wanted.wait():
                await asyncio.sleep(wait * (1 + random.random()))
                wanted.clear()
                await look()

        self.spawn(look_when_wanted())
        self.spawn(self.every(interval, look))
        self.watchers.append(lambda frame: matters(frame.get("cause"), frame.get("match")) and wanted.set())
        return wanted.set

    def watch_news(self):
        self.watch(
            self.look_at_live,
            seconds("shared/live-matches.js", "EVERY_MS"),
            lambda cause, match: not cause or (cause == "turn" and match in self.live),
        )
        self.watch(
            self.look_at_notices,
            seconds("shared/notices.js", "EVERY_MS"),
            lambda cause, match: self.has_unread if cause == "read" else not self.here or match != self.here,
            seconds("shared/notices.js", "WAIT_MS"),
        )
        self.spawn(self.keep_socket("/ws/me/?causes=true", self._tell_watchers))

    def _tell_watchers(self, frame):
        for watcher in self.watchers if frame["type"] == "matches" else ():
            watcher(frame)

    async def look_at_live(self):
        items = (await self.browser.api("/live", **(UNHURRIED if self.here else {})))["items"]
        self.live = [match["id"] for match in items if match["id"] != self.here]
        if self.live:
            self.has_live_match.set()

    async def look_at_notices(self):
        items = (await self.browser.api("/notices", **UNHURRIED))["items"]
        if ids := [one["id"] for one in items if not one["read"] and one["match"] and one["path"] == self.path]:
            items = (await self.browser.api("/notices/read", {"ids": ids}))["items"]
        self.has_unread = not all(one["read"] for one in items)


class TournamentPage(Page):
    """The tournament's own page, or the room's screen, which also plays the highlights of finished matches."""

    async def begin(self):
        self.watch_news()
        data = dict(re.findall(r'data-([\w-]+)="([^"]*)"', re.search(r'id="live-list"[^>]*', self.html)[0]))
        wait = int(data.get("viewers", 0)) * seconds("site/live-list.js", "WAIT_MS_A_VIEWER")
        wait = max(wait, seconds("site/live-list.js", "LEAST_WAIT_MS"))
        look_soon = self.watch(self.refresh, int(data["every-seconds"]), lambda cause, match: not cause, wait)
        self.spawn(self.keep_socket(data["socket"], lambda frame: frame["type"] == "matches" and look_soon()))
        if "data-highlights" in self.html:
            self.spawn(self.every(4 * seconds("learn/highlights.js", "READING_MS"), self.fetch_a_highlight, 0))

    async def refresh(self):
        status, html = await self.browser.request("GET", self.path, **UNHURRIED)
        self.html = html if status == 200 else self.html

    async def fetch_a_highlight(self):
        paths = [f"/matches/{one}/replay.json" for one in re.search(r'data-highlights="(.*?)"', self.html)[1].split()]
        await self.browser.fetch_files([path for path in paths if path not in self.browser.cached][:1])


class ReviewPage(Page):
    async def wait_until_made(self):
        wait = seconds("learn/review-waiting.js", "FIRST_WAIT_MS")
        while (await self.browser.request("GET", self.path.rstrip("/") + ".json"))[0] == 202:
            await asyncio.sleep(wait)
            wait = min(1.2 * wait, seconds("learn/review-waiting.js", "LONGEST_WAIT_MS"))
        await self.browser.fetch_files(FILES.findall((await self.browser.request("GET", self.path))[1]))


class BoardPage(Page):
    """`view` is the newest, and `got_turn_at` has the time at which the page learnt of each turn."""

    def __init__(self, browser, match_id):
        super().__init__(browser, f"/matches/{match_id}/")
        self.here, self.got_turn_at, self.changed = match_id, {}, asyncio.Event()
        self._ids, self._unanswered, self._playback_ends_at = itertools.count(1), {}, 0

    async def begin(self):
        self.view = orjson.loads(re.search(r'id="match-view"[^>]*>(.*?)</script>', self.html)[1])
        self.got_turn_at[self.view["turn"]], self._socket = time.time(), asyncio.Future()
        address = f"/ws/matches/{self.here}/?after={self.view['version']}"
        self.spawn(self.keep_socket(address, self._receive, self._socket.set_result))
        self.spawn(self.every(seconds("match/progress.js", "PRESENT_EVERY_MS"), self._report_progress))
        self.spawn(self._watch_news_later())

    async def _watch_news_later(self):
        await asyncio.sleep(seconds("match/match.js", "NEWS_DELAY_MS"))
        self.watch_news()

    async def ask(self, kind, **body):
        self.browser.sent.append(("FRAME", kind))
        answer = self._unanswered[number := next(self._ids)] = asyncio.Future()
        await (await asyncio.shield(self._socket)).send_json({"type": kind, "id": number, **body})
        return await answer

    def _receive(self, frame):
        if "view" in frame:
            self.view, is_opening = frame["view"], not self._playback_ends_at
            self.got_turn_at.setdefault(self.view["turn"], time.time())
            self._playback_ends_at = max(self._playback_ends_at, time.time()) + playback_seconds(frame["events"])
            self.changed.set()
            is_his_own = frame["type"] == "done" and self.view["to_move"] == self.view["you"]
            if (frame["events"] and not is_his_own) or is_opening:
                self.spawn(self._report_once_watched(self._playback_ends_at))
        if answer := self._unanswered.pop(frame.get("id"), None):
            with suppress(asyncio.InvalidStateError):
                answer.set_result(frame)

    async def watch_playback(self):
        await asyncio.sleep(self._playback_ends_at - time.time())

    async def _report_once_watched(self, ends_at):
        await asyncio.sleep(ends_at - time.time() + seconds("match/progress.js", "GATHERING_MS"))
        if ends_at == self._playback_ends_at:
            await self._report_progress()

    async def _report_progress(self):
        await self.ask("seen", events=self.view["version"], chat=0, present=True)

    async def tap(self, child, at):
        return await self.ask("plan", child=child, via=[at])

    async def act(self, action):
        return await self.ask("action", version=self.view["version"], action=action, end_if_idle=True)
