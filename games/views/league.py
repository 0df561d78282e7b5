"""The page of the site's league or a club's, and its buttons."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.models import User
from games import policy
from games.contests.league import members, reading, table
from games.contests.tournaments import rounds
from games.display.tournaments import RESTS
from games.errors import Malformed, Refusal
from games.matches import listing
from games.models import Club, Season
from games.models.terms import CLOCKS, SLOW_CLOCKS, Clock, Terms
from games.people.clubs import membership
from games.views.common import ROWS_A_PAGE, log_in_first, player_of, refusal_as_404, show_refusal
from games.views.forms import radio_field, size_field


class JoinForm(forms.Form):
    matches = forms.TypedChoiceField(
        label=gettext_lazy("Matches at a time"), choices=[(n, n) for n in members.MATCHES_AT_A_TIME], coerce=int
    )


class StartForm(forms.Form):
    clock = radio_field(gettext_lazy("Time for a turn"), {one: CLOCKS[one] for one in SLOW_CLOCKS}, SLOW_CLOCKS[-1])
    size = size_field()


@never_cache
def league_page(request: HttpRequest, club_id: str = "") -> HttpResponse:
    player = player_of(request)
    if player is None and (club_id or request.method == "POST"):
        return log_in_first(request, request.path)
    with refusal_as_404():
        club = membership.club_of(club_id, player) if club_id and player else None
    if not (club or policy.can(player, "meet_strangers")):
        return redirect("clubs")
    if request.method == "POST" and player:
        try:
            _act(request, player, club)
        except Refusal as refusal:
            show_refusal(request, refusal)
        return redirect(request.path)
    return render(request, "league/league.html", _context(request, player, club))


def _act(request: HttpRequest, player: User, club: Club | None) -> None:
    act, nonce = request.POST.get("act"), request.POST.get("nonce") or None
    if act == "join":
        members.join(club=club, player=player, matches=_valid(JoinForm(request.POST))["matches"], nonce=nonce)
        messages.success(request, _("You are in. We will tell you whenever you have a new match."))
    elif act in ("save", "come_back"):
        matches = _valid(JoinForm(request.POST))["matches"] if act == "save" else None
        members.change(club=club, player=player, matches=matches, nonce=nonce)
        messages.success(request, _("Saved."))
    elif act == "leave":
        members.leave(club=club, player=player)
        messages.success(request, _("You have left the league. The matches that you are playing go on."))
    elif club and act in ("start", "enter_children", "end"):
        if not policy.leads(player, club):
            raise Refusal("forbidden", _("Only the club’s leader can do that."))
        policy.require(player, "play")
        _lead(request, club, act, nonce)


def _lead(request: HttpRequest, club: Club, act: str, nonce: str | None) -> None:
    if act == "start":
        chosen = _valid(StartForm(request.POST))
        members.start(club=club, terms=Terms(chosen["size"], Clock(int(chosen["clock"]))))
    elif act == "enter_children":
        members.enter_children(club=club, nonce=nonce)
        messages.success(request, _("All the children are in the league, and none is resting."))
    # The season is the one that the leader was looking at, so that an old page cannot end a league that began later.
    elif (league := members.league_of(club)) and request.POST.get("season") == str(league.round):
        rounds.end_as_it_stands(league)


def _valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Malformed(_("Choose one of the values that are offered."))
    return form.cleaned_data


def _context(request: HttpRequest, player: User | None, club: Club | None) -> dict[str, Any]:
    league, asked = members.league_of(club), request.GET.get("season", "")
    if asked and not (asked.isdecimal() and len(asked) < 9):
        raise Http404
    with refusal_as_404():
        season = reading.season_of(league, int(asked) if asked else None)
    entry, is_running = reading.entry_of(league, player), members.is_running(league)
    is_leader = policy.leads(player, club) and policy.can(player, "play")
    rest = entry and player and reading.why_resting(entry, player)
    return {
        "club": club,
        "league": league,
        "season": season,
        "is_past": bool(league and season and season.number < league.round),
        "terms": league.terms if league else members.SITE_TERMS,
        "entry": entry,
        "rest": rest and RESTS[rest],
        "may_join": (is_running or not club) and members.refusal_to_join(player, club) is None,
        "form": JoinForm(initial={"matches": entry.matches_wanted if entry else members.USUAL_MATCHES}),
        "start_form": StartForm() if is_leader and not is_running else None,
        "may_lead": is_leader and is_running,
        "seats": list(listing.unfinished_seats(player).filter(match__tournament=league)) if league and player else [],
        "winners": reading.past_winners(league),
        **(_table(request, season, entry.pk if entry else None) if season else {}),
    }


def _table(request: HttpRequest, season: Season, own_id: int | None) -> dict[str, Any]:
    """The reader's own row is shown under a page that lacks it."""
    rows = table.rows_of(season)
    page = Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
    own = [row for row in rows if row.entry_id == own_id and row not in page]
    best = [row for row in rows[:ROWS_A_PAGE] if season.is_over and row.has_a_medal]
    table.with_entries([*page, *own, *best])
    podium = [[row for row in best if row.rank == rank] for rank in range(1, table.PODIUM + 1)]
    return {"page": page, "rows": [*page, *own], "podium": podium if best else None}
