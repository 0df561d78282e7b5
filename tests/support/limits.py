import redis
from django.conf import settings
from django.core.cache import cache

from config.plumbing.cache import limiter


def forget_rate_limits():
    """Both allauth's counts and the site's. Other runs may share the Redis, so only this run's keys go."""
    cache.stores.own.clear()
    limiter(settings.REDIS_URL, settings.REDIS_PREFIX).own.storage.reset()
    if settings.REDIS_URL:
        with redis.Redis.from_url(settings.REDIS_URL) as client:
            for key in client.scan_iter(f"{settings.REDIS_PREFIX}:*", count=1000):
                client.delete(key)
