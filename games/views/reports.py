"""Reporting a player, a tournament or a club."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from config.plumbing.forms import LinesField
from games.contests.tournaments import access
from games.models import Club, Tournament
from games.people import complaints
from games.people.clubs import membership
from games.views.accounts import parents
from games.views.common import (
    View,
    keep_until_login,
    log_in_first,
    player_of,
    refusal_as_404,
    refusal_shown_on,
    typed_before_login,
)
from games.views.players import back_to, player_named

THANKS = _("Thank you. The people who run this site will read your report.")


class ReportForm(forms.Form):
    text = LinesField(
        label=_("What happened?"), max_length=complaints.LONGEST_REPORT, widget=forms.Textarea({"rows": 5})
    )


class PlayerReportForm(ReportForm):
    block = forms.BooleanField(label=_("Block this player too"), required=False)


def _report_page(view: View) -> View:
    """As `player_page`, and what was typed outlives a login."""

    @never_cache
    @wraps(view)
    def with_player(request: HttpRequest, **route: Any) -> HttpResponse:
        if (player := player_of(request)) is None:
            keep_until_login(request, PlayerReportForm)
            return log_in_first(request, request.get_full_path())
        with refusal_as_404():
            return view(request, player, **route)

    return with_player


@_report_page
def report_player(request: HttpRequest, player: User, name: str) -> HttpResponse:
    other = player_named(request, name, or_guest=True)
    form = PlayerReportForm(request.POST or None, initial=typed_before_login(request))
    if form.is_valid():
        with refusal_shown_on(form):
            text, match_id = form.cleaned_data["text"], request.GET.get("match")
            complaints.report(player=player, other=other, text=text, match_id=match_id)
            if form.cleaned_data["block"]:
                complaints.block(player=player, other=other)
            messages.success(request, THANKS)
            return back_to(other)
    return render(request, "site/report.html", {"name": other.shown_name_to(player), "form": form})


@_report_page
def report_tournament(request: HttpRequest, player: User, tournament_id: str) -> HttpResponse:
    tournament = access.visible(tournament_id, player)
    return _report(request, tournament, partial(complaints.report_tournament, player=player, tournament=tournament))


@_report_page
def report_club(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club = membership.club_of(club_id, player)
    return _report(request, club, partial(complaints.report_club, player=player, club=club))


@_report_page
def report_club_by_link(request: HttpRequest, player: User, link_key: str) -> HttpResponse:
    club = membership.with_link(link_key)
    # The page shows the club's name, which a stranger has typed.
    if parents.is_locked_for(request, player):
        return parents.ask_for_the_pin(request)
    return _report(request, club, partial(complaints.report_club, player=player, club=club), then="my_matches")


def _report(
    request: HttpRequest, about: Tournament | Club, send: Callable[..., object], then: str = ""
) -> HttpResponse:
    form = ReportForm(request.POST or None, initial=typed_before_login(request))
    if form.is_valid():
        with refusal_shown_on(form):
            send(text=form.cleaned_data["text"])
            messages.success(request, THANKS)
            return redirect(then or about)
    return render(request, "site/report.html", {"name": about.name, "form": form})
