"""The leader's pages for the accounts that his club makes."""

from collections.abc import Callable, Sequence
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.forms import PasswordForm
from accounts.models import User
from accounts.shown_once import SecretForm
from config.plumbing.addresses import is_this_machine_only
from games import policy
from games.costs import charge
from games.models import Club
from games.people.clubs import cards, leaders, made_accounts, membership, moving_on, name_lists
from games.views.clubs.club_forms import ListForm, NicknameForm, NicknamesForm
from games.views.common import page_under, refusal_shown_on
from games.views.streaming import json_download

MEMBER_ACTS: dict[str, Callable[..., None]] = {
    "appoint": leaders.appoint,
    "dismiss": leaders.dismiss,
    "hand_over": leaders.hand_over,
    "offer": partial(moving_on.offer, is_offered=True),
    "withdraw_offer": partial(moving_on.offer, is_offered=False),
}


@page_under("club")
def add(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    """Four steps: the pasted list, the place of the given names in it, the nicknames to check, and the cards."""
    club = membership.led_by(club_id, player)
    taken = made_accounts.names_in(club)
    if "pasted" not in request.POST:
        return _read_list(request, club, taken)
    form, sent = NicknamesForm(request.POST, taken), SecretForm(request)
    charge(request, _cost_of_cards(len(form.fields)))
    if printed := cards.in_force(made_accounts.made_by(club), sent.seed):
        return _cards(request, club, printed)
    if form.is_valid():
        if not sent.is_new():
            return redirect(club)
        with refusal_shown_on(form):
            printed = made_accounts.make(club_id=club_id, leader=player, nicknames=form.nicknames, seed=sent.seed)
            return _cards(request, club, printed)
    return render(request, "clubs/nicknames.html", {"club": club, "form": form})


def _read_list(request: HttpRequest, club: Club, taken: set[str]) -> HttpResponse:
    pasted = ListForm(request.POST or None)
    if not pasted.is_valid() or "change" in request.POST:
        return render(request, "clubs/paste.html", {"club": club, "form": pasted})
    if (first := pasted.place(request.POST.get("first", ""))) is None:
        return render(request, "clubs/columns.html", {"club": club, "form": pasted})
    form = NicknamesForm(None, taken, name_lists.nicknames_of(pasted.cleaned_data["names"], first, taken=taken))
    return render(request, "clubs/nicknames.html", {"club": club, "form": form, "pasted": pasted})


@page_under("club")
def new_cards(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club, sent = membership.led_by(club_id, player), SecretForm(request)
    made, ticked = made_accounts.made_by(club), set(request.POST.getlist("member"))
    if not (chosen := [one.pk for one in made if str(one.pk) in ticked]):
        return render(request, "clubs/new_cards.html", {"club": club, "members": made})
    charge(request, _cost_of_cards(len(chosen)))
    if not (printed := cards.in_force(made, sent.seed)) and sent.is_new():
        printed = made_accounts.replace_cards(club_id=club_id, leader=player, player_ids=chosen, seed=sent.seed)
    return _cards(request, club, printed) if printed else redirect(club)


def _cost_of_cards(count: int) -> int:
    """The rate-limit cost of printing cards, most of which is drawing their QR codes."""
    return count // 2


def _cards(request: HttpRequest, club: Club, printed: Sequence[cards.PrintedCard]) -> HttpResponse:
    """Renders the cards as the direct answer to their form, so that no code is stored, not even in the session."""
    context = {
        "club": club,
        "cards": sorted(printed, key=lambda card: card.player.pk),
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
    if (act := request.POST.get("act", "")) in MEMBER_ACTS:
        MEMBER_ACTS[act](club_id=club_id, leader=player, player_id=member_id)
        messages.success(request, _("Saved."))
        return redirect(request.path if policy.can(member, "be_led") else club)
    form = NicknameForm(request.POST or None, initial={"nickname": member.nickname})
    if form.is_valid():
        with refusal_shown_on(form, "nickname"):
            made_accounts.rename(club_id=club_id, leader=player, player_id=member_id, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(club)
    context = {"club": club, "member": member, "form": form, "member_leads": policy.leads(member, club)}
    return render(request, "clubs/member.html", context)


@page_under("club")
def move(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club = membership.led_by(club_id, player)
    made, ticked = made_accounts.made_by(club), set(request.POST.getlist("member"))
    others = policy.clubs_led_by(player).exclude(pk=club.pk).order_by("-created_at")
    target = next((one for one in others if one.pk == request.POST.get("to")), None)
    if target and ticked:
        chosen = [one.pk for one in made if str(one.pk) in ticked]
        moving_on.move(club_id=club_id, leader=player, player_ids=chosen, to=target.pk)
        messages.success(request, _("The children are now in this club, and their cards still work."))
        return redirect(target)
    if request.method == "POST":
        messages.info(request, _("Tick the children, and choose a club."))
    return render(request, "clubs/move.html", {"club": club, "members": made, "others": others})


@require_safe
@page_under("club")
def export(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    parts = made_accounts.export_in_parts(club_id=club_id, leader=player)
    return json_download(request, parts, filename="steal-the-flag-club.json")


@page_under("club")
def delete(request: HttpRequest, player: User, club_id: str) -> HttpResponse:
    club, form = membership.headed_by(club_id, player), PasswordForm(request.POST or None, player=player)
    if not form.is_valid():
        offered = made_accounts.made_by(club).filter(may_be_kept=True)
        return render(request, "clubs/delete.html", {"club": club, "form": form, "offered": offered})
    with_the_club = "with_the_club" in request.POST
    made_accounts.delete_all(club_id=club_id, leader=player, with_the_club=with_the_club)
    messages.success(request, _("The club is deleted.") if with_the_club else _("The club’s accounts are deleted."))
    return redirect("clubs" if with_the_club else club)
