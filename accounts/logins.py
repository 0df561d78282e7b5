from django.contrib.auth import get_user
from django.http import HttpRequest

from accounts.models import User
from accounts.sessions import SessionStore


def session_of(session_key: str) -> SessionStore:
    return SessionStore(session_key)


def logged_in(session_key: str) -> User | None:
    """The player whom a request with this cookie would be from."""
    if not session_key.isalnum():
        return None
    request = HttpRequest()
    request.session = session_of(session_key)
    player = get_user(request)
    return player if isinstance(player, User) else None
