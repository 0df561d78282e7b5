"""The mail preferences, and the link in every match mail that stops them all."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.models import MailPreferences
from games.notices.mail import subscriptions, timing


class PreferencesForm(forms.ModelForm[MailPreferences]):
    class Meta:
        model = MailPreferences
        fields = subscriptions.CHOICES
        widgets = {"turns": forms.RadioSelect}
        labels = {
            "turns": _("When it is my turn"),
            "digest_hour": _("Send the digest at"),
            "reminder": _("A fifth of my time is left"),
            "challenged": _("Someone challenges me"),
            "accepted": _("My challenge is accepted"),
            "draw_offered": _("I am offered a draw"),
            "match_over": _("A match is over"),
        }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def preferences_page(request: HttpRequest) -> HttpResponse:
    player = cast(User, request.user)
    sent = request.POST if request.method == "POST" else None
    form = PreferencesForm(sent, instance=subscriptions.preferences_of(player))
    if form.is_valid():
        subscriptions.choose(player=player, **form.cleaned_data)
        messages.success(request, _("Your mail settings are saved."))
        return redirect("mail_preferences")
    form.fields["turns"].help_text = _("You get no mail about a turn that you play straight away.")
    form.fields["digest_hour"].help_text = _(
        "Your time zone is %(zone)s. A turn never waits for the digest if that would cost half its time."
    ) % {"zone": timing.zone_of(player)}
    switches = [form[name] for name in subscriptions.SWITCHES]
    return render(request, "mail/preferences.html", {"form": form, "switches": switches})


# A mail provider posts here with no cookie (RFC 8058): the signed token is the whole proof.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe_page(request: HttpRequest, token: str) -> HttpResponse:
    player = subscriptions.player_for_token(token)
    if player is None:
        raise Http404
    if request.method == "POST":
        subscriptions.unsubscribe(player=player)
    return render(request, "mail/unsubscribe.html", {"name": player.username, "done": request.method == "POST"})
