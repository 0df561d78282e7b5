"""The context processor for the logged-in user. Values are lazy, so a page that uses none makes no query."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.models import EmailAddress
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.links import remembered_invitation
from accounts.models import User
from accounts.shown_once import new_seed

LEARNING_PAGES = ("/rules/", "/tutorial/")


def reader(request: HttpRequest) -> dict[str, Any]:
    # An error page can be drawn before any middleware has run.
    user = getattr(request, "user", None)
    return {
        "unconfirmed_address": lambda: isinstance(user, User) and _should_confirm(user),
        "guests_are_welcome": settings.GUESTS,
        "site_is_closed": settings.CLOSED,
        "languages": settings.LANGUAGES,
        "come_back": lambda: next_query(request),
        "new_form_key": new_seed,
        "mail_is_local": settings.MAIL_IS_LOCAL,
    }


def _should_confirm(user: User) -> bool:
    if user.hides_address_banner:
        return False
    return set(EmailAddress.objects.filter(user=user).values_list("verified", flat=True)) == {False}


def next_query(request: HttpRequest) -> str:
    """The query for the header's login links, so that an invitation is not lost on the way. allauth checks it."""
    target = request.path
    if target.startswith("/accounts/"):
        target = request.GET.get("next", "")
    elif (target == "/" or target.startswith(LEARNING_PAGES)) and (invitation := remembered_invitation(request)):
        target = reverse("match", args=[invitation])
    return f"?{urlencode({'next': target}, safe='/')}" if target and target != "/" else ""
