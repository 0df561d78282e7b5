"""Fits django-allauth to this site's names, links and time zones."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from accounts.names import checked_name, name_key
from accounts.preferences import adopt_detected_zone


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "That name is taken.",
        "email_taken": "That address already has an account. Log in, or reset its password.",
        "username_password_mismatch": "That name and password do not belong together.",
        "email_password_mismatch": "That address and password do not belong together.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = checked_name(username)
        if not shallow and User.objects.filter(name_key=name_key(name)).exists():
            raise self.validation_error("username_taken")
        return name

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        adopt_detected_zone(user=user, time_zone=request.POST.get("time_zone", ""))
        return super().post_login(request, user, **options)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _mailed_link(request, reverse("account_confirm_email", args=[emailconfirmation.key]))

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_part, _, token = key.partition("-")
        return _mailed_link(self.request, reverse("account_reset_password_from_key", args=[user_part, token]))


def _mailed_link(request: HttpRequest, path: str) -> str:
    """It leads on to where the player was going, such as an invitation or a turn, even on another device."""
    going_to = get_next_redirect_url(request)
    return settings.BASE_URL + (f"{path}?{urlencode({'next': going_to})}" if going_to else path)
