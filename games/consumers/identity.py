"""Who holds a socket, and whether they still may."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.utils import timezone

from accounts.models import ApiToken, User
from accounts.tokens import digest_of, user_for_token
from games.engine import Refusal
from games.matches import sql
from games.matches.access import require_good_standing


@dataclass(frozen=True, slots=True)
class Pass:
    """A player, and the token or the login that let them in."""

    player_id: int
    token_digest: str = ""
    session_key: str = ""
    # Changing the password ends other logins without removing their sessions.
    password_hash: str = ""


def identify(raw_headers: Iterable[tuple[bytes, bytes]]) -> tuple[User, Pass]:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in raw_headers}
    # Programs send no origin. A browser always does, and would send its cookie to us from any site.
    if "origin" in headers and not _is_our_origin(headers["origin"], headers.get("host")):
        raise Refusal("forbidden", "Another site may not open this socket.")
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        player = user_for_token(token)
        held = player and Pass(player.pk, token_digest=digest_of(token))
    else:
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
        player = _logged_in(session_key)
        held = player and Pass(player.pk, session_key=session_key, password_hash=player.password)
    if not player or not held:
        raise Refusal("unauthorized", "Log in, or send an API token.")
    require_good_standing(player)
    return player, held


def holder(held: Pass) -> User:
    """The player as he is now, if the pass still holds."""
    player = sql.token_owner(held.token_digest) if held.token_digest else _logged_in(held.session_key)
    if player is None:
        raise Refusal("unauthorized", "Your login or token has ended.")
    require_good_standing(player)
    return player


def still_valid(passes: Collection[Pass]) -> set[Pass]:
    """As `holder`, for many at once."""
    players = User.objects.filter(pk__in={held.player_id for held in passes}, is_active=True, suspended_at=None)
    password_hashes = dict(players.values_list("pk", "password"))
    tokens = ApiToken.objects.filter(digest__in={held.token_digest for held in passes if held.token_digest})
    sessions = Session.objects.filter(pk__in={held.session_key for held in passes if held.session_key})
    digests = set(tokens.values_list("digest", flat=True))
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    return {
        held
        for held in passes
        if held.player_id in password_hashes
        and (
            held.token_digest in digests
            or (held.session_key in keys and held.password_hash == password_hashes[held.player_id])
        )
    }


def _logged_in(session_key: str) -> User | None:
    if not session_key.isalnum():
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    player = get_user(request)
    return player if isinstance(player, User) else None


def _is_our_origin(origin: str, host: str | None) -> bool:
    return origin == settings.BASE_URL or origin in (f"http://{host}", f"https://{host}")
