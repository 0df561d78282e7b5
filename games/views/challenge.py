"""Starting a match: making a challenge, the page on which it waits, and the answer."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import links
from accounts.models import User
from config.plumbing.addresses import is_this_machine_only
from games.engine import Malformed, Refusal
from games.matches import access, challenges
from games.models import Match
from games.telling.refusals import message_of
from games.views.common import keeps_what_was_typed, player_button, player_page, typed_before_login, visitor
from games.views.forms import ChallengeForm, ComputerForm, SeatForm

# The session key for the level that a visitor chose before signing up.
CHOSEN_LEVEL = "computer_match"


@keeps_what_was_typed
@player_page
def new_match(request: HttpRequest, player: User) -> HttpResponse:
    name = request.GET.get("opponent", "")
    initial = {"to": "name" if name else request.GET.get("to", "link"), "opponent": name}
    form = ChallengeForm(request.POST or None, player=player, initial=initial | typed_before_login(request))
    return _create(form) or render(request, "site/new_match.html", {"form": form})


@never_cache
def play_computer(request: HttpRequest) -> HttpResponse:
    """A visitor's click on a level is kept while they sign up, so that they need not click again."""
    if (player := visitor(request)) is None:
        request.session[CHOSEN_LEVEL] = {
            name: request.POST[name] for name in ("computer", "size") if name in request.POST
        }
        return redirect(f"{reverse('account_signup')}?{urlencode({'next': request.path})}")
    chosen = request.session.pop(CHOSEN_LEVEL, None)
    form = ComputerForm(request.POST or chosen or None, player=player)
    return _create(form) or render(request, "site/play_computer.html", {"form": form})


def _create(form: ChallengeForm | ComputerForm) -> HttpResponse | None:
    if form.is_valid():
        try:
            return redirect(challenges.create_match(**form.seat(), **form.terms()))
        except Refusal as refusal:
            form.add_error("opponent" if refusal.code == "not_found" else None, message_of(refusal))
    return None


def may_see_challenge(match: Match, reader: User | None) -> bool:
    if reader is None:
        # A visitor is shown an invitation too: they may have to sign up for it.
        return match.invitee.is_open
    return match.seat_of(reader) is not None or access.is_open_to(match, reader)


def waiting_invitation(request: HttpRequest) -> Match | None:
    """The challenge that this browser was last offered, for as long as it can be accepted."""
    try:
        match = access.get_match(links.remembered_invitation(request) or "")
    except Refusal:
        return None
    return match if match.status == Match.Status.WAITING and may_see_challenge(match, visitor(request)) else None


def challenge_page(request: HttpRequest, match: Match) -> HttpResponse:
    """The page of a match that has not started. The caller must have checked `may_see_challenge`."""
    player = visitor(request)
    is_maker = player is not None and match.maker.player == player
    if match.status == Match.Status.FINISHED:
        page = "closed"
    elif match.invitee.computer:
        page = "computer"
    else:
        page = "waiting" if is_maker else "offer"
    context = {
        "match": match,
        "is_maker": is_maker,
        "form": player and SeatForm(player=player),
        "link_is_local": is_this_machine_only(match.full_url),
    }
    response = render(request, f"site/challenge/{page}.html", context)
    if page == "offer":
        links.remember_invitation(response, match.pk)
    return response


@player_button(back_to="my_matches", shown_on="match")
def accept(request: HttpRequest, player: User, match_id: str) -> HttpResponse:
    form = SeatForm(request.POST, player=player)
    if not form.is_valid():
        raise Malformed("Each of your three must be a boy or a girl.")
    seat = form.seat()
    if access.get_match(match_id).invitee.computer:
        # The team was chosen when the match was made.
        del seat["team"]
    try:
        return redirect(challenges.accept(match_id=match_id, **seat))
    except Refusal as refusal:
        if refusal.code != "taken":
            raise
        messages.error(request, message_of(refusal))
        return redirect("lobby")


@player_button(back_to="my_matches", shown_on="match")
def decline(request: HttpRequest, player: User, match_id: str) -> HttpResponse:
    match = challenges.decline(match_id=match_id, player=player)
    messages.success(request, _("Challenge withdrawn.") if match.maker.player == player else _("Challenge declined."))
    return redirect("my_matches")
