from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from accounts import guests, languages
from accounts.models import User
from accounts.tokens import digest_of
from games import limits, policy
from games.errors import Refusal
from games.matches import sql
from games.matches.access import require_same_player
from games.matches.beside_play import lent_seats
from games.people import bot_accounts
from games.wording import gettext_noop


class ApiRequest(HttpRequest):
    auth: User


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        player = sql.token_owner(digest_of(token))
        if player is None:
            limits.spend("failed API logins", request.META.get("REMOTE_ADDR", ""))
            raise Refusal("unauthorized", gettext_noop("That API token is unknown, or has been revoked."))
        _activate_language(player)
        return _admitted(player)


class CookieAuth(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def _get_key(self, request: HttpRequest) -> str | None:
        # The CSRF check waits until there is a login, so that a stranger gets 401 and not 403.
        return request.COOKIES.get(self.param_name)

    def authenticate(self, request: HttpRequest, key: str | None) -> User | None:
        if not isinstance(request.user, User) or not request.user.is_authenticated:
            return None
        _activate_language(request.user)
        require_same_player(request.user, request.headers.get("X-Player"))
        if check_csrf(request):
            raise Refusal("forbidden", gettext_noop("The CSRF token is missing or wrong. Reload the page."))
        match_id = request.resolver_match.kwargs.get("id") if request.resolver_match else None
        return _admitted(lent_seats.lender(request.session, match_id, request.GET.get("side")) or request.user)


def _activate_language(player: User) -> None:
    """Activates the player's chosen language for the rest of the request."""
    if chosen := languages.offered(player.language):
        translation.activate(chosen)


def _admitted(player: User) -> User:
    limits.spend("API calls", player.pk)
    policy.require(player, "play")
    if policy.can(player, "sign_up"):
        guests.note_visit(player)
    elif policy.can(player, "be_shown_online"):
        bot_accounts.note_online(player)
    return player
