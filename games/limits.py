"""Rate limits. `settings.RATE_LIMITS` names each one."""

import math
import time
from collections.abc import Callable, Sequence

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.strategies import RateLimiter

from config.plumbing.cache import limiter
from games.errors import Refusal

# Translators: "s" stands for seconds.
TOO_FAST = _("That was too many requests in a short time. Try again in %(wait)s s.")
MESSAGES = {
    "API calls": _("Too many API calls: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "failed API logins": _(
        "Too many failed API logins: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."
    ),
    "new guests": _("Too many guests have come from your network. Sign up, or try again in %(wait)s s."),
    "lobby sockets": _("Too many connections: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "challenges": _("Too many challenges: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "copied actions that stay": _(
        "You have started a great many practice matches today. Play one of those, or try again tomorrow."
    ),
    "new bots": _("Too many new accounts: the limit is %(most)s in a day."),
    "accounts made by a club": _("Too many new accounts: the limit is %(most)s in a day."),
    "wrong card codes of a browser": _("Too many wrong codes. Scan the card’s QR code, or try again in %(wait)s s."),
    "wrong card codes of a network": _("Too many wrong codes. Scan the card’s QR code, or try again in %(wait)s s."),
    "tries of a parent's PIN": _("The PIN has been tried too often. Try again in three hours."),
    "reviews": _("Too many new reviews: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "hints": _("Too many hints: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "chat lines": _("Too many chat lines: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "new addresses": _("Too many new addresses: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "test notices": _("Too many tests: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "reports": _("Too many reports: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."),
    "downloads of your data": _(
        "Too many downloads of your data: the limit is %(most)s in %(seconds)s s. Try again in %(wait)s s."
    ),
}


class RateLimited(Refusal):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__("rate_limited", message)
        self.retry_after = retry_after


def spend(what: str, who: int | str, amount: int = 1) -> None:
    """Counts against a player's id or a client's address, and refuses when there have been too many."""
    _check(what, who, lambda counts, limit, key: counts.hit(limit, *key, cost=amount))


def require_room(what: str, who: int | str) -> None:
    """Refuses as `spend` would, and counts nothing."""
    _check(what, who, lambda counts, limit, key: counts.test(limit, *key))


def _check(what: str, who: int | str, is_allowed: Callable[[RateLimiter, RateLimitItem, Sequence[str]], bool]) -> None:
    if not settings.RATE_LIMITS:
        return
    most, seconds = settings.RATE_LIMITS[what]
    # Windows follow the clock, so the wait is known without a second trip to Redis.
    window, elapsed = divmod(time.time(), seconds)
    limit, key = RateLimitItemPerSecond(most, seconds), (what, str(who), f"{window:.0f}")
    if not limiter(settings.REDIS_URL, settings.REDIS_PREFIX).use(lambda counts: is_allowed(counts, limit, key)):
        wait = math.ceil(seconds - elapsed)
        figures = {"most": number_format(most, force_grouping=True), "seconds": seconds, "wait": wait}
        raise RateLimited(MESSAGES.get(what, TOO_FAST) % figures, wait)
