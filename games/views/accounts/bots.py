"""The bots that live on the site, and an owner's page for his own."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.names import LONGEST_NAME
from accounts.shown_once import SecretForm
from accounts.tokens import active_token
from games.people import bot_accounts, profiles
from games.views.common import ROWS_A_PAGE, page_of, player_button, player_of, player_page, refusal_shown_on


class BotForm(forms.Form):
    name = forms.CharField(label=_("The bot’s name"), max_length=LONGEST_NAME)


@never_cache
def bots_page(request: HttpRequest) -> HttpResponse:
    online = bot_accounts.online(player_of(request))[:ROWS_A_PAGE]
    return render(
        request, "site/bots.html", {"bots": online, "page": page_of(request, profiles.leaderboard(bots=True))}
    )


@player_page
def my_bots(request: HttpRequest, player: User) -> HttpResponse:
    form = BotForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form, "name"):
            return _own_page(request, player, new_token=bot_accounts.make(owner=player, **form.cleaned_data)[1])
    return _own_page(request, player, form=form)


@never_cache
@player_button(back_to="my_bots")
def renew_token(request: HttpRequest, player: User, bot_id: int) -> HttpResponse:
    sent = SecretForm(request)
    if not (token := active_token(sent.seed)) and sent.is_new():
        token = bot_accounts.renew_token(owner=player, bot_id=bot_id, seed=sent.seed)
    return _own_page(request, player, new_token=token)


@player_button(back_to="my_bots")
def delete(request: HttpRequest, player: User, bot_id: int) -> HttpResponse:
    bot_accounts.delete(owner=player, bot_id=bot_id)
    messages.success(request, _("The bot is deleted."))
    return redirect("my_bots")


def _own_page(request: HttpRequest, player: User, **context: Any) -> HttpResponse:
    """A new token is shown in the answer to its form, so that it is never stored."""
    return render(request, "accounts/bots.html", {"form": BotForm(), "bots": bot_accounts.bots_of(player), **context})
