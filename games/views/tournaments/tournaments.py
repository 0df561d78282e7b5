"""Tournaments as entrants and onlookers see them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from games import policy
from games.contests.tournaments import access, entries, reading, standings
from games.contests.tournaments.sheet import csv_of
from games.display import onlookers
from games.display import tournaments as words
from games.errors import Refusal
from games.matches.reading import public_views
from games.models import Match, Pairing
from games.views.common import View, log_in_first, page_of, page_under, player_of
from games.views.tournaments import lines

ROWS_OF_STANDINGS = 64
# A larger round robin is shown round by round, as a Swiss is.
WIDEST_GRID = 24
# What fits on one screen.
ROWS_IN_THE_ROOM, BOARDS_IN_THE_ROOM, HIGHLIGHTS = 16, 8, 6
# With more live matches, or more other pairings under them, the highlights give up their share of the screen.
BOARDS_BESIDE_HIGHLIGHTS, PAIRINGS_BESIDE_HIGHLIGHTS = 6, 8


def _onlookers_page(view: Callable[[HttpRequest, standings.Table], HttpResponse]) -> View:
    @require_safe
    @never_cache
    @wraps(view)
    def with_table(request: HttpRequest, tournament_id: str) -> HttpResponse:
        try:
            tournament = access.visible(tournament_id, player_of(request))
        except Refusal:
            if player_of(request):
                raise Http404 from None
            return log_in_first(request, request.get_full_path())
        return view(request, standings.table_of(tournament))

    return with_table


@require_safe
@never_cache
def tournament_list(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/list.html", {"page": page_of(request, reading.listed_for(player_of(request)))})


@_onlookers_page
def tournament_page(request: HttpRequest, table: standings.Table) -> HttpResponse:
    tournament = table.tournament
    own = next((row for row in table.rows if row.entry.player_id == request.user.pk), None)
    rounds = Paginator(table.rounds, 1).get_page(request.GET.get("round") or len(table.rounds))
    page = Paginator(table.rows, ROWS_OF_STANDINGS).get_page(request.GET.get("page"))
    is_grid = not tournament.is_swiss and len(table.rows) <= WIDEST_GRID
    reader, shown = player_of(request), table.rounds[rounds.number - 1] if table.rounds else []
    shared, is_maker = _shared(table), policy.runs(reader, tournament)
    context = {
        **shared,
        "own": own,
        "own_games": [game for game in own.games if not game.pairing.result] if own else [],
        "may_enter": entries.has_rounds_to_come(tournament) if own else entries.takes_newcomers(tournament),
        "is_welcome": entries.refusal_to_enter(reader, tournament) is None,
        "is_maker": is_maker,
        "is_unlisted": is_maker and not tournament.club_id and not policy.is_listed(tournament),
        "page": page,
        "columns": [row.entry.player.shown_name for row in page] if is_grid else range(1, len(table.rounds) + 1),
        "lines_of_standings": lines.of_standings(table, list(page), own, is_grid=is_grid, has_podium=shared["podium"]),
        "tie_breaks": [words.TIE_BREAKS[name] for name in table.tie_breaks],
        "shown_round": rounds,
        "lines_of_the_round": lines.of_round(
            shown, reader if is_maker else None, own, leads_the_club=is_maker and bool(tournament.club_id)
        ),
    }
    return render(request, "tournaments/tournament.html", context)


def _shared(table: standings.Table) -> dict[str, Any]:
    tournament = table.tournament
    is_decided = tournament.status == "finished" and tournament.round
    podium = [[row for row in table.rows if row.rank == rank and row.points] for rank in (1, 2, 3)]
    return {"tournament": tournament, "table": table, "podium": podium if is_decided and podium[0] else None}


@_onlookers_page
def room(request: HttpRequest, table: standings.Table) -> HttpResponse:
    """The players can see this screen, so it has only what both sides of a live match know."""
    pairings = [pairing for one_round in table.rounds for pairing in one_round]
    playing = [pairing.match_id for pairing in pairings if not pairing.result][:BOARDS_IN_THE_ROOM]
    live = Match.objects.prefetch_related("seats").defer("state", "field").in_bulk(playing)
    finished = Match.objects.filter(tournament=table.tournament, status=Match.Status.FINISHED, turn__gt=2)
    others = _not_on_a_board(table, playing)[:ROWS_IN_THE_ROOM]
    context = {
        **_shared(table),
        "is_crowded": len(playing) > BOARDS_BESIDE_HIGHLIGHTS or (playing and len(others) > PAIRINGS_BESIDE_HIGHLIGHTS),
        "rows": table.rows[:ROWS_IN_THE_ROOM],
        "boards": [onlookers.board_of(view) for view in public_views([live[match_id] for match_id in playing])],
        "pairings": list(map(lines.Board.of, others)),
        "highlights": finished.filter(annulled=False)
        .order_by("-finished_at")
        .values_list("pk", flat=True)[:HIGHLIGHTS],
    }
    return render(request, "tournaments/room.html", context)


def _not_on_a_board(table: standings.Table, playing: list[str | None]) -> list[Pairing]:
    return [pairing for pairing in table.rounds[-1] if pairing.match_id not in playing] if table.rounds else []


@_onlookers_page
def sheet(request: HttpRequest, table: standings.Table) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    return HttpResponse(csv_of(table), content_type="text/csv; charset=utf-8", headers=headers)


@require_POST
@page_under("tournament")
def join(request: HttpRequest, player: User, tournament_id: str) -> HttpResponse:
    return redirect(entries.join(tournament_id=tournament_id, player=player, nonce=request.POST.get("nonce") or None))


@page_under("tournament")
def leave(request: HttpRequest, player: User, tournament_id: str) -> HttpResponse:
    if request.method == "POST":
        return redirect(entries.leave(tournament_id=tournament_id, player=player))
    tournament = access.visible(tournament_id, player)
    context = {"tournament": tournament, "may_come_back": entries.has_rounds_to_come(tournament)}
    return render(request, "tournaments/leave.html", context)
