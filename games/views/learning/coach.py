"""A finished match's review, and the button that plays on from one of its turns."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.api.coach import review_reply
from games.api.errors import error_response, status_of
from games.costs import charge, payer_of
from games.display.refusals import message_of
from games.engine import SIDES
from games.errors import Refusal
from games.matches.starting import practice
from games.models import Match, Seat
from games.study import replay, review_page, reviews
from games.views.accounts.guests import may_play, player_or_new_guest
from games.views.common import log_in_first, player_of
from games.views.forms import PracticeForm
from games.views.learning.study import REPLAY_COST, finished_match


@require_safe
@never_cache
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    match = finished_match(request, match_id)
    context: dict[str, Any] = {"match": match}
    try:
        made = reviews.review_of(match, asker=payer_of(request))
    except Refusal as refusal:
        context["refusal"] = message_of(refusal)
        return render(request, "learn/review_waiting.html", context, status=status_of(refusal))
    if made is None:
        return render(request, "learn/review_waiting.html", context, status=202)
    charge(request, REPLAY_COST)
    seat, reader = _reviewed_seat(request, match), player_of(request)
    is_own = bool(reader) and seat.player == reader and not match.same_device
    context |= {
        "seat": seat,
        "replay": replay.replay_of(match),
        "review": review_page.page_of(made, seat, is_own=is_own),
        "form": PracticeForm(player=reader, initial={"computer": practice.level_of(match)}),
    }
    return render(request, "learn/review.html", context)


def _reviewed_seat(request: HttpRequest, match: Match) -> Seat:
    """The seat that `?side=` names, or else the reader's own, or else the loser's."""
    seats, reader = [match.sides[side] for side in SIDES], player_of(request)
    asked = request.GET.get("side")
    return max(
        seats, key=lambda seat: (seat.side == asked, bool(reader) and seat.player == reader, seat.side != match.winner)
    )


@require_safe
@never_cache
def review_file(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        return review_reply(reviews.review_of(finished_match(request, match_id), asker=payer_of(request)))
    except Refusal as refusal:
        return error_response(refusal)


@require_POST
def try_from_here(request: HttpRequest, match_id: str) -> HttpResponse:
    source, back = finished_match(request, match_id), reverse("review", args=[match_id])
    if not may_play(request):
        return log_in_first(request, back)
    form = PracticeForm(request.POST, player=player_of(request))
    if not form.is_valid():
        messages.error(request, _("Choose a turn and an opponent."))
        return redirect(back)
    try:
        chosen = form.cleaned_data
        # The slow replay is done first, because a visitor becomes a guest inside a transaction, which must stay short.
        past = practice.past_of(source, chosen["turn"], payer=payer_of(request), step=chosen["step"] or 0)
        with player_or_new_guest(request) as player:
            return redirect(
                practice.play_on(past=past, player=player, computer=chosen["computer"], nonce=chosen["nonce"])
            )
    except Refusal as refusal:
        messages.error(request, message_of(refusal))
        return redirect(back)
