"""The four ways to start a match. A visitor who takes one becomes a guest."""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.contests import ladder
from games.display.refusals import message_of
from games.errors import Refusal
from games.people.acquaintances import names_to_suggest
from games.views.accounts.guests import may_play, player_or_new_guest
from games.views.common import keep_until_login, log_in_first, player_of, typed_before_login
from games.views.forms import ChallengeForm, ComputerForm, OneDeviceForm, PairingForm
from games.views.rules_form import suggest


@never_cache
def new_match(request: HttpRequest) -> HttpResponse:
    if not may_play(request):
        keep_until_login(request, ChallengeForm)
        return log_in_first(request, request.get_full_path())
    player, name = player_of(request), request.GET.get("opponent", "")
    initial = {"to": "name" if name else request.GET.get("to", "link"), "opponent": name}
    if "suggest" in request.POST:
        suggestion, chosen = suggest(player, request.POST.get("opponent", ""))
        form = ChallengeForm(player=player, initial=request.POST.dict() | chosen)
        form.suggestion = suggestion
    else:
        form = ChallengeForm(request.POST or None, player=player, initial=initial | typed_before_login(request))
    if started := _start(request, form):
        return started
    return render(request, "site/new_match.html", {"form": form, "names": names_to_suggest(player)})


@never_cache
def play_computer(request: HttpRequest) -> HttpResponse:
    """Where guests are off, a visitor's click on a level is kept while they sign up, so they need not click again."""
    player = player_of(request)
    if player is None and not settings.GUESTS:
        keep_until_login(request, ComputerForm)
        return redirect(f"{reverse('account_signup')}?{urlencode({'next': request.path})}")
    chosen = player and typed_before_login(request)
    form = ComputerForm(request.POST or chosen or None, player=player)
    if started := _start(request, form):
        return started
    rungs = ladder.rungs_of(player)
    level = form.data.get("computer") if form.is_bound else ladder.next_level(rungs)
    return render(request, "site/play_computer.html", {"form": form, "rungs": rungs, "level": level})


@never_cache
def share_device(request: HttpRequest) -> HttpResponse:
    if not may_play(request):
        return log_in_first(request, request.path)
    form = OneDeviceForm(request.POST or None, player=player_of(request))
    return _start(request, form) or render(request, "site/one_device.html", {"form": form})


@require_POST
def pair_quickly(request: HttpRequest) -> HttpResponse:
    if not may_play(request):
        return log_in_first(request, reverse("lobby"))
    form = PairingForm(request.POST, player=player_of(request))
    if started := _start(request, form):
        return started
    messages.error(request, " ".join(map(str, form.non_field_errors())) or _("Choose one of the clocks."))
    return redirect("lobby")


def _start(
    request: HttpRequest, form: ChallengeForm | ComputerForm | OneDeviceForm | PairingForm
) -> HttpResponse | None:
    """Leads to the new match, or else leaves the form with its errors."""
    if not form.is_valid():
        return None
    try:
        with player_or_new_guest(request, form.cleaned_data["nickname"]) as player:
            return redirect(form.start(player))
    except Refusal as refusal:
        form.add_error("opponent" if refusal.code == "not_found" else None, message_of(refusal))
        return None
