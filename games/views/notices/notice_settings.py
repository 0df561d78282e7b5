"""One page for all that a player is told: which notices go where, and this browser's push."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.notices.deliveries import receivers
from games.notices.mail import bounces
from games.notices.timing import zone_of
from games.views.common import player_button, player_page
from games.views.notices.notice_forms import ChoicesForm


@require_http_methods(["GET", "HEAD", "POST"])
@player_page
def settings_page(request: HttpRequest, player: User) -> HttpResponse:
    choices = ChoicesForm(player, request.POST if request.method == "POST" else None)
    if choices.is_valid():
        choices.save()
        messages.success(request, _("Your settings are saved."))
        return redirect("notice_settings")
    context = {"choices": choices, "refused_address": bounces.refused_address(player), "zone": zone_of(player)}
    return render(request, "notices/settings.html", context)


@player_button(back_to="notice_settings")
def resume_mail(request: HttpRequest, player: User) -> HttpResponse:
    bounces.forgive(player_id=player.pk, address=bounces.refused_address(player))
    messages.success(request, _("We will try your address again with the next mail."))
    return redirect("notice_settings")


@player_button(back_to="notice_settings")
def test_push(request: HttpRequest, player: User) -> HttpResponse:
    if browser := receivers.browser_of(player, request.session.session_key).first():
        receivers.send_test(player=player, receiver=browser)
    else:
        messages.error(request, _("Push is off in this browser."))
    return redirect("notice_settings")
