"""The puzzles. Those that come with the site need no account, and the others come from reviews."""

from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.preferences import zone_of_reader
from games.costs import charge
from games.display.narration import Facts
from games.learn.puzzles import collection, missed
from games.learn.puzzles.attempt import TITLES, PuzzleAttempt
from games.learn.puzzles.puzzle import Puzzle
from games.matches import reading
from games.people.progress import solved_by
from games.study import records, reviews
from games.views.common import player_of
from games.views.learning.learn import answer_exercise
from games.views.learning.study import finished_match

# A puzzle replays its match, and so many actions cost as much as a page.
ACTIONS_A_PAGE = 25


def _numbered(number: int) -> Puzzle:
    if number not in collection.puzzles():
        raise Http404
    return collection.puzzles()[number]


def of_the_day(request: HttpRequest) -> dict[str, object]:
    number = collection.number_of_the_day(timezone.localdate(timezone=zone_of_reader(request)))
    return {"number": number, "title": TITLES[_numbered(number).kind], "grade": _numbered(number).grade}


@require_safe
def puzzle_list(request: HttpRequest) -> HttpResponse:
    listed = sorted((one.grade, number, one.kind) for number, one in collection.puzzles().items())
    grades = {
        grade: [(number, TITLES[kind]) for _, number, kind in group]
        for grade, group in groupby(listed, lambda row: row[0])
    }
    player = player_of(request)
    own = missed.costliest(reviews.latest_mistakes(player)) if player else []
    context = {
        "grades": grades,
        "puzzle_of_the_day": of_the_day(request),
        "solved": solved_by(player),
        "own": [(one, TITLES[one.kind]) for one in own],
    }
    return render(request, "learn/puzzles.html", context)


@require_safe
@never_cache
def todays_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect("puzzle", of_the_day(request)["number"])


@require_safe
def puzzle_page(request: HttpRequest, number: int) -> HttpResponse:
    puzzle = _numbered(number)
    onward = reverse("puzzle", args=[number % len(collection.puzzles()) + 1])
    return _page(request, PuzzleAttempt(puzzle, []), number=number, grade=puzzle.grade, next=onward)


def _page(request: HttpRequest, attempt: PuzzleAttempt, **context: object) -> HttpResponse:
    opening = {**attempt.to_json(), "frame": attempt.frame(), "watched": attempt.watched}
    opening |= attempt.answer() if "answer" in request.GET else {}
    return render(request, "learn/puzzle.html", {**context, "title": TITLES[attempt.puzzle.kind], "opening": opening})


# CSRF is not checked, because the view reads no cookie and changes nothing.
@csrf_exempt
@require_POST
def puzzle_play(request: HttpRequest, number: int) -> HttpResponse:
    puzzle = _numbered(number)
    return answer_exercise(request, lambda actions: PuzzleAttempt(puzzle, actions))


def _missed(request: HttpRequest, match_id: str, turn: int) -> tuple[Puzzle, Facts]:
    """Whoever may read the review may try its puzzles."""
    match = finished_match(request, match_id)
    mistakes = (reviews.stored_review(match) or {}).get("mistakes", ())
    if not (mistake := next((one for one in mistakes if one["turn"] == turn and one["is_puzzle"]), None)):
        raise Http404
    charge(request, mistake["step"] // ACTIONS_A_PAGE)
    return missed.puzzle_of(mistake, records.record_of(match)), reading.players_of(match)


@require_safe
@never_cache
def own_puzzle_page(request: HttpRequest, match_id: str, turn: int) -> HttpResponse:
    puzzle, players = _missed(request, match_id, turn)
    return _page(request, PuzzleAttempt(puzzle, [], players), turn=turn, next=reverse("puzzles"))


# CSRF is not checked, because the view changes nothing.
@csrf_exempt
@require_POST
def own_puzzle_play(request: HttpRequest, match_id: str, turn: int) -> HttpResponse:
    puzzle, players = _missed(request, match_id, turn)
    return answer_exercise(request, lambda actions: PuzzleAttempt(puzzle, actions, players))
