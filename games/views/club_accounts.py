"""The leader's pages for the accounts that his club makes."""

from collections.abc import Mapping, Sequence

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.forms import PasswordForm
from accounts.models import User
from config.plumbing.addresses import is_this_machine_only
from games.models import Club
from games.people.clubs import made_accounts, membership
from games.people.clubs.cards import PrintedCard
from games.views.club_forms import ListForm, NicknameForm, NicknamesForm
from games.views.common import page_under, refusal_shown_on
from games.views.streaming import json_download


@page_under("club")
def add(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    """Three steps: the pasted list, the nicknames to check, and the cards."""
    club = membership.led_by(club_id, player)
    taken = made_accounts.names_in(club)
    if "pasted" not in request.POST:
        pasted = ListForm(request.POST or None, taken)
        if not pasted.is_valid():
            return render(request, "clubs/paste.html", {"club": club, "form": pasted})
        form = NicknamesForm(None, taken, pasted.cleaned_data["names"])
    elif (form := NicknamesForm(request.POST, taken)).is_valid():
        with refusal_shown_on(form):
            printed = made_accounts.make(club_id=club_id, leader=player, nicknames=list(form.cleaned_data))
            return _cards(request, club, printed, form.cleaned_data)
    return render(request, "clubs/nicknames.html", {"club": club, "form": form})


@page_under("club")
def new_cards(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club = membership.led_by(club_id, player)
    made = list(made_accounts.made_by(club))
    if chosen := [one.pk for one in made if str(one.pk) in request.POST.getlist("member")]:
        return _cards(request, club, made_accounts.replace_cards(club_id=club_id, leader=player, player_ids=chosen), {})
    return render(request, "clubs/new_cards.html", {"club": club, "members": made})


def _cards(request: HttpRequest, club: Club, printed: Sequence[PrintedCard], pasted: Mapping[str, str]) -> HttpResponse:
    """They are the answer to their form, so that no code is ever stored, not even in the session."""
    context = {
        "club": club,
        "cards": [(card, pasted.get(card.player.nickname, "")) for card in printed],
        "address": settings.BASE_URL.partition("://")[2] + reverse("card_login").rstrip("/"),
        "link_is_local": is_this_machine_only(settings.BASE_URL),
    }
    return render(request, "clubs/cards.html", context)


@page_under("club")
def member_page(request: HttpRequest, player: User, club_id: str, member_id: int) -> HttpResponse:
    club = membership.led_by(club_id, player)
    member = membership.member_of(club, member_id)
    if "remove" in request.POST:
        made_accounts.remove(club_id=club_id, leader=player, player_id=member_id)
        messages.success(request, _("%(name)s has been removed from the club.") % {"name": member.shown_name})
        return redirect(club)
    form = NicknameForm(request.POST or None, initial={"nickname": member.nickname})
    if form.is_valid():
        with refusal_shown_on(form, "nickname"):
            made_accounts.rename(club_id=club_id, leader=player, player_id=member_id, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(club)
    return render(request, "clubs/member.html", {"club": club, "member": member, "form": form})


@require_safe
@page_under("club")
def export(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    parts = made_accounts.export_in_parts(club_id=club_id, leader=player)
    return json_download(request, parts, filename="steal-the-flag-club.json")


@page_under("club")
def delete(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club, form = membership.led_by(club_id, player), PasswordForm(request.POST or None, player=player)
    if not form.is_valid():
        return render(request, "clubs/delete.html", {"club": club, "form": form})
    with_the_club = "with_the_club" in request.POST
    made_accounts.delete_all(club_id=club_id, leader=player, with_the_club=with_the_club)
    messages.success(request, _("The club is deleted.") if with_the_club else _("The club’s accounts are deleted."))
    return redirect("clubs" if with_the_club else club)
