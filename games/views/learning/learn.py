"""The rules and the tutorial. Neither needs an account."""

from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from games.api.errors import error_response, parse_object
from games.display.bonuses import words_of
from games.display.rule_sets import differences_of
from games.engine import SIZES, Rules, rules
from games.engine.defaults import default_rules
from games.errors import Refusal
from games.learn import illustrations, tutorial
from games.learn.exercise import Exercise
from games.learn.lessons import LESSONS
from games.matches import access
from games.models import Match, RuleSet
from games.views.common import player_of, refusal_as_404
from games.views.matches.challenge import may_see_challenge, waiting_invitation


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    """The classic rules, or with `?match=` those of a match."""
    if "match" not in request.GET:
        head_starts = {size: default_rules(size).head_start for size in SIZES}
        return _rules_page(
            request, RuleSet.classic_rules("standard"), head_starts=any(head_starts.values()) and head_starts
        )
    with refusal_as_404():
        match = _match_with_rules(request.GET["match"], player_of(request))
    response = _rules_page(request, match.field_and_rules[1], match=match, differences=differences_of(match))
    add_never_cache_headers(response)
    return response


def _match_with_rules(match_id: str, reader: User | None) -> Match:
    """A match that the reader could open, as a challenge, as its player or as a replay."""
    match = access.get_match(match_id)
    if match.started_at is None and may_see_challenge(match, reader):
        return match
    return match if reader and match.is_played_by(reader) else access.finished_match(match_id, reader)


def _rules_page(request: HttpRequest, shown: Rules, **more: object) -> HttpResponse:
    context = {
        "rules": shown,
        "offer": [{**words, "cost": shown.costs[key]} for key, words in words_of(shown).items()],
        "has_rescue": "rescue" in shown.costs,
        "can_hand_over": bool(shown.offers("hand_over")),
        "fixed": rules,
        "sizes": SIZES,
        "figures": illustrations.figures(shown.sight, shown.wood),
    }
    return render(request, "learn/rules.html", {**context, **more})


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
