from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import guests
from config.plumbing.middleware import Handler

ACCOUNT_PAGES = ("/account/", "/accounts/")
OPEN_TO_GUESTS = {
    *("account", "download_data", "delete_account", "account_logout"),
    *("notice_settings", "test_push", "test_webhook", "remove_webhook"),
    # The ways into an account.
    *("account_login", "account_signup", "account_confirm_email", "account_inactive", "recover"),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key"),
}


class Guests:
    """Notes a guest's visits, and leads him to sign up where a page is for accounts."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *route: Any) -> HttpResponse | None:
        # The API notes visits itself, and probes must work without the database.
        if request.path.startswith(("/api/", "/healthz", "/metrics")) or not (guest := guests.guest_of(request)):
            return None
        if guests.note_visit(guest):
            # The cookie is his only key, so it must last for as long as he keeps coming.
            request.session.modified = True
        page = request.resolver_match and request.resolver_match.url_name
        if request.path.startswith(ACCOUNT_PAGES) and page not in OPEN_TO_GUESTS:
            messages.info(request, _("That needs an account. Signing up keeps your matches."))
            return redirect("account_signup")
        return None
