"""The routes of the fog aids, and the option that turns them off."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.engine import Rules, action_to_json, generate_field
from games.engine.aids import aids_to_json, whereabouts_to_json
from games.engine.tracking import Tracker
from games.matches import reading
from games.matches.starting import rematches
from games.models import Checkpoint, Match
from games.people import account
from tests.support.api import Api
from tests.support.matches import Game, make_player
from tests.support.pages import browser_of, download_of
from tests.support.random_play import hasty_action


@pytest.fixture(autouse=True)
def _no_limits(settings):
    settings.RATE_LIMITS = {}


def from_scratch(game, events):
    return Tracker(game.match.position.field, "red", game.match.position.rules).follow(events)


def test_checkpoints_give_what_all_the_events_give_now_and_for_each_earlier_turn(ada, ben):
    game = Game.start(ada, ben, field=generate_field("small", 3), rules=Rules(turn_limit=15))
    api, at, chance = Api(ada), f"/matches/{game.id}", random.Random(1)
    while game.match.turn < 14:
        game.act(action_to_json(hasty_action(reading.engine_view(game.match.mover), chance)))
        events = game.events("red")
        expected = {"version": len(events), "enemies": whereabouts_to_json(from_scratch(game, events))}
        assert api.get(f"{at}/whereabouts").json() == expected
    assert sorted(Checkpoint.objects.values_list("turn", flat=True)) == [4, 8, 12]
    for over in (False, True):
        for end in (event for event in events if event["type"] == "end_turn"):
            expected = {"version": end["n"], **aids_to_json(from_scratch(game, events[: end["n"]]), None)}
            assert api.get(f"{at}/aids?turn={end['turn']}").json() == {**expected, "pins": [], "plan": None}
        assert Checkpoint.objects.exists() != over
        assert over or game.resign("red")
    assert api.get(f"{at}/aids?turn={game.match.turn}").json()["message"] == "That turn has not ended yet."


def test_a_late_turn_reads_no_more_than_an_early_one(game, ada, monkeypatch):
    api, followed, follow = Api(ada), [], Tracker.follow
    monkeypatch.setattr(Tracker, "follow", lambda self, events: followed.extend(events) or follow(self, events))

    def cost():
        api.get(f"/matches/{game.id}/aids")
        followed.clear()
        with CaptureQueriesContext(connection) as queries:
            assert api.get(f"/matches/{game.id}/aids").status_code == 200
        return len(queries), len(followed)

    game.pass_turns(6)
    early = cost()
    game.pass_turns(24)
    assert cost() == early


def test_a_plan_tells_its_danger_and_in_the_opponents_turn_its_odds(game, ada):
    api, body = Api(ada), {"child": "red1", "via": [[11, 2]], "aids": True}
    game.place(blue1=(16, 2))
    danger = api.post(f"/matches/{game.id}/plan", body).json()["danger"]
    assert (danger["odds"], danger["seen"]) == ({"throws": 30, "out_of": 36}, ["blue1"])
    game.end_turn()
    assert api.post(f"/matches/{game.id}/plan", body).json()["odds"] == {"throws": 35, "out_of": 36}
    assert api.post(f"/matches/{game.id}/plan", {**body, "aids": False}).json()["refusal"]["code"] == "not_your_turn"


def test_pins_are_private_limited_and_the_same_when_sent_twice(game, ada, ben):
    def pin(at, **more):
        return api.put(f"/matches/{game.id}/pin", {"at": at, **more})

    api, bens = Api(ada), Api(ben).get(f"/matches/{game.id}/aids").content
    assert [pin([3, 3]).json()["pins"] for _ in range(2)] == [[[3, 3]]] * 2
    assert pin([-1, 0]).json()["message"] == "[-1, 0] is off the field."
    assert [pin([q, 0]).status_code for q in range(12)] == [200] * 11 + [409]
    assert Api(ben).get(f"/matches/{game.id}/aids").content == bens
    assert [len(pin([3, 3], pinned=False).json()["pins"]) for _ in range(2)] == [11, 11]
    assert Api(make_player()).put(f"/matches/{game.id}/pin", {"at": [3, 3]}).status_code == 404
    assert len(download_of(ada)["matches"][0]["marks"]["pins"]) == 11
    account.delete_account(player=ada)
    assert game.seat("red").pins == []


def test_a_walk_is_kept_for_one_turn_and_an_old_page_cannot_replace_it(game, ben):
    def keep(turn, via):
        return api.put(f"/matches/{game.id}/next-walk", {"turn": turn, "child": "blue1", "via": via})

    api, plan = Api(ben), {"turn": 2, "child": "blue1", "via": [[14, 29]]}
    assert keep(2, plan["via"]).json()["plan"] == plan
    game.end_turn()
    assert api.get(f"/matches/{game.id}/aids").json()["plan"] == plan
    game.end_turn()
    assert api.get(f"/matches/{game.id}/aids").json()["plan"] is None
    keep(4, plan["via"])
    assert keep(2, plan["via"]).json()["code"] == "stale"
    assert keep(2, []).json()["plan"]["turn"] == 4
    assert keep(4, []).json()["plan"] is None


def test_a_match_without_aids_refuses_each_of_them_to_both_and_so_does_its_rematch(ada, ben):
    made = Api(ada).post("/matches", {"opponent": "ben", "aids": False, "size": "small"}).json()
    assert "no fog aids" in browser_of(ben).get(f"/matches/{made['id']}/").text
    at = f"/matches/{made['id']}"
    assert Api(ben).post(f"{at}/accept", {}).json()["aids"] is False
    for api in (Api(ada), Api(ben)):
        child = f"{api.get(at).json()['you']}1"
        answers = [api.get(f"{at}/whereabouts"), api.get(f"{at}/aids"), api.put(f"{at}/pin", {"at": [0, 0]})]
        answers += [api.post(f"{at}/plan", {"child": child, "aids": True})]
        answers += [api.put(f"{at}/next-walk", {"turn": 2, "child": child, "via": []})]
        assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {(409, "not_possible")}
    Game(made["id"]).pass_turns(2).resign("red")
    assert not rematches.rematch(match_id=made["id"], player=ada).aids


def test_each_form_can_turn_the_aids_off_and_quick_pairing_passes_such_a_challenge_by(ada, ben):
    form = {"size": "small", "no_aids": "on", "to": "lobby", "clock": "259200", "stakes": "casual", "computer": "easy"}
    for page in ("new_match", "play_computer", "share_device"):
        assert browser_of(ada).post(reverse(page), form).status_code == 302
    assert list(Match.objects.values_list("aids", flat=True)) == [False] * 3
    waiting = Api(ben).post("/lobby/pair", {}).json()
    assert (waiting["status"], waiting["aids"]) == ("waiting", True)
    assert Api(ben).get(f"/matches/{waiting['id']}/whereabouts").json()["message"] == "The match has not started yet."
