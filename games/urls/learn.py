from django.urls import path

from games.views import learn, learn_replay

urlpatterns = [
    path("rules/", learn.rules_page, name="rules"),
    path("tutorial/", learn.tutorial_page, name="tutorial"),
    path("tutorial/<slug:slug>/", learn.tutorial_page, name="lesson"),
    path("tutorial/<slug:slug>/play/", learn.tutorial_play, name="lesson-play"),
    path("matches/<slug:match_id>/replay/", learn_replay.replay_page, name="replay"),
    path("matches/<slug:match_id>/record.json", learn_replay.record_file, name="record"),
    path("matches/<slug:match_id>/dice/", learn_replay.dice_page, name="dice"),
]
