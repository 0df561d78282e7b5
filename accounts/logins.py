from importlib import import_module
from typing import cast

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from accounts.models import User


def session_of(session_key: str) -> SessionBase:
    return cast(SessionBase, import_module(settings.SESSION_ENGINE).SessionStore(session_key))


def logged_in(session_key: str) -> User | None:
    """The player whom a request with this cookie would be from."""
    if not session_key.isalnum():
        return None
    request = HttpRequest()
    request.session = session_of(session_key)
    player = get_user(request)
    return player if isinstance(player, User) else None
