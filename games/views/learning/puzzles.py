"""The puzzles. They need no account."""

from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.preferences import zone_of_reader
from games.display.coaching import steps_in_words
from games.engine import Rules
from games.learn.puzzles import collection
from games.learn.puzzles.attempt import TITLES, PuzzleAttempt, reason_of
from games.learn.puzzles.puzzle import Puzzle
from games.people.progress import solved_by
from games.views.common import player_of
from games.views.learning.learn import answer_exercise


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
    context = {"grades": grades, "puzzle_of_the_day": of_the_day(request), "solved": solved_by(player_of(request))}
    return render(request, "learn/puzzles.html", context)


@require_safe
@never_cache
def todays_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect("puzzle", of_the_day(request)["number"])


@require_safe
def puzzle_page(request: HttpRequest, number: int) -> HttpResponse:
    puzzle = _numbered(number)
    attempt = PuzzleAttempt(puzzle, [])
    opening = {**attempt.to_json(), "frame": attempt.frame(), "watched": attempt.watched}
    if "answer" in request.GET:
        opening["answer"] = puzzle.answer
    context = {
        "number": number,
        "title": TITLES[puzzle.kind],
        "grade": puzzle.grade,
        "next": number % len(collection.puzzles()) + 1,
        "answer": "answer" in opening
        and f"{steps_in_words(puzzle.answer, Rules.from_json(puzzle.rules))} {reason_of(puzzle)}",
        "opening": opening,
    }
    return render(request, "learn/puzzle.html", context)


# CSRF is not checked, because the view reads no cookie and changes nothing.
@csrf_exempt
@require_POST
def puzzle_play(request: HttpRequest, number: int) -> HttpResponse:
    puzzle = _numbered(number)
    return answer_exercise(request, lambda actions: PuzzleAttempt(puzzle, actions))
