"""The page that a match's link opens."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.engine import Refusal
from games.models import Match
from games.services import access, reading
from games.views.challenge import challenge_page
from games.views.common import visitor


@require_safe
@never_cache
@ensure_csrf_cookie
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    """The challenge, then the board for its players, and once it is over the replay for everyone else."""
    player = visitor(request)
    try:
        match = access.get_match(match_id)
    except Refusal:
        return _hidden(request)
    seat = match.seat_of(player) if player else None
    if match.started_at is None:
        # A visitor is shown an invitation too: they may have to sign up for it.
        invited = access.is_open_to(match, player) if player else match.guest.is_open
        return challenge_page(request, match) if seat or invited else _hidden(request)
    if seat:
        context = {"match": match, "view": reading.seat_view(seat), "events": reading.events_of(seat=seat)}
        return render(request, "games/match.html", context)
    if match.status == Match.Status.FINISHED:
        return redirect("replay", match.pk)
    if player and match.by_invitation:
        # No more than trying to accept it would tell them.
        return render(request, "site/challenge/taken.html", status=404)
    return _hidden(request)


def _hidden(request: HttpRequest) -> HttpResponse:
    """The same answer whether the match is somebody else's or does not exist."""
    if visitor(request) is None:
        return redirect_to_login(request.get_full_path())
    raise Http404
