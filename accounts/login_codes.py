"""Logging in with a mailed code, for a mail app's own browser, which has no login and no saved password.

A code works only in the browser that asked for it. So a link in a mail never logs anyone in, even if it is forwarded.
"""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import addresses, guests
from accounts.context import next_query
from accounts.forms import CODE_INPUT
from accounts.models import User
from accounts.names import LONGEST_TYPED, name_key, plain_code
from accounts.shown_once import code_from, in_groups, new_seed

PENDING = "login_code"
LENGTH, MINUTES, MOST_TRIES = 8, 15, 5


class RequestForm(forms.Form):
    login = forms.CharField(
        label=_("Name or email"),
        max_length=LONGEST_TYPED,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=LONGEST_TYPED,
        widget=forms.TextInput({**CODE_INPUT, "autocomplete": "one-time-code"}),
    )


def is_pending(request: HttpRequest) -> bool:
    return bool(request.session.get(PENDING, {}).get("until", 0) > time.time())


@never_cache
def request_code(request: HttpRequest) -> HttpResponse:
    """It answers alike whether or not there is such a player."""
    if request.user.is_authenticated and not guests.guest_of(request):
        return redirect(get_next_redirect_url(request) or "my_matches")
    form = RequestForm(request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data["login"]
        player = User.objects.logging_in_as(typed) or addresses.owner_of(typed)
        if ratelimit.consume(request, action="request_login_code", key=name_key(typed)):
            _send(request, player)
            return redirect(reverse("enter_login_code") + next_query(request))
        form.add_error(None, _("You have asked for several codes. Use the last one, or wait ten minutes."))
    return render(request, "accounts/request_code.html", {"form": form})


@sensitive_post_parameters()
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and not guests.guest_of(request):
        return redirect(get_next_redirect_url(request) or "my_matches")
    form, pending = CodeForm(request.POST or None), request.session.get(PENDING, {})
    if not is_pending(request) or pending["tries"] >= MOST_TRIES:
        request.session.pop(PENDING, None)
        messages.info(request, _("That code no longer works. Ask for a new one."))
        return redirect(reverse("request_login_code") + next_query(request))
    if form.is_valid():
        player = User.objects.filter(pk=pending["player"], is_active=True).first()
        if not ratelimit.consume(request, action="login"):
            form.add_error(None, get_adapter().validation_error("rate_limited"))
        elif player and constant_time_compare(
            _digest(player, plain_code(form.cleaned_data["code"])), pending["digest"]
        ):
            del request.session[PENDING]
            response: HttpResponse = perform_login(request, player, redirect_url=get_next_redirect_url(request))
            return response
        else:
            request.session[PENDING] = {**pending, "tries": pending["tries"] + 1}
            form.add_error("code", _("That is not the code in our newest mail."))
    return render(request, "accounts/enter_code.html", {"form": form, "minutes": MINUTES})


def _send(request: HttpRequest, player: User | None) -> None:
    pending: dict[str, Any] = {"player": 0, "digest": "", "tries": 0, "until": time.time() + 60 * MINUTES}
    address = player and addresses.confirmed_address(player)
    # A player has a name and an address to ask by. This limit says nothing, since it would show that both are his.
    if player and address and ratelimit.consume(request, action="mail_login_code", user=player):
        code = code_from(new_seed(), LENGTH)
        pending |= {"player": player.pk, "digest": _digest(player, code)}
        get_adapter().tell(address, "login_code", user=player, code=in_groups(code), minutes=MINUTES)
    request.session[PENDING] = pending


def _digest(player: User, code: str) -> str:
    """A new password or address voids the code."""
    return salted_hmac(PENDING, f"{player.password} {addresses.confirmed_address(player)} {code}").hexdigest()
