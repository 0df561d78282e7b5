"""A player's time zone."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

from accounts.models import User


@cache
def time_zones() -> tuple[str, ...]:
    return ("UTC", *sorted(zone for zone in available_timezones() if "/" in zone))


def set_time_zone(*, user: User, time_zone: str) -> None:
    user.time_zone = time_zone
    user.save(update_fields=["time_zone"])


def adopt_detected_zone(*, user: User, time_zone: str) -> None:
    """Stores the browser's time zone only if the player has none, so that it never overwrites a choice."""
    if not user.time_zone and time_zone in time_zones():
        set_time_zone(user=user, time_zone=time_zone)


def zone_of_reader(request: HttpRequest) -> ZoneInfo:
    """The account's time zone, or else the device's, which `site/forms.js` puts into a cookie."""
    names = (getattr(getattr(request, "user", None), "time_zone", ""), request.COOKIES.get("zone"))
    return ZoneInfo(next((name for name in names if name and name in time_zones()), "UTC"))
