"""The page on which a challenge waits, and the answer to it."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import links
from accounts.models import User
from config.plumbing.addresses import is_this_machine_only
from games import policy
from games.errors import Refusal
from games.matches import access
from games.matches.starting import challenges, quick_pairing
from games.matches.starting.pairing import Entrant
from games.models import Match
from games.models.terms import CLOCKS, SLOW_CLOCKS
from games.views.accounts.guests import may_play, player_or_new_guest
from games.views.common import log_in_first, player_button, player_of, show_refusal
from games.views.forms import SeatForm


def may_see_challenge(match: Match, reader: User | None) -> bool:
    if reader is None:
        return match.invitee.is_open
    return match.is_played_by(reader) or access.is_open_to(match, reader)


def waiting_invitation(request: HttpRequest) -> Match | None:
    """The challenge that this browser was last offered, for as long as it can be accepted."""
    try:
        match = access.get_match(links.remembered_invitation(request) or "")
    except Refusal:
        return None
    return match if match.status == Match.Status.WAITING and may_see_challenge(match, player_of(request)) else None


def challenge_page(request: HttpRequest, match: Match, form: SeatForm | None = None) -> HttpResponse:
    """The page of a match that has not started. The caller must have checked `may_see_challenge`."""
    player = player_of(request)
    is_maker = player is not None and match.maker.player == player
    match.maker.reader = player
    if match.status == Match.Status.FINISHED:
        page = "closed"
    elif match.invitee.computer:
        page = "computer"
    else:
        page = "waiting" if is_maker else "offer"
    context: dict[str, object] = {
        "match": match,
        "is_maker": is_maker,
        "form": form or SeatForm(player=player),
        "may_accept": policy.can(player, "play_rated" if match.rated else "start_matches"),
        "picture": settings.BASE_URL + static("icons/invitation.png"),
        "link_is_local": is_this_machine_only(match.full_url),
    }
    if page == "waiting" and match.listed and policy.can(player, "pair_quickly"):
        others = [
            one for one in SLOW_CLOCKS if match.clock.is_slow and one != match.clock_seconds and not match.ruleset
        ]
        context |= {"near": quick_pairing.near(match), "other_clocks": [(one, CLOCKS[one]) for one in others]}
    response = render(request, f"site/challenge/{page}.html", context)
    if page == "offer":
        links.remember_invitation(response, match.pk)
    return response


@require_POST
def accept(request: HttpRequest, match_id: str) -> HttpResponse:
    if not may_play(request):
        return log_in_first(request, reverse("match", args=[match_id]))
    try:
        return _accept(request, access.get_match(match_id))
    except Refusal as refusal:
        show_refusal(request, refusal)
        return redirect("my_matches" if refusal.code != "taken" and player_of(request) else "lobby")


def _accept(request: HttpRequest, match: Match) -> HttpResponse:
    form = SeatForm(request.POST, player=player_of(request))
    if form.has_error("nickname") and match.started_at is None and may_see_challenge(match, None):
        return challenge_page(request, match, form)
    with player_or_new_guest(request, form.cleaned_data.get("nickname", "")) as player:
        if own_id := request.POST.get("instead_of"):
            return redirect(quick_pairing.take_instead(form.entrant(player), own_id=own_id, match_id=match.pk))
        return redirect(challenges.accept(match_id=match.pk, player=player, nonce=form.cleaned_data["nonce"]))


@player_button(back_to="my_matches", shown_on="match")
def decline(request: HttpRequest, player: User, match_id: str) -> HttpResponse:
    match = challenges.decline(match_id=match_id, player=player)
    messages.success(request, _("Challenge withdrawn.") if match.maker.player == player else _("Challenge declined."))
    return redirect("my_matches")


@player_button(back_to="lobby", shown_on="match")
def choose_clocks(request: HttpRequest, player: User, match_id: str) -> HttpResponse:
    chosen = [one for one in SLOW_CLOCKS if str(one) in request.POST.getlist("clock")]
    entrant = Entrant(player, request.POST.get("nonce") or None)
    match = quick_pairing.widen(entrant, match_id=match_id, other_clocks=chosen)
    if match.status == Match.Status.WAITING:
        messages.success(request, _("Saved. You will be paired with whoever asks for one of your clocks."))
    return redirect(match)
