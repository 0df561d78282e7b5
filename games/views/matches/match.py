"""The page that a match's link opens."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts import links
from accounts.models import User
from games import policy
from games.contests import ladder
from games.display import coaching
from games.errors import Refusal
from games.matches import access, newcomers, reading, sql, tallies
from games.matches.beside_play import lent_seats, watching
from games.matches.starting import live, practice
from games.models import Match, Seat
from games.models.terms import BY_INVITATION, Origin
from games.policy.meeting import Purpose
from games.study import reviews
from games.views.common import player_of
from games.views.matches.challenge import challenge_page, may_see_challenge


@require_safe
@never_cache
@ensure_csrf_cookie
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    """Shows the challenge, and later the board to its players. Others get the replay once it is over."""
    player = player_of(request)
    try:
        match = access.get_match(match_id)
    except Refusal:
        again = player and practice.replacement_of(match_id, player)
        return redirect(again) if again else _hidden(request)
    if match.started_at is None:
        # Quick pairing withdraws a player's challenge when it finds him a match in another's.
        was_his = (
            match.origin == Origin.QUICK and match.status == Match.Status.FINISHED and match.maker.player == player
        )
        if was_his and (seat := live.live_seats().filter(player=player).first()):
            return redirect("match", seat.match_id)
        return challenge_page(request, match) if may_see_challenge(match, player) else _hidden(request)
    if player and lent_seats.holds_both(request.session, match):
        return render(request, "games/match.html", _curtain_of(match))
    if player and match.is_played_by(player):
        response = render(request, "games/match.html", _board_of(match, player))
        if links.remembered_invitation(request) == match.pk:
            links.forget_invitation(response)
        return response
    if not policy.may_watch(player, match):
        return _hidden(request)
    if match.status == Match.Status.FINISHED:
        return redirect("replay", match.pk)
    if match.origin not in BY_INVITATION:
        return _hidden(request)
    # Saying that the invitation is taken gives nothing away, because trying to accept it would say the same.
    if player:
        return render(request, "site/challenge/taken.html", status=404)
    messages.info(request, _("This match has begun. Log in to play on. If it is not yours, ask for a new link."))
    return _hidden(request)


def _curtain_of(match: Match) -> dict[str, Any]:
    """The context for a shared device. Either player may be looking, so it holds neither side's view."""
    return {"match": match, "view": reading.common_view(match), "curtain": match.mover, "is_shared": True}


def _board_of(match: Match, player: User) -> dict[str, Any]:
    if match.same_device and match.status == Match.Status.PLAYING:
        return _curtain_of(match)
    seat = (
        match.sides["blue" if match.winner == "blue" else "red"] if match.same_device else access.seat_in(match, player)
    )
    context = {"match": match, "view": reading.seat_view(seat), "events": reading.events_of(seat=seat)}
    if match.status == Match.Status.FINISHED and (review := reviews.stored_review(match)):
        context["review_summary"] = coaching.summary(
            review, seat.colour, seat.shown_name if match.same_device else None
        )
    if match.same_device:
        return {**context, "is_shared": True}
    is_slow = match.status == Match.Status.PLAYING and not match.clock.is_live
    others = [is_his_turn for match_id, _clock, is_his_turn in sql.running_matches(player) if match_id != match.pk]
    context |= {"has_a_round": is_slow and bool(others), "has_a_next_match": any(others)}
    if match.status == Match.Status.PLAYING:
        context["has_tips"] = not newcomers.has_played(player, matches=newcomers.MATCHES_WITH_TIPS)
    if level := seat.opponent.computer:
        context |= {"level": level, "next_level": None if match.practice else ladder.level_above(level)}
    if rival := seat.opponent.player:
        purposes: tuple[Purpose, ...] = ("challenge", "chat", "offer_draw", "nudge")
        context["refused"] = policy.refused_among(player, rival, purposes)
        context["score"] = _score_without(seat, player, rival)
    return {**context, "opponent": rival, "seen": watching.seen_of(seat)}


def _score_without(seat: Seat, player: User, rival: User) -> dict[str, int]:
    """Their score in all other matches. The board adds this one's result itself, as soon as there is one."""
    score, result = tallies.tally_of(player).against(rival.pk)._asdict(), seat.match.result
    if result and result.counts:
        score["won" if result.winner == seat.side else "lost" if result.winner else "drawn"] -= 1
    return score


def _hidden(request: HttpRequest) -> HttpResponse:
    """The same answer whether the match is somebody else's or does not exist."""
    if player_of(request) is None:
        return redirect_to_login(request.get_full_path())
    return render(request, "site/challenge/not_yours.html", status=404)
