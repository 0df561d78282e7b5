"""Two people at one device: one account, both seats, and each side's view only when it is named."""

import pytest
from websockets.exceptions import InvalidStatus

from games.api import match_shapes
from games.engine.record import verify
from games.models import Match, Notice, Rating
from games.people import account, profiles
from tests.support.api import Api, checked, error_of
from tests.support.matches import Game, load_record, make_player, share_device
from tests.support.pages import browser_of, words_of
from tests.support.routes import bodies_for, operations
from tests.support.sockets import next_frame, open_socket, send_action

RECORD = load_record("tag-and-come-back")


@pytest.fixture
def shared(ada):
    return Game(share_device(player=ada, size="small").pk).restage(record=RECORD)


def test_it_is_playing_at_once_with_no_clock(ada):
    view = checked(Api(ada).post("/matches", {"same_device": True, "size": "small"}), match_shapes.View, 201)
    assert (view["status"], view["you"], view["to_move"], view["same_device"]) == ("playing", "red", "red", True)
    assert (view["clock"]["seconds"], view["clock"]["deadline"], view["rated"]) == (None, None, False)


@pytest.mark.parametrize(
    "more", [{"rated": True}, {"opponent": "ben"}, {"computer": "easy"}, {"listed": True}, {"clock": 120}]
)
def test_it_takes_no_opponent_clock_or_rating(ada, ben, more):
    refusal = Api(ada).post("/matches", {"same_device": True, **more})
    assert error_of(refusal) == (422, "malformed") and next(iter(more)) in refusal.json()["message"]


def test_every_route_of_it_wants_a_side_and_is_closed_to_others(shared, ada, ben):
    hers, his, asked = Api(ada), Api(ben), 0
    for route, methods in operations().items():
        path, body = route.removeprefix("/api/v1").replace("{id}", shared.id), bodies_for("red").get(route, [{}])[0]
        for method in methods if "{id}" in route else ():
            asked += 1
            for query in ("", "?side=", "?side=green"):
                assert error_of(hers.post(path + query, body, method)) == (422, "malformed"), (method, path, query)
            assert error_of(his.post(f"{path}?side=red", body, method)) == (404, "not_found"), (method, path)
    assert asked >= 14


def test_each_side_gets_what_its_own_player_would_to_the_end(shared, ada, ben):
    apart, api = Game.start(make_player(), ben, record=RECORD), Api(ada)
    of_the_play = set(apart.view("red")) - {"id", "url", "players", "earned", "clock", "same_device", "orders"}
    for action in RECORD["actions"]:
        side = apart.match.to_move
        body = {"version": apart.view(side)["version"], "action": action}
        assert api.post(f"/matches/{shared.id}/actions?side={side}", body).status_code == 200
        apart.act(action)
        for side in ("red", "blue"):
            view, expected = api.get(f"/matches/{shared.id}?side={side}").json(), apart.view(side)
            assert {key: view[key] for key in of_the_play} == {key: expected[key] for key in of_the_play}
    assert api.get(f"/matches/{shared.id}/events?side=blue").json()["items"] == apart.events("blue")
    assert verify(api.get(f"/matches/{shared.id}/record").json()).outcome.reason == "flag"

    browser = browser_of(ada)
    assert [browser.get(f"/matches/{shared.id}/{page}").status_code for page in ("", "replay/", "dice/")] == [200] * 3
    assert "Red against Blue Blue won" in words_of(browser.get("/matches/"))
    assert not Notice.objects.filter(player=ada).exists() and not Rating.objects.exists()
    assert not profiles.finished_seats(ada).exists()


def test_it_is_listed_once_and_never_as_waiting_on_a_program(shared, ada):
    (summary,) = Api(ada).get("/matches").json()["items"]
    assert (summary["same_device"], summary["waiting_on_you"]) == (True, False)
    assert browser_of(ada).get("/matches/next/").url == "/matches/"


def test_a_draw_a_rematch_and_notes_go_by_side(shared, ada):
    api, route = Api(ada), f"/matches/{shared.id}"
    api.put(f"{route}/notes?side=red", {"text": "North"})
    assert api.get(f"{route}/notes?side=blue").json()["text"] == ""
    assert error_of(api.post(f"{route}/chat?side=red", {"text": "Hi"})) == (409, "not_possible")
    api.post(f"{route}/draw?side=red", {"answer": "offer"})
    assert api.post(f"{route}/draw?side=blue", {"answer": "accept"}).json()["result"]["reason"] == "draw"
    first, second = (api.post(f"{route}/rematch?side=blue").json() for _ in range(2))
    assert first == second and (first["status"], first["same_device"]) == ("playing", True)
    assert not Notice.objects.exists()


def test_it_waits_for_weeks_and_ends_with_the_account(clock, shared, ada):
    clock.run(days=80)
    assert shared.match.status == "playing"
    account.delete_account(player=ada)
    assert shared.match.reason == "abort"


def test_a_socket_names_its_side_and_hears_only_what_that_side_perceives(start_server):
    player, server = make_player(), start_server()
    game, token = Game(share_device(player=player).pk).restage(), Api(player).token
    path = f"/ws/matches/{game.id}/"
    with pytest.raises(InvalidStatus):
        open_socket(server, path, token=token)
    with (
        open_socket(server, f"{path}?side=red", token=token) as red,
        open_socket(server, f"{path}?side=blue", token=token) as blue,
    ):
        before = next_frame(blue)["version"]
        assert send_action(blue, before, {"type": "end_turn"})["code"] == "not_your_turn"
        view = send_action(red, game.match.red_version, {"type": "move", "child": "red1", "path": [[9, 2]]})["view"]
        send_action(red, view["version"], {"type": "end_turn"})
        assert next_frame(blue)["version"] == Match.objects.get().blue_version == before + 2
