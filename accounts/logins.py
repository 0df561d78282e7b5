from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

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


def is_login_of(session: Session | None, player: User) -> bool:
    """Whether `logged_in` would give this player, for a session that has been read already."""
    data = session.get_decoded() if session and session.expire_date > timezone.now() else {}
    has_his_password = constant_time_compare(data.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
    return has_his_password and data.get(SESSION_KEY) == str(player.pk)
