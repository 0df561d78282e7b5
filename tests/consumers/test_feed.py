"""Frames that carry the change, against the routes that a page would otherwise ask."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.tokens import issue_token, revoke_all_tokens
from games.engine.wire import MOST_WAYPOINTS
from games.matches.beside_play import aids, chat
from games.matches.beside_play.feed import Feed
from games.matches.starting import challenges
from tests.support.matches import Game, load_record, make_challenge, make_player
from tests.support.sockets import ask, next_frame, open_socket, send_action


@pytest.mark.parametrize("name", ["tag-and-come-back", "retreat-into-hidden-enemy"])
def test_a_feed_has_what_the_routes_have_however_many_actions_lie_between_two_reads(ada, ben, name):
    record = load_record(name)
    game, feeds = Game.start(ada, ben, record=record), {1: Feed(0), 3: Feed(2)}
    for number in range(len(record["actions"]) + 1):
        seat = game.follow(record["actions"][:number]).seat("blue")
        for feed in (feed for every, feed in feeds.items() if number % every == 0):
            after, change = feed.version, feed.change(seat)
            assert (change["view"], change["events"]) == (game.view("blue"), game.events("blue", after))
            assert change["aids"] == (None if change["view"]["result"] else aids.aids_of(seat=seat))
            if not change["view"]["result"] and (at := change["view"]["field"]["flags"]["red"]):
                by_route = aids.aided_plan_of(seat=seat, child="blue2", via=[tuple(at)])
                assert {**feed.plan("blue2", [tuple(at)]), "reach": by_route["reach"]} == by_route


def test_two_boards_need_no_request_and_a_plain_socket_beside_them_is_as_documented(start_server):
    ada, ben = make_player(), make_player()
    game, server = Game.start(ada, ben).place(blue1=(10, 2)), start_server()
    red_token, blue_token = (issue_token(user=player, label="test") for player in (ada, ben))
    path, known = f"/ws/matches/{game.id}/", game.view("blue")["version"]

    def shown(side):
        return {**game.view(side), "url": f"{server.url}/matches/{game.id}/"}

    with (
        open_socket(server, f"{path}?after=0", token=red_token) as red,
        open_socket(server, f"{path}?after={known}", token=blue_token) as blue,
        open_socket(server, path, token=blue_token) as plain,
        open_socket(server, "/ws/me/?causes=true", token=blue_token) as lists,
    ):
        first = next_frame(red)
        assert (first["type"], first["view"], first["events"]) == ("change", shown("red"), game.events("red"))
        assert next_frame(blue)["events"] == [] and next_frame(plain) == {"type": "version", "version": known}
        assert next_frame(lists) == {"type": "matches"}

        assert ask(red, "plan", child="red1")["path"] == []
        plan = ask(red, "plan", child="red1", via=[[9, 2]])
        assert (plan["path"], plan["version"], plan["refusal"]) == ([[9, 2]], first["view"]["version"], None)
        done = send_action(red, plan["version"], {"type": "move", "child": "red1", "path": plan["path"]})
        assert (done["view"], done["events"]) == (shown("red"), game.events("red", plan["version"]))
        change = next_frame(blue)
        assert (change["view"], change["events"]) == (shown("blue"), game.events("blue", known))
        assert change["aids"] == json.loads(json.dumps(aids.aids_of(seat=game.seat("blue"))))
        assert next_frame(plain) == {"type": "version", "version": change["view"]["version"]}

        send_action(red, done["view"]["version"], {"type": "end_turn"})
        assert next_frame(lists) == {"type": "matches", "cause": "turn", "match": game.id}
        version = next_frame(blue)["view"]["version"]
        seen = ask(blue, "seen", events=version + 5, present=True)
        assert seen == {"type": "seen", "id": 7, "events": version, "chat": 0}
        assert next_frame(lists)["cause"] == "read" and not ben.notices.filter(kind="turn", read_at=None).exists()

        chat.say(match_id=game.id, player=ada, text="Good luck")
        assert (next_frame(blue)["aside"], next_frame(plain, "aside")) == (1, {"type": "aside", "aside": 1})

        for socket, kind, body in (
            (plain, "plan", {"child": "blue1", "via": []}),
            (blue, "plan", {"child": "blue1", "via": [[1, 1]] * (MOST_WAYPOINTS + 1)}),
            (blue, "plan", {"child": "Mia", "via": []}),
            (blue, "seen", {"events": -1}),
            (blue, "seen", {"present": "yes"}),
        ):
            assert ask(socket, kind, **body)["code"] == "malformed"

        revoke_all_tokens(user=ben)
        game.end_turn()
        with pytest.raises(ConnectionClosed):
            next_frame(blue, "change")

    with pytest.raises(InvalidStatus), open_socket(server, f"{path}?after=-1", token=red_token):
        pass

    challenge = make_challenge(player=ada, size="small")
    with open_socket(server, f"/ws/matches/{challenge.pk}/?after=0", token=red_token) as socket:
        assert next_frame(socket) == {"type": "version", "version": 0}
        challenges.accept(match_id=challenge.pk, player=make_player())
        assert next_frame(socket)["type"] == "version"
