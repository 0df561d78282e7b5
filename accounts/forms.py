"""django-allauth's forms, in this site's words."""

from typing import TYPE_CHECKING, Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import passthrough_next_redirect_url
from django import forms
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import addresses, tokens
from accounts.names import LONGEST_NAME

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _relabel(form: forms.Form, **labels: "StrOrPromise") -> None:
    for name, label in labels.items():
        form.fields[name].label = label
        form.fields[name].widget.attrs.pop("placeholder", None)
        form.fields[name].widget.attrs.update(autocapitalize="none", spellcheck="false")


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


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, username=_("Name"), email=_("Email"), password1=_("Password"))
        self.fields["username"].widget.attrs["maxlength"] = LONGEST_NAME
        self.fields["username"].help_text = _("What other players see.")
        self.fields["email"].help_text = _(
            "For turn mail, and in case you forget your password. No other player sees it."
        )
        self.fields["password1"].help_text = _("At least 8 characters.")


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
        # If it replaces an address that was never confirmed, it is now the only one, so it becomes the primary.
        new.set_as_primary(conditional=True)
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
        """As at the login, so that a wrong guess counts against the same limit."""
        password: str = self.cleaned_data["oldpassword"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("incorrect_password")
        return password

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
