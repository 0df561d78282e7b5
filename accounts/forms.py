"""django-allauth's forms, in this site's words."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.utils import passthrough_next_redirect_url
from django import forms
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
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

    def clean_login(self) -> str:
        """Every spelling of a name becomes the stored one, and so shares its count of failed attempts."""
        typed: str = super().clean_login()
        player = User.objects.named(typed)
        return player.username if player else typed


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, username="Name", email="Email", password1="Password")
        self.fields["username"].widget.attrs["maxlength"] = LONGEST_NAME
        self.fields["username"].help_text = "What other players see."
        self.fields["email"].help_text = "For mail when it is your turn. No other player sees it."
        self.fields["password1"].help_text = "At least 8 characters."


class AddEmailForm(allauth_forms.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self, email="New address")
        self.fields["email"].help_text = "It takes over once you have followed the link that we mail to it."
