"""A guest plays without an account. He is a real row of `User`, so signing up only fills that row in."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guest_codes
from accounts.lookalikes import lookalike_key
from accounts.models import User
from accounts.names import checked_nickname, name_key

VISIT_IS_NOTED_EVERY = timedelta(hours=12)
# Holds the codes of the guests whom logins have displaced, so that each can go on in this browser.
EARLIER_GUESTS_COOKIE, MOST_EARLIER_GUESTS = "earlier_guests", 30

# Sent with `request`, `guest` and `player` when a login claims the guest's matches. After a sign-up they are one row.
guest_logged_in = Signal()


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if isinstance(user, User) and user.is_guest else None


def claimed_guest(request: HttpRequest) -> User | None:
    """The browser's guest, but only if whoever logs in claims to be that guest, because a computer may be shared."""
    guest = guest_of(request)
    return guest if guest and request.POST.get("guest") == str(guest.pk) else None


def before_login(request: HttpRequest, player: User) -> None:
    """Call before a login. Even a claimed guest's code is kept, because a restored backup may bring that guest back."""
    remember_current_guest(request)
    if guest := claimed_guest(request):
        guest_logged_in.send(User, request=request, guest=guest, player=player)


def remember_current_guest(request: HttpRequest) -> None:
    if guest := guest_of(request):
        codes = dict.fromkeys([guest_codes.code_of(guest), *_earlier_codes(request)])
        request.META[EARLIER_GUESTS_COOKIE] = ".".join(list(codes)[:MOST_EARLIER_GUESTS])


def set_earlier_guests_cookie(request: HttpRequest, response: HttpResponse) -> None:
    if codes := request.META.get(EARLIER_GUESTS_COOKIE):
        response.set_cookie(
            EARLIER_GUESTS_COOKIE,
            codes,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def guests_of_this_browser(request: HttpRequest) -> list[User]:
    """The guests whom logins have displaced in this browser, the latest first."""
    return [guest for guest in map(guest_codes.holder_of, _earlier_codes(request)) if guest and guest != request.user]


def _earlier_codes(request: HttpRequest) -> list[str]:
    return request.COOKIES.get(EARLIER_GUESTS_COOKIE, "").split(".")[:MOST_EARLIER_GUESTS]


def free_nickname(typed: str) -> str:
    """Several guests may have the same nickname, but none may have a player's name, or one that looks like it."""
    nickname = checked_nickname(typed)
    alike = Q(name_key=name_key(nickname)) | Q(lookalike_key=lookalike_key(nickname))
    if User.objects.filter(alike).exists():
        raise ValidationError(_("A player has that name. Choose another, or log in if it is yours."))
    return nickname


def new_guest(nickname: str = "") -> User:
    # No player can choose a name with a tilde, so a guest's username is never taken.
    return User.objects.create_user(
        f"guest~{secrets.token_hex(6)}", is_guest=True, nickname=free_nickname(nickname), last_login=timezone.now()
    )


def log_in(request: HttpRequest, guest: User) -> None:
    """Keeps the CSRF token, so that the forms in the visitor's other tabs, and those that Back leads to, still work."""
    token = request.META.get("CSRF_COOKIE")
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    if token:
        request.META["CSRF_COOKIE"] = token


def note_visit(guest: User) -> None:
    """Updates `last_login`, which keeps the guest from being deleted as idle."""
    now = timezone.now()
    if not guest.last_login or abs(now - guest.last_login) >= VISIT_IS_NOTED_EVERY:
        User.objects.filter(pk=guest.pk).update(last_login=now)
