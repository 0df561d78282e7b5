"""What is left of a match to study: its replay, its record and its dice."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import SIDES, Refusal
from games.engine.record import fingerprint_of
from games.matches import access
from games.models import Match
from games.study import dice_log, records, replay

# In the units of the chart's viewBox.
BAR_PITCH, BASELINE, TALLEST_BAR = 30, 120, 100


def _finished_match(match_id: str) -> Match:
    try:
        return access.finished_match(match_id)
    except Refusal:
        raise Http404 from None


@require_safe
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = _finished_match(match_id)
    return render(request, "learn/replay.html", {"match": match, "replay": replay.replay_of(match)})


@require_safe
def record_file(request: HttpRequest, match_id: str) -> HttpResponse:
    match = _finished_match(match_id)
    headers = {"Content-Disposition": f'attachment; filename="steal-the-flag-{match.pk}.json"'}
    return JsonResponse(records.record_of(match), headers=headers)


@require_safe
@never_cache
def dice_page(request: HttpRequest, match_id: str) -> HttpResponse:
    player = request.user if request.user.is_authenticated else None
    try:
        match = dice_log.match_with_dice(match_id=match_id, player=player)
    except Refusal:
        raise Http404 from None
    rolls = dice_log.rolls_of(match)
    lucks = {side: dice_log.luck_of([roll for roll in rolls if roll.turn.side == side]) for side in SIDES}
    # One scale for both charts, so that they can be compared.
    tallest = max(max(tally.thrown, tally.expected) for luck in lucks.values() for tally in luck.sums.values())
    sides = [
        {"seat": match.sides[side], "luck": luck, "bars": _bars(luck, tallest), "verdict": _verdict(luck)}
        for side, luck in lucks.items()
    ]
    context = {
        "match": match,
        "seed": dice_log.revealed_seed(match),
        "fingerprint": fingerprint_of(records.record_of(match)) if match.status == Match.Status.FINISHED else None,
        "rolls": rolls,
        "sides": sides,
        "acceptor": match.acceptor,
    }
    return render(request, "learn/dice.html", context)


def _bars(luck: dice_log.Luck, tallest: float) -> list[dict[str, Any]]:
    def level(count: float) -> int:
        return BASELINE - round(TALLEST_BAR * count / tallest)

    return [
        {
            "sum": total,
            "tally": tally,
            "x": BAR_PITCH * place + BAR_PITCH // 2,
            "top": level(tally.thrown),
            "odds": level(tally.expected),
            "label": level(max(tally.thrown, tally.expected)) - 6,
        }
        for place, (total, tally) in enumerate(luck.sums.items())
    ]


def _verdict(luck: dice_log.Luck) -> str:
    gap = round(luck.pips.thrown - luck.pips.expected)
    if gap == 0:
        return "Exactly what the odds expect."
    word, beyond = ("above", luck.chance_of_less) if gap > 0 else ("below", luck.chance_of_more)
    times = 100 * (1 - beyond)
    often = "less than once" if times < 1 else "about once" if times < 1.5 else f"about {times:.0f} times"
    return f"{abs(gap)} {word} the odds. Fair dice end up at least that far {word} {often} in 100."
