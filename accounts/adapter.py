"""Fits django-allauth to this site. Whatever depends on allauth's internals is in this file."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.internal.flows import email_verification
from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url
from allauth.core import ratelimit
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import addresses, children, guests, recovery
from accounts.languages import in_the_language_of
from accounts.models import User
from accounts.names import checked_name, name_key
from accounts.preferences import adopt_detected_zone
from accounts.usernames import free_name


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": _("That name is taken."),
        "email_taken": _("That address already has an account. Log in, or reset its password."),
        "username_password_mismatch": _("That name and password do not belong together."),
        "email_password_mismatch": _(
            "That address and password do not belong together. "
            "If you have not confirmed the address, log in with your name."
        ),
        "incorrect_password": _("That is not your password."),
        "rate_limited": _("That was too many tries. Wait a minute, and try again."),
        "too_many_login_attempts": _("Too many failed login attempts. Wait five minutes, or reset your password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return checked_name(username) if shallow else free_name(username)

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up stays the same row, so his matches and his open boards go on as they were."""
        if not (guest := guests.claimed_guest(request)):
            return User(browser_language=get_language())
        player = User.objects.get(pk=guest.pk)
        player.is_guest, player.nickname, player.date_joined = False, "", timezone.now()
        return player

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """A child's row is never stored under the name that was typed, not even for a moment."""
        super().save_user(request, user, form, commit=False)
        if pin := form.cleaned_data.get("pin"):
            children.make_child(user, pin)
        user.save()
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        """Every way into an account ends here."""
        guests.before_login(request, user)
        super().login(request, user)

    def validate_unique_email(self, email: str) -> str:
        if addresses.owner_of(email):
            raise self.validation_error("email_taken")
        return email

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """A confirmed address cannot be deleted, only replaced, so that it always gets a mail about the change."""
        return not email_address.verified

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        old = addresses.confirmed_address(email_address.user)
        confirmed: bool = super().confirm_email(request, email_address)
        if confirmed:
            self.tell(old, "address_changed", user=email_address.user, new_address=email_address.email)
        return confirmed

    @transaction.atomic
    def set_password(self, user: User, password: str) -> None:
        """A new password ends other logins, their sockets and all reset links, which depend on its hash."""
        user.set_password(password)
        user.save(update_fields=["password"])
        self.after_new_password(user)

    def after_new_password(self, user: User) -> None:
        addresses.cancel_address_change(user=user)
        recovery.void_code(user=user)
        self.tell(addresses.confirmed_address(user), "new_password", user=user)

    def tell(self, confirmed_address: str | None, news: str, **context: Any) -> None:
        if confirmed_address:
            context["reset_url"] = settings.BASE_URL + reverse("account_reset_password")
            self.render_mail(f"account/email/{news}", confirmed_address, context).send()

    def render_mail(self, template_prefix: str, email: str, context: dict[str, Any], headers: Any = None) -> Any:
        """Writes the mail in its recipient's language, because someone else may have asked for it."""
        with in_the_language_of(addresses.owner_of(email) or context.get("user")):
            return super().render_mail(template_prefix, email, context, headers)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Every check of a password comes here. Left to itself, allauth would try any account that gave the address."""
        typed = credentials["username"]
        player = addresses.player_for_login(typed)
        name = player.username if player else ""
        return super().authenticate(request, typed=typed, username=name, password=credentials["password"])

    def reauthenticate(self, user: User, password: str) -> bool:
        if not ratelimit.consume(self.request, action="password_check", user=user):
            raise self.validation_error("rate_limited")
        return bool(super().reauthenticate(user, password))

    def is_safe_url(self, url: str) -> bool:
        """Checks `next`. A bare word is refused, because Django's `redirect` would take it for the name of a route."""
        is_an_address = url.startswith(("/", "http://", "https://")) and len(url) <= settings.LONGEST_ADDRESS
        return is_an_address and url.isprintable() and bool(super().is_safe_url(url))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Wrong passwords are counted by account. After a reset, allauth clears the count by giving an address."""
        typed = credentials.get("typed") or credentials["email"]
        player = addresses.player_for_login(typed)
        return f"player {player.pk}" if player else f"nobody {name_key(typed)}"

    def forget_wrong_passwords(self, request: HttpRequest, user: User) -> None:
        self._delete_login_attempts_cached_email(request, email=user.username)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        adopt_detected_zone(user=user, time_zone=request.POST.get("time_zone", ""))
        return super().post_login(request, user, **options)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _mailed_link(request, reverse("account_confirm_email", args=[emailconfirmation.key]))

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_part, _, token = key.partition("-")
        return _mailed_link(self.request, reverse("account_reset_password_from_key", args=[user_part, token]))


def address_to_confirm(user: User) -> EmailAddress | None:
    address = email_verification.get_address_for_user(user)
    return None if address is None or address.verified else address


def send_confirmation(request: HttpRequest, address: EmailAddress) -> bool:
    """Returns False if the address has reached its limit of confirmation mails."""
    return bool(email_verification.send_verification_email_to_address(request, address))


def _mailed_link(request: HttpRequest, path: str) -> str:
    """The link leads on to where the player was going, such as an invitation or a turn, even on another device."""
    going_to = get_next_redirect_url(request)
    return settings.BASE_URL + (f"{path}?{urlencode({'next': going_to})}" if going_to else path)
