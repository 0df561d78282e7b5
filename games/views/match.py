"""The page that a match's link opens."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import User
from games.engine import Refusal
from games.services import access, reading


@require_safe
@never_cache
@ensure_csrf_cookie
@login_required
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    player = cast(User, request.user)
    try:
        seat = access.own_seat(match_id=match_id, player=player)
    except Refusal:
        raise Http404 from None
    context = {"match": seat.match, "view": reading.seat_view(seat), "events": reading.events_of(seat=seat)}
    return render(request, "games/match.html", context)
