"""Who is shown that an opponent is there."""

import pytest

from accounts.models import Block
from games.engine.goals import FLAG, Goal
from games.matches import orders
from games.matches.beside_play import online
from games.models.clocks import Online
from games.staff import sanctions
from tests.support.api import Api
from tests.support.matches import Game, make_player
from tests.support.pages import browser_of, words_of
from tests.support.servers import wait_for
from tests.support.sockets import ask, log_in, next_frame, open_socket


def sees_opponent(game, side, present=True):
    return Api(game.seat(side).player).put(f"/matches/{game.id}/seen", {"present": present}).json().get("here", False)


def is_listed_online(player):
    return "Online" in words_of(browser_of(player).get("/matches/"))


@pytest.fixture
def game(clock, game):
    clock.run(minutes=5)
    return game


def test_two_open_boards_see_each_other_until_one_leaves_or_falls_silent(clock, game):
    assert [sees_opponent(game, side) for side in ("red", "blue", "red")] == [False, True, True]
    assert not sees_opponent(game, "blue", present=False) and not sees_opponent(game, "red")
    assert sees_opponent(game, "blue")
    clock.run(seconds=46)
    assert not sees_opponent(game, "red")


def test_a_list_shows_an_opponent_online_for_as_long_as_his_page_says_so(clock, game, ada, ben):
    online.note([ben.pk])
    assert (is_listed_online(ada), is_listed_online(ben)) == (True, False)
    clock.run(seconds=76)
    online.prune()
    assert not is_listed_online(ada) and not Online.objects.exists()


@pytest.mark.parametrize("why", ["ada hides", "ben hides", "ada blocks", "ben blocks", "suspended", "over"])
def test_neither_sees_the_other(game, ada, ben, why):
    online.note([ada.pk, ben.pk])
    assert not sees_opponent(game, "red") and sees_opponent(game, "blue") and is_listed_online(ben)
    one, other = (ada, ben) if why.startswith("ada") else (ben, ada)
    if why.endswith("hides"):
        assert Api(one).put("/me/presence", {"shown": False}).json() == {"shown": False}
    elif why.endswith("blocks"):
        Block.objects.create(blocker=one, blocked=other)
    elif why == "suspended":
        sanctions.suspend(actor=make_player(is_staff=True, is_superuser=True), player=ben)
    else:
        game.resign("red")
    assert not any(
        (sees_opponent(game, "red"), sees_opponent(game, "blue"), is_listed_online(ada), is_listed_online(ben))
    )


def test_neither_a_move_nor_orders_make_anyone_present(game, ada, ben):
    game.move("red2", (5, 6))
    orders.give(match_id=game.id, player=ada, goals=[Goal("red1", FLAG)])
    assert game.match.turn == 2 and not sees_opponent(game, "blue") and not is_listed_online(ben)


def test_a_board_is_told_at_once_and_only_a_page_that_is_looked_at_counts(start_server, ada, ben):
    server, game = start_server(), Game.start(ada, ben)
    game.match.seats.update(present_at=None)
    board, (hers, his) = f"/ws/matches/{game.id}/?after=0", map(log_in, (ada, ben))
    with open_socket(server, board, session=hers) as red, open_socket(server, board, session=his) as blue:
        ask(red, "seen", present=True)
        for present in (True, False):
            assert ask(blue, "seen", present=present).get("here", False) == present
            assert next_frame(red, "here") == {"type": "here", "here": present}
    with open_socket(server, "/ws/me/", session=hers) as red, open_socket(server, "/ws/me/", session=his) as blue:
        ask(red, "ping", attended=False)
        ask(blue, "ping", attended=True)
        assert wait_for(lambda: list(Online.objects.values_list("pk", flat=True)), "the note") == [ben.pk]
