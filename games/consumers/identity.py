"""Who holds a socket, and whether they still may."""

from collections.abc import Collection

from django.conf import settings
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.logins import logged_in
from accounts.models import ApiToken, User
from accounts.tokens import digest_of
from games import policy
from games.engine import Side
from games.errors import Refusal
from games.matches import sql
from games.matches.access import not_found
from games.matches.sql import Login
from games.models import Seat
from games.wording import gettext_noop


def identify(handshake: HttpRequest) -> tuple[User, Login]:
    headers = handshake.headers
    # Programs send no origin. A browser always does, and would send its cookie to us from any site.
    if "origin" in headers and not _is_our_origin(headers["origin"], headers.get("host")):
        raise Refusal("forbidden", gettext_noop("Another site may not open this socket."))
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        player = sql.token_owner(digest_of(token))
        login = player and Login(player.pk, token_digest=digest_of(token))
    else:
        session_key = handshake.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        player = logged_in(session_key)
        login = player and Login(player.pk, session_key=session_key, password_hash=player.password)
    if not player or not login:
        raise Refusal("unauthorized", gettext_noop("Log in, or send an API token."))
    policy.require(player, "play")
    return player, login


def seat_of(login: Login, match_id: str, side: Side, *, lock: bool) -> Seat:
    """The socket's seat, if its login still holds. The query that loads the seats checks that too."""
    match, player = sql.load_match(match_id, lock=lock, login=login)
    if match and player and match.seat_of(player, side):
        policy.require(player, "play")
        return match.sides[side]
    # The socket of an open invitation has no seat.
    raise (
        not_found() if still_valid([login]) else Refusal("unauthorized", gettext_noop("Your login or token has ended."))
    )


def still_valid(logins: Collection[Login]) -> set[Login]:
    """The logins that have not ended, and whose players are not suspended."""
    players = User.objects.filter(policy.able_to("play"), pk__in={login.player_id for login in logins})
    password_hashes = dict(players.values_list("pk", "password"))
    tokens = ApiToken.objects.filter(digest__in={login.token_digest for login in logins if login.token_digest})
    sessions = Session.objects.filter(pk__in={login.session_key for login in logins if login.session_key})
    digests = set(tokens.values_list("digest", flat=True))
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    return {
        login
        for login in logins
        if login.player_id in password_hashes
        and (
            login.token_digest in digests
            or (login.session_key in keys and login.password_hash == password_hashes[login.player_id])
        )
    }


def _is_our_origin(origin: str, host: str | None) -> bool:
    return origin == settings.BASE_URL or origin in (f"http://{host}", f"https://{host}")
