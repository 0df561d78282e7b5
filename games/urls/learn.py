from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from django.urls import path

from games.costs import costs
from games.learn.tutorial import MOST_ACTIONS
from games.views.learning import coach, learn, puzzles, rule_sets, study


def _lesson_cost(request: HttpRequest) -> int:
    """A lesson is played from its start each time, and each action in it is a JSON object."""
    try:
        return 1 + min(request.body.count(b"{"), MOST_ACTIONS) // 2
    except RequestDataTooBig:
        # The view refuses an oversized body without playing it, so it costs no more than a page.
        return 1


urlpatterns = [
    path("rules/", learn.rules_page, name="rules"),
    path("rules/sets/", rule_sets.rule_sets_page, name="rule_sets"),
    path("tutorial/", learn.tutorial_page, name="tutorial"),
    path("tutorial/<slug:slug>/", learn.tutorial_page, name="lesson"),
    path("tutorial/<slug:slug>/play/", costs(_lesson_cost)(learn.tutorial_play), name="lesson-play"),
    path("puzzles/", costs(2)(puzzles.puzzle_list), name="puzzles"),
    path("puzzles/today/", puzzles.todays_puzzle, name="todays_puzzle"),
    path("puzzles/<int:number>/", costs(8)(puzzles.puzzle_page), name="puzzle"),
    path("puzzles/<int:number>/play/", costs(8)(puzzles.puzzle_play), name="puzzle-play"),
    path("matches/<slug:match_id>/replay/", costs(study.REPLAY_COST)(study.replay_page), name="replay"),
    path("matches/<slug:match_id>/replay.json", costs(study.REPLAY_COST)(study.replay_file), name="replay_file"),
    path("matches/<slug:match_id>/review/", costs(2)(coach.review), name="review"),
    path("matches/<slug:match_id>/review.json", costs(2)(coach.review_file), name="review_file"),
    path("matches/<slug:match_id>/puzzles/<int:turn>/", costs(8)(puzzles.own_puzzle_page), name="own_puzzle"),
    path("matches/<slug:match_id>/puzzles/<int:turn>/play/", costs(8)(puzzles.own_puzzle_play)),
    path("matches/<slug:match_id>/practice/", costs(20)(coach.try_from_here), name="try_from_here"),
    path("matches/<slug:match_id>/record.json", costs(3)(study.record_file), name="record"),
    path("matches/<slug:match_id>/dice/", costs(10)(study.dice_page), name="dice"),
]
