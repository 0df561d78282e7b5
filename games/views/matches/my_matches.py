"""A player's list of matches, and the way through it."""

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.preferences import zone_of_reader
from games.contests.league import members
from games.display import highlights, outfits
from games.display.pictures import field_png
from games.display.tournaments import RESTS
from games.matches import access, listing, reading
from games.matches.beside_play import online
from games.matches.timing import vacation
from games.models import Match, Seat
from games.models.terms import DAY
from games.notices import inbox
from games.views.common import page_of, player_of, player_page, refusal_as_404
from games.views.matches.search_form import SearchForm

HEADINGS = {
    listing.MY_TURN: _("Your turn"),
    listing.MY_ANSWER: _("Waiting for your answer"),
    listing.THEIR_TURN: _("Their turn"),
    listing.THEIR_ANSWER: _("Challenges that you made"),
    listing.ONE_DEVICE: _("Two on one device"),
    listing.FINISHED: _("Finished"),
}
# A shorter list offers no search.
SEARCHED_FROM = 5
THUMBNAIL_WIDTH = 208
PASSED_OVER = "matches_passed_over"
WAITING_ON_ME = {"group__in": (listing.MY_TURN, listing.MY_ANSWER)}


@player_page
def my_matches(request: HttpRequest, player: User) -> HttpResponse:
    seats, finished = listing.unfinished_seats(player), listing.finished_seats(player).exclude(match__started_at=None)
    form = SearchForm(request.GET)
    wanted = form.search().condition(player, zone_of_reader(request)) if form.is_valid() else Q(pk__in=[])
    page = page_of(request, seats.filter(wanted), finished.filter(wanted))
    _add_news(player, list(page))
    context = {
        "page": page,
        "search": form,
        "rested": members.entries_of(player, is_resting=True),
        "rest": RESTS["time"],
        "is_searching": form.has_changed(),
        "is_long": page.paginator.count >= SEARCHED_FROM,
        "groups": [(heading, [seat for seat in page if seat.group == group]) for group, heading in HEADINGS.items()],
        "waiting_on_me": seats.filter(**WAITING_ON_ME).count(),
        "vacation": vacation.current(player),
        "not_stopped": vacation.not_stopped(player),
    }
    return render(request, "site/my_matches.html", context)


def _add_news(player: User, seats: list[Seat]) -> None:
    """Gives each seat what its row says: `highlight`, `has_new_message` and `opponent_is_online`."""
    running = [seat for seat in seats if seat.match.status == Match.Status.PLAYING and not seat.match.same_device]
    events, with_messages = reading.latest_events(running), inbox.with_new_messages(player, seats)
    present = online.online_among(player, {seat.opponent.player_id for seat in running if seat.opponent.player_id})
    for seat in running:
        vars(seat).update(opponent_is_online=seat.opponent.player_id in present)
    for seat in seats:
        highlight = highlights.of_last_turn(events[seat], you=seat.colour) if seat in events else ""
        vars(seat).update(highlight=highlight, has_new_message=seat.match_id in with_messages)


@player_page
def next_match(request: HttpRequest, player: User) -> HttpResponse:
    """Goes round the matches that wait on the player, the most urgent first. One that he passes over comes last."""
    leaving = request.GET.get("after")
    waiting = dict(listing.unfinished_seats(player).filter(**WAITING_ON_ME).values_list("match", "match__turn"))
    earlier = request.session.get(PASSED_OVER, []) if leaving else []
    passed = [match for match, turn in earlier if waiting.get(match) == turn and match != leaving]
    passed += [leaving] if leaving in waiting else []
    request.session[PASSED_OVER] = [(match, waiting[match]) for match in passed]
    for match_id in (*(match for match in waiting if match not in passed), *passed):
        if match_id != leaving:
            return redirect("match", match_id)
    messages.success(request, _("No other match is waiting on you.") if leaving else _("No match is waiting on you."))
    return redirect("my_matches")


def thumbnail(request: HttpRequest, match_id: str) -> HttpResponse:
    """A picture of the action as this player sees it. Its URL holds the player's version, so a browser can cache it."""
    with refusal_as_404():
        seat = access.own_seat(match_id=match_id, player=player) if (player := player_of(request)) else None
    if seat is None or seat.match.started_at is None:
        raise Http404
    teams = outfits.paints_of(reading.players_of(seat.match))
    view = reading.engine_view(seat)
    picture = field_png(view, width=THUMBNAIL_WIDTH, teams=teams, around=highlights.focus_of(view))
    response = HttpResponse(picture, content_type="image/png")
    is_current = request.GET.get("v") == str(seat.match.version_of(seat.colour))
    patch_cache_control(response, private=True, max_age=30 * DAY if is_current else 0)
    return response
