"""Sockets, on a real server."""

import json

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.tokens import issue_token
from tests.support.matches import Game, make_player


def open_socket(server, token, path):
    return connect(f"ws://127.0.0.1:{server.port}{path}", additional_headers={"Authorization": f"Bearer {token}"})


def next_frame(socket, *kinds):
    while True:
        frame = json.loads(socket.recv(timeout=20))
        if not kinds or frame["type"] in kinds:
            return frame


def send_action(socket, version, action):
    socket.send(json.dumps({"type": "action", "id": 7, "version": version, "action": action}))
    return next_frame(socket, "done", "error")


def test_a_match_is_played_over_sockets_and_goes_on_after_a_crash_with_a_retreat_pending(start_server):
    ada, ben, eve = (make_player(name) for name in ("ada", "ben", "eve"))
    game = Game.start(ada, ben).place(blue1=(10, 2))
    red_token, blue_token, stranger_token = (issue_token(user=player, label="test") for player in (ada, ben, eve))
    server, path = start_server(), f"/ws/matches/{game.id}/"

    for token, address in ((stranger_token, path), ("wrong", path), (red_token, "/ws/matches/nothing/")):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, token, address)

    with open_socket(server, red_token, path) as red, open_socket(server, blue_token, path) as blue:
        version = next_frame(red)["version"]
        assert next_frame(blue) == {"type": "version", "version": game.view("blue")["version"]}

        catch = {"type": "move", "child": "red1", "path": [[9, 2], [10, 2]]}
        done = send_action(red, version, catch)
        assert (done["id"], done["view"]) == (7, {**game.view("red"), "url": f"{server.url}/matches/{game.id}/"})
        assert next_frame(blue) == {"type": "version", "version": game.view("blue")["version"]}
        assert send_action(red, version, catch)["code"] == "stale"

        for nonsense in ("{", "[]", '{"type": "dance"}', '{"type": "action", "version": "1"}', b"\xff"):
            red.send(nonsense)
            assert next_frame(red, "error")["code"] == "malformed"
        red.send('{"type": "ping"}')
        assert next_frame(red, "pong")["version"] == done["view"]["version"]

    server.restart()

    api = httpx.Client(base_url=f"{server.url}/api/v1", headers={"Authorization": f"Bearer {red_token}"}, timeout=20)
    view = api.get(f"/matches/{game.id}").json()
    assert view["retreat"] == done["view"]["retreat"] and view["retreat"]["child"] == "red1"
    with open_socket(server, blue_token, path) as blue:
        before = next_frame(blue)["version"]
        retreat = {"version": view["version"], "action": {"type": "retreat", "to": [9, 2]}}
        assert api.post(f"/matches/{game.id}/actions", json=retreat).json()["retreat"] is None
        assert next_frame(blue)["version"] == before + 1
