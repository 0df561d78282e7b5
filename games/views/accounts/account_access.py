"""Which pages a reader may open at all."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import guests
from config.plumbing.middleware import MONITORING_PATHS, Handler
from games import policy
from games.display.refusals import message_of
from games.views.common import player_of

ACCOUNT_PAGES = ("/account/", "/accounts/")
LOGIN_PAGES = {
    *("account_login", "account_signup", "account_confirm_email", "account_inactive", "recover", "card_login"),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key", "guest_login"),
    *("request_login_code", "enter_login_code"),
}
# The ability that an account's page takes, where that is not "manage_account".
NEEDS = {
    **dict.fromkeys(("account", "download_data", "account_logout", "notice_settings", "test_push"), "log_in"),
    **dict.fromkeys(("test_webhook", "remove_webhook", "account_login", "account_signup", "guest_login"), "log_in"),
    "delete_account": "delete_account",
    "programmers": "connect_programs",
    "make_bot": "see_own_bots",
    "add_webhook": "use_webhooks",
    "choose_audience": "choose_audience",
    "parent": "have_parent",
    "become_child": "become_child",
    "keep_account": "log_in",
    "wardrobe": "log_in",
}
OPEN_ON_A_CLOSED_SITE = {
    *(LOGIN_PAGES - {"account_signup"}),
    *("set_language", "unsubscribe", "manifest", "service_worker", "about", "privacy", "conduct", "robots"),
}


class AccountAccess:
    """Keeps visitors out of a closed site, and guests and a club's accounts out of the pages that are not for them."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        guests.set_earlier_guests_cookie(request, response)
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *route: Any) -> HttpResponse | None:
        # The API has its own checks, and probes must work without the database.
        if request.path.startswith(("/api/", *MONITORING_PATHS)):
            return None
        page = (request.resolver_match and request.resolver_match.url_name) or ""
        if settings.CLOSED and page not in OPEN_ON_A_CLOSED_SITE and _is_an_outsider(request, page):
            return redirect("account_login") if page == "account_signup" else redirect_to_login(request.get_full_path())
        if guest := guests.guest_of(request):
            guests.note_visit(guest)
        if not (request.path.startswith(ACCOUNT_PAGES) and (player := player_of(request))) or (
            guest and page in LOGIN_PAGES
        ):
            return None
        if refusal := policy.refusal_for(player, NEEDS.get(page, "manage_account")):
            messages.info(request, message_of(refusal))
            return redirect("account_signup" if guest else "account")
        return None


def _is_an_outsider(request: HttpRequest, page: str) -> bool:
    """Whether a closed site keeps the reader out. A guest from before it closed may still finish his matches."""
    if guests.guest_of(request):
        return page == "account_signup" or not request.path.startswith(("/matches/", *ACCOUNT_PAGES))
    return not request.user.is_authenticated
