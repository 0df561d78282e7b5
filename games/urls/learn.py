from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from django.urls import path

from games.costs import costs
from games.learn.tutorial import MOST_ACTIONS
from games.views import learn, study


def _lesson_cost(request: HttpRequest) -> int:
    """A lesson is played from its start each time, and each action in it is a JSON object."""
    try:
        return 1 + min(request.body.count(b"{"), MOST_ACTIONS) // 2
    except RequestDataTooBig:
        # The view refuses it unread.
        return 1


urlpatterns = [
    path("rules/", learn.rules_page, name="rules"),
    path("tutorial/", learn.tutorial_page, name="tutorial"),
    path("tutorial/<slug:slug>/", learn.tutorial_page, name="lesson"),
    path("tutorial/<slug:slug>/play/", costs(_lesson_cost)(learn.tutorial_play), name="lesson-play"),
    path("matches/<slug:match_id>/replay/", costs(35)(study.replay_page), name="replay"),
    path("matches/<slug:match_id>/record.json", costs(3)(study.record_file), name="record"),
    path("matches/<slug:match_id>/dice/", costs(10)(study.dice_page), name="dice"),
]
