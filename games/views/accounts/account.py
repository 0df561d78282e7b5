"""My account: preferences, vacation, and downloading or deleting it all."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import children, preferences
from accounts.forms import PasswordForm
from accounts.guest_codes import code_of, link_of
from accounts.models import User
from games import policy
from games.display.refusals import message_of
from games.errors import Malformed
from games.limits import RateLimited
from games.matches.beside_play import online
from games.matches.timing import vacation
from games.models import Match
from games.models.terms import MatchKind
from games.people import account, audience, bot_accounts, export, guests
from games.views.accounts import parents
from games.views.common import player_button, player_page
from games.views.forms import AudienceForm, PreferencesForm
from games.views.streaming import json_download


@player_page
def account_page(request: HttpRequest, player: User) -> HttpResponse:
    blocked = (one.blocked for one in player.blocks.select_related("blocked").order_by("blocked__name_key"))
    blocks = [(one.username, one.shown_name_to(player)) for one in blocked]
    if policy.can(player, "sign_up"):
        facts = {"idle_days": guests.IDLE_AFTER.days, "code": code_of(player), "link": link_of(player)}
        return render(request, "accounts/guest.html", {"blocks": blocks, **facts})
    chosen = {"time_zone": player.time_zone, "hides_presence": player.hides_presence}
    form = PreferencesForm(request.POST or None, initial=chosen)
    if form.is_valid():
        preferences.set_time_zone(user=player, time_zone=form.cleaned_data["time_zone"])
        online.choose(player=player, is_shown=not form.cleaned_data["hides_presence"])
        messages.success(request, _("Saved."))
        return redirect("account")
    context = {
        "form": form,
        "vacation": vacation.current(player),
        "not_stopped": vacation.not_stopped(player),
        "vacation_left": vacation.allowance_left(player),
        "vacation_days": vacation.YEARLY_ALLOWANCE.days,
        "blocks": blocks,
        "audience": AudienceForm(initial={name: getattr(player, name) for name in AudienceForm.base_fields}),
        "names": children.shown_as(player) if player.login_name else "",
    }
    return render(request, "accounts/account.html", context)


@player_button(back_to="account")
def choose_audience(request: HttpRequest, player: User) -> HttpResponse:
    if not (form := AudienceForm(request.POST)).is_valid():
        raise Malformed(_("Choose one of the values that are offered."))
    audience.choose(player=player, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("account")


@player_button(back_to="account")
def start_vacation(request: HttpRequest, player: User) -> HttpResponse:
    vacation.start(player=player)
    messages.success(request, _("Enjoy your vacation."))
    return redirect(f"{reverse('account')}#vacation")


@player_button(back_to="account")
def end_vacation(request: HttpRequest, player: User) -> HttpResponse:
    vacation.end(player=player)
    messages.success(request, _("Welcome back. Your clocks are running again."))
    return redirect("my_matches")


@player_page
def download_data(request: HttpRequest, player: User) -> HttpResponse:
    try:
        parts = export.export_in_parts(player)
    except RateLimited as refusal:
        messages.error(request, message_of(refusal))
        return redirect("account")
    return json_download(request, parts, filename="steal-the-flag-data.json")


@player_page
def delete_account(request: HttpRequest, player: User) -> HttpResponse:
    if parents.is_locked_for(request, player):
        return parents.ask_for_the_pin(request)
    form = PasswordForm(request.POST or None, player=player)
    if policy.can(player, "sign_up"):
        del form.fields["password"]
    if club := player.led_clubs.first():
        messages.info(request, _("You lead a club. First hand it over to a co-leader, or delete it."))
        return redirect(club)
    if form.is_valid():
        account.delete_account(player=player)
        logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("front")
    live = player.seats.filter(match__status=Match.Status.PLAYING).exclude(match__kind=MatchKind.ONE_DEVICE).count()
    context = {"form": form, "live_matches": live, "has_bots": bot_accounts.bots_of(player).exists()}
    return render(request, "accounts/delete.html", context)
