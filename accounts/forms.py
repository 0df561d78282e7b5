"""django-allauth's forms, in this site's words."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import passthrough_next_redirect_url
from django import forms
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts import addresses, tokens
from accounts.names import LONGEST_NAME


def _relabel(form: forms.Form, **labels: str) -> None:
    for name, label in labels.items():
        form.fields[name].label = label
        form.fields[name].widget.attrs.pop("placeholder", None)
        form.fields[name].widget.attrs.update(autocapitalize="none", spellcheck="false")


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, login="Name or email", password="Password")
        self.fields["login"].widget.attrs["autocomplete"] = "username"
        reset_url = passthrough_next_redirect_url(self.request, reverse("account_reset_password"), REDIRECT_FIELD_NAME)
        self.fields["password"].help_text = format_html('<a href="{}">Forgot your password?</a>', reset_url)
        self.fields["remember"].label = "Stay logged in"
        self.fields["remember"].initial = True


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, username="Name", email="Email", password1="Password")
        self.fields["username"].widget.attrs["maxlength"] = LONGEST_NAME
        self.fields["username"].help_text = "What other players see."
        self.fields["email"].help_text = "For turn mail, and in case you forget your password. No other player sees it."
        self.fields["password1"].help_text = "At least 8 characters."


class AddEmailForm(allauth_forms.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, email="New address")
        self.fields["email"].help_text = "It takes over once you have followed the link that we mail to it."

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        old = addresses.confirmed_address(self.user)
        get_adapter().tell(old, "address_asked", user=self.user, new_address=self.cleaned_data["email"])
        new = super().save(request)
        # Where it corrects an address that was never confirmed, it is the only one.
        new.set_as_primary(conditional=True)
        return new


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    revoke_tokens = forms.BooleanField(label="Revoke my API tokens too", required=False, initial=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, oldpassword="Current password", password1="New password", password2="New password again")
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
        _relabel(self, password1="New password", password2="New password again")

    @transaction.atomic
    def save(self) -> None:
        super().save()
        tokens.revoke_all_tokens(user=self.user)
