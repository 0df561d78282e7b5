"""Who may hold a socket, and for how long."""

from contextlib import ExitStack, suppress

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import User
from accounts.tokens import issue_token
from tests.support.matches import Game, make_player
from tests.support.sockets import log_in, next_frame, open_socket, send_action


def is_admitted(server, path, **credentials):
    try:
        with open_socket(server, path, **credentials) as socket:
            return bool(next_frame(socket))
    except InvalidStatus as refusal:
        status = refusal.response.status_code
    # 400 is daphne's own answer to an origin that it cannot read.
    assert status in (400, 403)
    return False


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        next_frame(socket, "none such")
    return closed.value.rcvd.code


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_who_may_open_a_socket_and_what_closes_it(start_server, stack):
    server = start_server()
    ada, suspended = make_player(), make_player()
    game, theirs = Game.start(ada, make_player()), Game.start(suspended, make_player())
    User.objects.filter(pk=suspended.pk).update(suspended_at=timezone.now())
    match, mine = f"/ws/matches/{game.id}/", "/ws/me/"

    def admitted(player, path):
        by_token = is_admitted(server, path, token=issue_token(user=player, label="test"))
        assert is_admitted(server, path, session=log_in(player)) == by_token
        return by_token

    assert admitted(ada, match) and admitted(game.seat("blue").player, match) and admitted(ada, mine)
    for outsider in (make_player(), make_player(is_staff=True, is_superuser=True)):
        assert not admitted(outsider, match) and admitted(outsider, mine)
    assert not admitted(suspended, f"/ws/matches/{theirs.id}/") and not admitted(suspended, mine)
    assert not admitted(ada, "/ws/matches/nothing/") and not admitted(ada, "/elsewhere")
    for path in (match, mine):
        assert not any(is_admitted(server, path, **wrong) for wrong in ({}, {"token": "x"}, {"session": "x" * 32}))
        session = log_in(ada)
        assert is_admitted(server, path, session=session, origin=server.url)
        for origin in ("https://other.example", "http://127.0.0.1:1", "null", f"{server.url}.other.example"):
            assert not is_admitted(server, path, session=session, origin=origin)

    revoked, logged_out, new_password, banned, _ = players = [make_player() for _ in range(5)]
    sessions = {player: log_in(player) for player in players[1:]}
    passes = [{"token": issue_token(user=revoked, label="test")}, *({"session": key} for key in sessions.values())]
    sockets = [stack.enter_context(open_socket(server, mine, **credentials)) for credentials in passes]
    revoked.api_tokens.all().delete()
    Session.objects.filter(pk=sessions[logged_out]).delete()
    new_password.set_password("another long walk")
    new_password.save()
    User.objects.filter(pk=banned.pk).update(suspended_at=timezone.now())
    assert [close_code(socket) for socket in sockets[:-1]] == [4401] * 4
    sockets[-1].send('{"type": "ping"}')
    assert next_frame(sockets[-1], "pong")

    with open_socket(server, match, token=issue_token(user=ada, label="test")) as socket:
        socket.send(" " * 16_385)
        assert next_frame(socket, "error")["code"] == "too_large"
        # An action never waits for the sweep to find out.
        ada.api_tokens.all().delete()
        with suppress(ConnectionClosed):
            assert send_action(socket, None, {"type": "resign"})["code"] == "unauthorized"
        assert close_code(socket) == 4401 and game.match.status == "playing"
