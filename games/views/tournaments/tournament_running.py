"""The organiser's pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from games.contests.tournaments import access, entries, making, results, rounds
from games.people.clubs import made_accounts, membership
from games.views.clubs.club_forms import TournamentForm
from games.views.common import page_under, player_page, refusal_as_404, refusal_shown_on
from games.views.tournaments.lines import Board


@player_page
def new_tournament(request: HttpRequest, player: User) -> HttpResponse:
    with refusal_as_404():
        club = membership.led_by(request.GET["club"], player) if "club" in request.GET else None
    form = TournamentForm(request.POST or None, club)
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(making.create(maker=player, plan=form.plan(), club=club))
    return render(request, "tournaments/new.html", {"form": form, "club": club})


@require_POST
@page_under("tournament")
def start(request: HttpRequest, player: User, tournament_id: str) -> HttpResponse:
    meant = next(iter(_numbers(request, "round")), None)
    return redirect(rounds.start_round(tournament_id=tournament_id, player=player, number=meant))


@page_under("tournament")
def end(request: HttpRequest, player: User, tournament_id: str) -> HttpResponse:
    if request.method == "POST":
        return redirect(rounds.end_early(tournament_id=tournament_id, player=player))
    return render(request, "tournaments/end.html", {"tournament": access.run_by(tournament_id, player, lock=False)})


@page_under("tournament")
def entrants(request: HttpRequest, player: User, tournament_id: str) -> HttpResponse:
    """Only the ticks that were changed count, so an old page undoes nothing that has happened since."""
    if request.method == "POST":
        ticked, before = _numbers(request, "member"), _numbers(request, "entered")
        return redirect(
            entries.choose_club_entrants(
                tournament_id=tournament_id,
                player=player,
                entering=ticked - before,
                leaving=before - ticked,
                nonce=request.POST.get("nonce") or None,
            )
        )
    tournament = access.run_by(tournament_id, player, lock=False)
    context = {
        "tournament": tournament,
        "members": made_accounts.made_by(tournament.club) if tournament.club else [],
        "entered": set(tournament.entries.filter(has_withdrawn=False).values_list("player", flat=True)),
    }
    return render(request, "tournaments/entrants.html", context)


@page_under("tournament")
def correct(request: HttpRequest, player: User, tournament_id: str, round_number: int, board: int) -> HttpResponse:
    tournament = access.run_by(tournament_id, player, lock=False)
    if result := request.POST.get("result"):
        results.correct(
            tournament_id=tournament_id, player=player, round_number=round_number, board=board, result=result
        )
        return redirect(f"{tournament.get_absolute_url()}?round={round_number}")
    pairing = results.pairing_to_correct(tournament, player, round_number, board)
    return render(request, "tournaments/correct.html", {"tournament": tournament, "board": Board.of(pairing)})


def _numbers(request: HttpRequest, name: str) -> set[int]:
    return {int(text) for text in request.POST.getlist(name) if text.isdecimal() and len(text) < 16}
