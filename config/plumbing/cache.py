"""The cache that holds rate limits: shared through Redis, and each process's own while Redis is down or not set."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import redis
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisSerializer
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
T = TypeVar("T")

# After a failure Redis is left alone this long, so that requests do not each wait for it.
REST_SECONDS = 3
COUNT_SCRIPT = (
    "local n = redis.call('incrby', KEYS[1], ARGV[2]); "
    "if n == tonumber(ARGV[2]) then redis.call('expire', KEYS[1], ARGV[1]) end; return n"
)


class _Link:
    def __init__(self, url: str) -> None:
        self.client = redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1))
        self.failed_at: float | None = None


@cache
def _link_to(url: str) -> _Link:
    """One for the process. Django makes a cache object for every request, and each would open its own connection."""
    return _Link(url)


class SharedCache(BaseCache):
    serializer = RedisSerializer()

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._link = _link_to(location) if location else None
        self._own = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    def count(self, key: str, seconds: int, amount: int = 1) -> int:
        """Adds to a counter that is forgotten after `seconds`, in one round trip."""

        def count_here() -> int:
            self._own.add(key, 0, seconds)
            try:
                return self._own.incr(key, amount)
            except ValueError:
                return amount

        return self._either(
            lambda client: client.eval(COUNT_SCRIPT, 1, self.make_key(key), str(seconds), str(amount)), count_here
        )

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        def read(client: redis.Redis) -> Any:
            stored: Any = client.get(self.make_key(key, version))
            return default if stored is None else self.serializer.loads(stored)

        return self._either(read, lambda: self._own.get(key, default, version))

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        self._either(self._writer(key, value, timeout, version), lambda: self._own.set(key, value, timeout, version))

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        write = self._writer(key, value, timeout, version, only_if_new=True)
        return bool(self._either(write, lambda: self._own.add(key, value, timeout, version)))

    def delete(self, key: str, version: int | None = None) -> bool:
        full_key = self.make_key(key, version)
        return bool(self._either(lambda client: client.delete(full_key), lambda: self._own.delete(key, version)))

    def clear(self) -> None:
        self._own.clear()
        self._either(lambda client: [client.delete(key) for key in client.scan_iter(f"{self.key_prefix}:*")], list)

    def _writer(
        self, key: str, value: Any, timeout: Any, version: int | None, only_if_new: bool = False
    ) -> Callable[[redis.Redis], Any]:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        lifetime = None if seconds is None else max(int(seconds * 1000), 1)
        stored = self.serializer.dumps(value)
        return lambda client: client.set(self.make_key(key, version), stored, px=lifetime, nx=only_if_new)

    def _either(self, shared: Callable[[redis.Redis], Any], own: Callable[[], T]) -> T:
        link = self._link
        if link and (link.failed_at is None or time.monotonic() - link.failed_at > REST_SECONDS):
            try:
                result: T = shared(link.client)
            except redis.RedisError as error:
                if link.failed_at is None:
                    logger.warning("Redis is unavailable, so each process counts its own rate limits: %s", error)
                link.failed_at = time.monotonic()
            else:
                link.failed_at = None
                return result
        return own()
