"""Two entrants who play their match on one device."""

from functools import partial

from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.forms import CODE_INPUT
from accounts.models import User
from games import policy
from games.engine import SIDES
from games.errors import Refusal
from games.matches import access
from games.matches.beside_play import lent_seats
from games.models import Match
from games.views.clubs.cards import card_holder
from games.views.common import page_under
from games.wording import gettext_noop


class ProofForm(forms.Form):
    """Each player but the one who is logged in shows that he is there, by his card or his password."""

    def __init__(self, request: HttpRequest, match: Match, player: User) -> None:
        super().__init__(request.POST or None)
        self.request = request
        for side in SIDES:
            if (other := match.sides[side].player) and other != player:
                label = _("The code on %(name)s’s card") if policy.can(other, "be_led") else _("%(name)s’s password")
                self.fields[side] = forms.CharField(
                    label=label % {"name": other.shown_name},
                    strip=False,
                    max_length=300,
                    widget=forms.PasswordInput(CODE_INPUT if policy.can(other, "be_led") else {"autocomplete": "off"}),
                    validators=[partial(self._prove, other)],
                )

    def _prove(self, other: User, typed: str) -> None:
        if not policy.can(other, "be_led"):
            if not get_adapter().reauthenticate(other, typed):
                raise get_adapter().validation_error("username_password_mismatch")
        elif card_holder(self.request, typed) != other:
            raise forms.ValidationError(_("That is someone else’s card."))


@sensitive_post_parameters()
@page_under("match")
def play_together(request: HttpRequest, player: User, match_id: str) -> HttpResponse:
    match = _own_or_organised(match_id, player)
    if not lent_seats.may_be_shared(match):
        raise Refusal("not_possible", gettext_noop("Only a running match of a tournament can move to one device."))
    form = ProofForm(request, match, player)
    if form.is_valid():
        lent_seats.lend_both(request.session, match)
        lent_seats.release_clock(request.session, match.pk)
    if lent_seats.holds_both(request.session, match):
        return redirect(match)
    # Hold the clock only in a club or for the organiser, because a stranger could open this page just to win time.
    if match.tournament and (match.tournament.club_id or match.tournament.maker_id == player.pk):
        lent_seats.hold_clock(request.session, match.pk)
    return render(request, "tournaments/together.html", {"match": match, "form": form})


@require_POST
@page_under("match")
def play_apart(request: HttpRequest, player: User, match_id: str) -> HttpResponse:
    match = _own_or_organised(match_id, player)
    lent_seats.give_back(request.session, match.pk)
    return redirect(match.tournament or match)


def _own_or_organised(match_id: str, player: User) -> Match:
    match = access.get_match(match_id)
    if match.is_played_by(player) or (match.tournament and policy.runs(player, match.tournament)):
        return match
    raise access.not_found()
