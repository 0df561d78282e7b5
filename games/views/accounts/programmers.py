"""The page for programmers: a player's API tokens, bots and webhooks.

A new secret is shown in the answer to its form, so that a token is never stored, not even in the session.
"""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import tokens
from accounts.models import User
from accounts.names import LONGEST_NAME
from accounts.shown_once import SecretForm
from games.models import Receiver
from games.notices.deliveries import receivers
from games.notices.kinds import KINDS
from games.people import bot_accounts
from games.policy import can
from games.views.common import player_button, player_page, refusal_shown_on


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What will use it?"), max_length=60)


class BotForm(forms.Form):
    name = forms.CharField(label=_("The bot’s name"), max_length=LONGEST_NAME)


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Address of a new webhook"),
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "spellcheck": "false", "dir": "ltr"}),
    )
    form = forms.ChoiceField(
        label=_("Form of its messages"),
        required=False,
        choices=[("", _("Tell from the address")), *(one for one in Receiver.Form.choices if one[0] != "push")],
    )


@require_safe
@player_page
def programmers_page(request: HttpRequest, player: User) -> HttpResponse:
    return _page(request, player)


@player_page
def make_token(request: HttpRequest, player: User) -> HttpResponse:
    if request.method != "POST":
        return _back_to("tokens")
    form, sent, token = TokenForm(request.POST), SecretForm(request), None
    if form.is_valid() and not (token := tokens.active_token(sent.seed)):
        if player.api_tokens.count() >= tokens.MOST_TOKENS:
            too_many = _("You can have %(most)s tokens at most. Revoke one first.")
            form.add_error(None, too_many % {"most": tokens.MOST_TOKENS})
        elif sent.is_new():
            token = tokens.issue_token(user=player, label=form.cleaned_data["label"], seed=sent.seed)
    return _page(request, player, token_form=TokenForm() if token else form, new_token=token)


@player_button(back_to="programmers")
def revoke_token(request: HttpRequest, player: User, token_id: int) -> HttpResponse:
    tokens.revoke_token(user=player, token_id=token_id)
    messages.success(request, _("That token no longer works."))
    return redirect("programmers")


@player_page
def make_bot(request: HttpRequest, player: User) -> HttpResponse:
    if request.method != "POST":
        return _back_to("bots")
    if (form := BotForm(request.POST)).is_valid():
        with refusal_shown_on(form, "name"):
            return _page(request, player, new_token=bot_accounts.make(owner=player, **form.cleaned_data)[1])
    return _page(request, player, bot_form=form)


@never_cache
@player_button(back_to="programmers")
def renew_bot_token(request: HttpRequest, player: User, bot_id: int) -> HttpResponse:
    sent = SecretForm(request)
    if not (token := tokens.active_token(sent.seed)) and sent.is_new():
        token = bot_accounts.renew_token(owner=player, bot_id=bot_id, seed=sent.seed)
    return _page(request, player, new_token=token)


@player_button(back_to="programmers")
def delete_bot(request: HttpRequest, player: User, bot_id: int) -> HttpResponse:
    bot_accounts.delete(owner=player, bot_id=bot_id)
    messages.success(request, _("The bot is deleted."))
    return redirect("programmers")


@player_page
def add_webhook(request: HttpRequest, player: User) -> HttpResponse:
    if request.method != "POST":
        return _back_to("webhooks")
    if (form := WebhookForm(request.POST)).is_valid():
        with refusal_shown_on(form, "url"):
            return _page(request, player, added=receivers.add_webhook(player=player, **form.cleaned_data))
    return _page(request, player, webhook_form=form)


@player_button(back_to="programmers")
def test_webhook(request: HttpRequest, player: User, webhook_id: int) -> HttpResponse:
    if webhook := receivers.webhooks_of(player).filter(pk=webhook_id).first():
        receivers.send_test(player=player, receiver=webhook)
    return _back_to("webhooks")


@player_button(back_to="programmers")
def remove_webhook(request: HttpRequest, player: User, webhook_id: int) -> HttpResponse:
    for webhook in receivers.webhooks_of(player).filter(pk=webhook_id):
        receivers.remove(webhook)
    return _back_to("webhooks")


def _back_to(section: str) -> HttpResponse:
    return redirect(f"{reverse('programmers')}#{section}")


def _page(request: HttpRequest, player: User, **answer: Any) -> HttpResponse:
    context = {
        "token_form": TokenForm(),
        "tokens": player.api_tokens.order_by("pk"),
        "bot_form": BotForm(),
        "bots": bot_accounts.bots_of(player),
        "webhook_form": WebhookForm(),
        "webhooks": list(map(_shown, receivers.webhooks_of(player))) if can(player, "use_webhooks") else [],
    }
    return render(request, "accounts/programmers.html", context | answer)


def _shown(webhook: Receiver) -> dict[str, Any]:
    latest = receivers.latest_deliveries(webhook)
    deliveries = [(KINDS[one.kind].webhook_type, one, one.note and _(one.note)) for one in latest]
    # The rest of the address is a secret, which an onlooker must not read off the screen.
    return {"row": webhook, "host": receivers.host_of(webhook), "ending": webhook.url[-4:], "deliveries": deliveries}
