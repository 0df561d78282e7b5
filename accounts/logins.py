from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest

from accounts.models import User


def logged_in(session_key: str) -> User | None:
    """The player whom a request with this cookie would be from."""
    if not session_key.isalnum():
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    player = get_user(request)
    return player if isinstance(player, User) else None
