"""Django's database sessions, which last for as long as a player keeps coming, and only a day for a visitor."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

DAY = 24 * 60 * 60
CLEARED_AT_ONCE = 200


# Django signs stored sessions with this class's name, so the name must stay.
class SessionStore(db.SessionStore):
    def get_session_cookie_age(self) -> int:
        return settings.SESSION_COOKIE_AGE if SESSION_KEY in self else DAY

    def load(self) -> Any:
        """A login that was last saved over a day ago is saved again, which renews both its row and its cookie."""
        # Every request reads this row, and the ORM would take three times as long over it.
        found = Session.objects.raw("SELECT * FROM django_session WHERE session_key = %s", [self.session_key])
        if (row := next((one for one in found if one.expire_date > timezone.now()), None)) is None:
            self._session_key = None
            return {}
        data = self.decode(row.session_data)
        saved_at = row.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)
        if SESSION_KEY in data and timezone.now() - saved_at > timedelta(seconds=DAY):
            self.modified = True
        return data


def clear_expired() -> int:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    return expired.filter(pk__in=list(expired.values_list("pk", flat=True)[:CLEARED_AT_ONCE])).delete()[0]
