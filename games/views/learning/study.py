"""The pages for studying a match: its replay, its record and its dice."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.record import fingerprint_of
from games.matches import access
from games.models import Match
from games.study import dice_log, luck_chart, records, replay
from games.views.common import player_of, refusal_as_404

REPLAY_COST = 35


def finished_match(request: HttpRequest, match_id: str) -> Match:
    with refusal_as_404():
        return access.finished_match(match_id, player_of(request))


@require_safe
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = finished_match(request, match_id)
    return render(request, "learn/replay.html", {"match": match, "replay": replay.replay_of(match)})


@require_safe
def replay_file(request: HttpRequest, match_id: str) -> HttpResponse:
    return JsonResponse(replay.replay_of(finished_match(request, match_id)))


@require_safe
def record_file(request: HttpRequest, match_id: str) -> HttpResponse:
    match = finished_match(request, match_id)
    headers = {"Content-Disposition": f'attachment; filename="steal-the-flag-{match.pk}.json"'}
    return JsonResponse(records.record_of(match), headers=headers)


@require_safe
@never_cache
def dice_page(request: HttpRequest, match_id: str) -> HttpResponse:
    with refusal_as_404():
        match = dice_log.match_with_dice(match_id=match_id, player=player_of(request))
    rolls = dice_log.rolls_of(match)
    context = {
        "match": match,
        "seed": dice_log.revealed_seed(match),
        "fingerprint": fingerprint_of(records.record_of(match)) if match.status == Match.Status.FINISHED else None,
        "rolls": rolls,
        "sides": luck_chart.charts_of(match, rolls),
        "acceptor": match.acceptor,
        "pairing": match.pairing if match.tournament_id else None,
    }
    return render(request, "learn/dice.html", context)
