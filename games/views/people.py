"""The people whom a player has played or follows."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches.starting.pairing import Entrant
from games.people import acquaintances
from games.views.common import ROWS_A_PAGE, player_button, player_page
from games.views.players import player_named


@player_page
def people_page(request: HttpRequest, player: User) -> HttpResponse:
    circle = acquaintances.Circle(player)
    page = Paginator(circle.ids, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "site/people.html", {"page": page, "people": circle.people(list(page))})


@player_button(back_to="people")
def challenge(request: HttpRequest, player: User) -> HttpResponse:
    other = request.POST.get("player", "")
    other_id = int(other) if other.isdecimal() and len(other) < 19 else 0
    return redirect(acquaintances.challenge(Entrant(player, request.POST.get("nonce") or None), other_id=other_id))


@player_button(back_to="people", shown_on="profile")
def follow(request: HttpRequest, player: User, name: str) -> HttpResponse:
    acquaintances.follow(player=player, other=(other := player_named(request, name)))
    messages.success(request, _("%(name)s is now on your page of people.") % {"name": other.shown_name})
    return redirect("profile", other.username)


@player_button(back_to="people", shown_on="profile")
def unfollow(request: HttpRequest, player: User, name: str) -> HttpResponse:
    acquaintances.unfollow(player=player, other=(other := player_named(request, name)))
    return redirect("profile", other.username)
