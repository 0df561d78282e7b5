"""The rules and the tutorial. Neither needs an account."""

from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.api.errors import error_response, parse_object
from games.engine import SIZES, rules
from games.engine.defaults import default_rules
from games.errors import Refusal
from games.learn import illustrations, tutorial
from games.learn.exercise import Exercise
from games.learn.lessons import LESSONS
from games.views.common import refusal_as_404
from games.views.matches.challenge import waiting_invitation


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    head_starts = {size: default_rules(size).head_start for size in SIZES}
    context = {
        "rules": default_rules("standard"),
        "fixed": rules,
        "sizes": SIZES,
        "head_starts": head_starts if any(head_starts.values()) else None,
        "figures": illustrations.figures(),
    }
    return render(request, "learn/rules.html", context)


@require_safe
def tutorial_page(request: HttpRequest, slug: str = LESSONS[0].slug) -> HttpResponse:
    with refusal_as_404():
        lesson = tutorial.lesson_named(slug)
    number, attempt = LESSONS.index(lesson) + 1, tutorial.Attempt(lesson, [])
    context = {
        "lessons": LESSONS,
        "lesson": lesson,
        "number": number,
        "next_lesson": LESSONS[number] if number < len(LESSONS) else None,
        "invitation": waiting_invitation(request),
        "opening": {**attempt.to_json(), "frame": attempt.frame(), "watched": attempt.watched},
    }
    return render(request, "learn/tutorial.html", context)


# It reads no cookie and changes nothing, so a forged request gains nothing.
@csrf_exempt
@require_POST
def tutorial_play(request: HttpRequest, slug: str) -> HttpResponse:
    return answer_exercise(request, lambda actions: tutorial.Attempt(tutorial.lesson_named(slug), actions))


def answer_exercise(request: HttpRequest, play: Callable[[object], Exercise]) -> HttpResponse:
    """Takes `actions`, and answers with the position after them; or, given `plan` or `aids` as well, with that."""
    try:
        body = parse_object(request.body)
        attempt = play(body.get("actions"))
        if "aids" in body:
            return JsonResponse(attempt.aids(body["aids"]))
        return JsonResponse(attempt.plan(body["plan"]) if "plan" in body else attempt.to_json())
    except RequestDataTooBig:
        return error_response(Refusal("too_large", "The request's body is too large."))
    except Refusal as refusal:
        return error_response(refusal)
