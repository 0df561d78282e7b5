"""A player's list of matches, and the way through it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import Refusal
from games.matches import access, listing, reading, vacation
from games.models.match import DAY
from games.telling.pictures import field_png
from games.views.common import page_of, player_page, visitor

HEADINGS = {
    listing.MY_TURN: _("Your turn"),
    listing.MY_ANSWER: _("Waiting for your answer"),
    listing.THEIR_TURN: _("Their turn"),
    listing.THEIR_ANSWER: _("Challenges that you made"),
    listing.ONE_DEVICE: _("Two on one device"),
    listing.FINISHED: _("Finished"),
}
THUMBNAIL_WIDTH = 208
WAITING_ON_ME = {"group__in": (listing.MY_TURN, listing.MY_ANSWER)}


@player_page
def my_matches(request: HttpRequest, player: User) -> HttpResponse:
    seats = listing.seats_of(player)
    page = page_of(request, seats.exclude(match__reason="abort", match__started_at=None))
    context = {
        "page": page,
        "groups": [(heading, [seat for seat in page if seat.group == group]) for group, heading in HEADINGS.items()],
        "waiting_on_me": seats.filter(**WAITING_ON_ME).count(),
        "vacation": vacation.current(player),
    }
    return render(request, "site/my_matches.html", context)


@player_page
def next_match(request: HttpRequest, player: User) -> HttpResponse:
    """The most urgent match that waits on the player, other than the one that they come from."""
    leaving = request.GET.get("after")
    for seat in listing.seats_of(player).filter(**WAITING_ON_ME)[:2]:
        if seat.match_id != leaving:
            return redirect(seat.match)
    messages.success(request, _("No other match is waiting on you.") if leaving else _("No match is waiting on you."))
    return redirect("my_matches")


def thumbnail(request: HttpRequest, match_id: str) -> HttpResponse:
    """The field as this player sees it. Its address holds their version, so a browser can keep it."""

    try:
        seat = access.own_seat(match_id=match_id, player=player) if (player := visitor(request)) else None
    except Refusal:
        seat = None
    if seat is None or seat.match.started_at is None:
        raise Http404
    teams = {side: one.team for side, one in seat.match.sides.items()}
    picture = field_png(reading.engine_view(seat), width=THUMBNAIL_WIDTH, teams=teams)
    response = HttpResponse(picture, content_type="image/png")
    is_current = request.GET.get("v") == str(seat.match.version_of(seat.colour))
    patch_cache_control(response, private=True, max_age=30 * DAY if is_current else 0)
    return response
