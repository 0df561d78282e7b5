"""A guest plays without an account. He is a real row of `User`, so signing up only fills that row in."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import checked_nickname, name_key

VISIT_IS_NOTED_EVERY = timedelta(hours=12)

# Sent with `request`, `guest` and `player`. After a sign-up, the two are the same row.
guest_logged_in = Signal()


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if isinstance(user, User) and user.is_guest else None


def free_nickname(typed: str) -> str:
    """Several guests may have the same nickname, but none may have a player's name."""
    nickname = checked_nickname(typed)
    if User.objects.filter(name_key=name_key(nickname)).exists():
        raise ValidationError(_("A player has that name. Choose another, or log in if it is yours."))
    return nickname


def new_guest(nickname: str = "") -> User:
    # No player can choose a name with a tilde.
    return User.objects.create_user(
        f"guest~{secrets.token_hex(6)}", is_guest=True, nickname=free_nickname(nickname), last_login=timezone.now()
    )


def log_in(request: HttpRequest, guest: User) -> None:
    """Keeps the CSRF token, so that the forms in the visitor's other tabs, and those that Back leads to, still work."""
    token = request.META.get("CSRF_COOKIE")
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    if token:
        request.META["CSRF_COOKIE"] = token


def note_visit(guest: User) -> bool:
    """Keeps him from being cleared away as idle. Returns whether it was time to note it."""
    now = timezone.now()
    if guest.last_login and abs(now - guest.last_login) < VISIT_IS_NOTED_EVERY:
        return False
    User.objects.filter(pk=guest.pk).update(last_login=now)
    return True
