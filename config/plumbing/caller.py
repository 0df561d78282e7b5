"""Posts to addresses that users gave. All calls share one thread, in which a slow one holds up no other."""

import asyncio
import atexit
import math
import re
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context

import aiohttp
from django.utils.http import parse_http_date_safe
from yarl import URL

from config.plumbing import outgoing
from config.plumbing.outgoing import MOST_AT_ONCE, Answer, Call

LONGEST_SECONDS = 15
# The word that is stored for each kind of failure. The first class that fits wins.
TROUBLES: dict[type[BaseException], str] = {
    outgoing.NotPublic: "not_public",
    TimeoutError: "timeout",
    aiohttp.ClientConnectorDNSError: "no_such_host",
    aiohttp.ClientSSLError: "tls",
    aiohttp.ClientConnectorError: "no_connection",
}


class Caller:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._sessions: dict[bool, aiohttp.ClientSession] = {}
        # Names are looked up in threads, and a few slow name servers must not take them all.
        self._loop.set_default_executor(ThreadPoolExecutor(MOST_AT_ONCE, "name lookup"))
        threading.Thread(target=self._loop.run_forever, name="calls", daemon=True).start()

    def start(self, call: Call) -> Future[Answer]:
        return Context().run(asyncio.run_coroutine_threadsafe, self._post(call), self._loop)

    def _session(self, is_named: bool) -> aiohttp.ClientSession:
        """It keeps no connection, address or cookie, so nothing of one player's call reaches another's."""
        if is_named not in self._sessions:
            sockets = None if is_named else outgoing.public_socket
            self._sessions[is_named] = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(socket_factory=sockets, limit=0, force_close=True, use_dns_cache=False),
                timeout=aiohttp.ClientTimeout(LONGEST_SECONDS),
                cookie_jar=aiohttp.DummyCookieJar(),
            )
            # aiohttp complains of a session that is still open when Python exits. This one holds no connection.
            atexit.register(self._sessions[is_named].detach)
        return self._sessions[is_named]

    async def _post(self, call: Call) -> Answer:
        try:
            url = URL(call.url, encoded=True)
            is_named = outgoing.is_named(url)
            if url.scheme != "https" and not is_named:
                raise outgoing.NotPublic
            headers = {"User-Agent": "StealTheFlag", **call.headers}
            async with self._session(is_named).post(
                url, data=call.body, headers=headers, allow_redirects=False
            ) as response:
                return Answer(response.status, retry_after=_seconds(response.headers.get("Retry-After", "")))
        except (aiohttp.ClientError, OSError, ValueError) as error:
            causes = error.__cause__, error
            fits = (word for kind, word in TROUBLES.items() if any(isinstance(cause, kind) for cause in causes))
            return Answer(trouble=next(fits, "broken"))


def _seconds(retry_after: str) -> int:
    """The header holds a number of seconds, or a date."""
    if re.fullmatch(r"[0-9]{1,8}(\.[0-9]+)?", retry_after):
        return math.ceil(float(retry_after))
    return max(math.ceil((parse_http_date_safe(retry_after) or 0) - time.time()), 0)
