"""A club's page, and the ways in and out of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from games import policy
from games.contests.league.members import is_running, league_of
from games.contests.tournaments import reading
from games.errors import Refusal
from games.matches import listing
from games.models import Club, Match
from games.people.clubs import leaders, membership
from games.views.accounts import parents
from games.views.clubs.club_forms import ClubForm, PairForm
from games.views.common import (
    ROWS_A_PAGE,
    log_in_first,
    page_under,
    player_of,
    player_page,
    refusal_shown_on,
    show_refusal,
)


@never_cache
def my_clubs(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), ClubForm(request.POST or None)
    clubs = list(Club.objects.filter(memberships__player=player).order_by("name")) if player else []
    if policy.can(player, "be_led") and clubs:
        return redirect(clubs[0])
    if player is None and request.method == "POST":
        return log_in_first(request, request.path)
    if player and form.is_valid():
        with refusal_shown_on(form):
            return redirect(membership.create(leader=player, name=form.cleaned_data["name"]))
    return render(request, "clubs/list.html", {"clubs": clubs, "form": form})


@require_safe
@page_under("club")
def club_page(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club = membership.club_of(club_id, player)
    members = membership.members_of(club)
    playing = listing.unfinished_seats(player).filter(
        match__seats__player__in=[one for one in members if one != player]
    )
    context = {
        "club": club,
        "co_leaders": (co_leaders := leaders.co_leader_ids(club)),
        "is_leader": player.pk in (club.leader_id, *co_leaders),
        "members": members,
        "reachable": policy.club_mates(player).filter(policy.challengeable_by(player)),
        "has_made_accounts": any(policy.can(member, "be_led") for member in members),
        "league": (league := league_of(club)),
        "has_league": is_running(league),
        "tournaments": reading.listed_for(player).filter(club=club)[:ROWS_A_PAGE],
        "seats": playing.exclude(match__status=Match.Status.FINISHED)[:ROWS_A_PAGE],
    }
    return render(request, "clubs/club.html", context)


@player_page
def join(request: HttpRequest, player: User, link_key: str) -> HttpResponse:
    try:
        club = membership.with_link(link_key)
        is_a_member = club.memberships.filter(player=player).exists()
        if not is_a_member and parents.is_locked_for(request, player):
            return parents.ask_for_the_pin(request)
        if request.method == "POST" or is_a_member:
            return redirect(membership.join(link_key=link_key, player=player))
    except Refusal as refusal:
        show_refusal(request, refusal)
        return redirect("clubs")
    return render(request, "clubs/join.html", {"club": club})


@require_POST
@page_under("club")
def leave(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    membership.leave(club_id=club_id, player=player)
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@require_POST
@page_under("club")
def renew_link(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    membership.renew_link(membership.led_by(club_id, player))
    messages.success(request, _("The club has a new link, and the old one no longer works."))
    return redirect("club", club_id)


@page_under("club")
def pair(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club = membership.led_by(club_id, player)
    form = PairForm(request.POST or None, membership.members_of(club))
    if form.is_valid():
        chosen = {name: form.cleaned_data[name] for name in ("first", "second")}
        with refusal_shown_on(form):
            match = membership.pair_members(club_id=club_id, leader=player, terms=form.terms(), **chosen)
            names = {side: seat.shown_name for side, seat in match.sides.items()}
            messages.success(request, _("The match of %(red)s against %(blue)s has begun.") % names)
            return redirect(club)
    return render(request, "clubs/pair.html", {"club": club, "form": form})
