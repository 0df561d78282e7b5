"""django-allauth's forms, in this site's words."""

from typing import TYPE_CHECKING, Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core import ratelimit
from django import forms
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import addresses, children, guest_codes, recovery, tokens
from accounts.models import User
from accounts.names import LONGEST_NAME, LONGEST_TYPED, name_key, plain_code

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

CODE_INPUT = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false", "dir": "ltr"}


def _relabel(form: forms.Form, **labels: "StrOrPromise") -> None:
    for name, label in labels.items():
        form.fields[name].label = label
        form.fields[name].widget.attrs.pop("placeholder", None)
        form.fields[name].widget.attrs.update(autocapitalize="none", spellcheck="false")


def _own_password(player: User, password: str) -> str:
    """Checks the password as at the login, so that a wrong guess counts against the same limit."""
    if not get_adapter().reauthenticate(player, password):
        raise get_adapter().validation_error("incorrect_password")
    return password


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, login=_("Name or email"), password=_("Password"))
        self.fields["login"].widget.attrs["autocomplete"] = "username"
        reset_url = passthrough_next_redirect_url(self.request, reverse("account_reset_password"), REDIRECT_FIELD_NAME)
        self.fields["password"].help_text = format_html('<a href="{}">{}</a>', reset_url, _("Forgot your password?"))
        self.fields["remember"].label = _("Stay logged in")
        self.fields["remember"].initial = True


class PinField(forms.CharField):
    """No password manager may keep it, because the device is the child's."""

    def __init__(self, **options: Any) -> None:
        typing = {"inputmode": "numeric", "autocomplete": "off", "class": "pin", "dir": "ltr"}
        super().__init__(max_length=LONGEST_TYPED, widget=forms.TextInput(typing), **options)


def new_pin_field(*, required: bool = True) -> PinField:
    return PinField(
        label=_("A PIN for the parent"),
        required=required,
        help_text=_("4 to 12 digits, chosen by a parent and kept from the child. It locks these protections."),
    )


def pin_apart_from(password: str, typed: str) -> str:
    pin = children.checked_pin(typed)
    if pin == plain_code(password):
        raise forms.ValidationError(_("The PIN must differ from the password, which the child knows."))
    return pin


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)
    is_for = forms.ChoiceField(
        label=_("Who will play?"),
        choices=[("child", _("A child")), ("adult", _("An adult or a teenager"))],
        widget=forms.RadioSelect,
        error_messages={"required": _("Please say whether this account is for a child.")},
    )
    pin = new_pin_field(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, username=_("Name"), email=_("Email (optional)"), password1=_("Password"))
        self.fields["username"].widget.attrs["maxlength"] = LONGEST_NAME
        self.fields["username"].help_text = _("Make one up. Do not use your real name or your age.")
        self.fields["email"].help_text = _("No other player sees it. Without one, no mail tells you of your turn.")
        self.fields["password1"].help_text = _("At least 8 characters.")

    def clean_pin(self) -> str:
        is_for_a_child = self.cleaned_data.get("is_for") == "child"
        return pin_apart_from(self.data.get("password1", ""), self.cleaned_data["pin"]) if is_for_a_child else ""


class AddEmailForm(allauth_forms.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, email=_("New address"))
        self.fields["email"].help_text = _("It takes over once you have followed the link that we mail to it.")

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        old = addresses.confirmed_address(self.user)
        get_adapter().tell(old, "address_asked", user=self.user, new_address=self.cleaned_data["email"])
        new = super().save(request)
        # A new address that replaces an unconfirmed one is now the only address, so it becomes the primary.
        new.set_as_primary(conditional=True)
        User.objects.filter(pk=self.user.pk).update(hides_address_banner=False)
        return new


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    revoke_tokens = forms.BooleanField(label=_("Revoke my API tokens too"), required=False, initial=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(
            self, oldpassword=_("Current password"), password1=_("New password"), password2=_("New password again")
        )
        if not self.user.api_tokens.exists():
            del self.fields["revoke_tokens"]

    def clean_oldpassword(self) -> str:
        return _own_password(self.user, self.cleaned_data["oldpassword"])

    @transaction.atomic
    def save(self) -> None:
        super().save()
        if self.cleaned_data.get("revoke_tokens"):
            tokens.revoke_all_tokens(user=self.user)


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        address: str = super().clean_email()
        owner = addresses.owner_of(address)
        self.users: list[Any] = [user for user in self.users if user == owner]
        return address


class ResetPasswordKeyForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, password1=_("New password"), password2=_("New password again"))

    @transaction.atomic
    def save(self) -> None:
        super().save()
        tokens.revoke_all_tokens(user=self.user)


class PasswordForm(forms.Form):
    """Asks a player who is logged in for his password."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, *args: Any, player: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player

    def clean_password(self) -> str:
        return _own_password(self.player, self.cleaned_data["password"])


class RecoveryForm(forms.Form):
    name = forms.CharField(max_length=300, widget=forms.TextInput({"autocomplete": "username"}))
    code = forms.CharField(max_length=100, widget=forms.TextInput({"autocomplete": "off"}))
    password = forms.CharField(
        strip=False, help_text=_("At least 8 characters."), widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        _relabel(self, name=_("Name"), code=_("Recovery code"), password=_("New password"))

    def clean_password(self) -> str:
        return str(get_adapter().clean_password(self.cleaned_data["password"]))

    def save(self) -> User | None:
        """Sets the new password and returns the player, or adds an error to the form and returns None."""
        name = self.cleaned_data["name"]
        if not ratelimit.consume(self.request, action="reset_password", key=f"code of {name_key(name)}"):
            self.add_error(None, _("That was too many tries. Wait ten minutes, and try again."))
            return None
        player, typed = User.objects.logging_in_as(name), self.cleaned_data
        if player and recovery.recover(user=player, typed=typed["code"], password=typed["password"]):
            return player
        self.add_error(None, _("That name and code do not belong together. A code works only once."))
        return None


class GuestCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your guest code"),
        max_length=LONGEST_TYPED,
        help_text=_("In the browser where you played, open My matches and press “Play on another device”."),
        widget=forms.TextInput(CODE_INPUT),
    )

    def clean_code(self) -> User:
        if guest := guest_codes.holder_of(self.cleaned_data["code"]):
            return guest
        raise forms.ValidationError(_("No guest has that code. Check it, or log in if you have signed up since."))
