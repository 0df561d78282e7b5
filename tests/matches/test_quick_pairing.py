from functools import partial

import httpx
import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.api import match_shapes
from games.matches import listing
from games.matches.starting import challenges
from games.matches.starting.quick_pairing import pair_the_waiting
from games.matches.timing import presence
from games.models import Match, Rating
from games.models.clocks import Presence
from games.models.terms import DAY
from games.people import complaints
from tests.support.api import Api, checked, error_of
from tests.support.matches import Game, make_challenge, make_player, pair_quickly
from tests.support.pages import browser_of, words_of
from tests.support.racing import race
from tests.support.servers import wait_for
from tests.support.sockets import next_frame, open_socket


def rated(score):
    player = make_player()
    Rating.objects.create(player=player, mu=25, sigma=1, score=score, matches=1)
    return player


def post(player, **terms):
    return make_challenge(player=player, size="small", listed=True, **{"clock": 120, **terms})


def test_it_accepts_the_nearest_rating_and_then_whoever_has_waited_longest(db):
    far, early, late, unrated = (post(player) for player in (rated(2100), rated(1750), rated(1850), make_player()))
    assert [pair_quickly(player=rated(1800), clock=120) for _ in range(4)] == [early, late, far, unrated]


def test_it_passes_over_other_terms_and_those_who_cannot_play_and_posts_one(ada):
    for terms in ({"clock": 30}, {"increment": 5}, {"rated": True}):
        post(make_player(), **terms)
    make_challenge(player=make_player(), clock=120)
    complaints.block(player=post(make_player()).maker.player, other=ada)
    User.objects.filter(pk=post(make_player()).maker.player_id).update(suspended_at=timezone.now())
    busy = make_player()
    challenges.accept(match_id=post(busy, clock=30).pk, player=make_player())
    post(busy)
    first, second = (checked(Api(ada).post("/lobby/pair", {"clock": 120}), match_shapes.Challenge) for _ in range(2))
    assert first == second and first["maker"] == "ada" and ada.seats.get().match.listed


@pytest.mark.parametrize("clock", [120, DAY])
def test_a_press_that_is_sent_twice_begins_one_match(ada, clock):
    for _ in range(2):
        post(make_player(), clock=clock)
    assert len({pair_quickly(player=ada, clock=clock, nonce="abc") for _ in range(2)}) == ada.seats.count() == 1


def test_nor_does_it_post_again_once_its_challenge_has_been_accepted(ada, ben):
    posted = pair_quickly(player=ada, clock=DAY, nonce="abc")
    assert pair_quickly(player=ben, clock=DAY) == pair_quickly(player=ada, clock=DAY, nonce="abc") == posted


def test_accepting_withdraws_ones_own_challenge(ada, ben):
    own, his = post(ada, clock=DAY), post(ben, clock=DAY)
    assert pair_quickly(player=ada, clock=DAY) == his and Match.objects.get(pk=own.pk).reason == "abort"


@pytest.mark.parametrize("clock", [120, DAY])
def test_players_who_press_together_get_one_match_each(transactional_db, clock):
    players = [make_player() for _ in range(4)]
    assert race(*(partial(pair_quickly, player=player, clock=clock) for player in players)) == ["ok"] * 4
    assert [player.seats.filter(match__status="playing").count() for player in players] == [1] * 4
    assert not Match.objects.filter(status="waiting").exists()


def test_a_class_that_presses_together_leaves_nobody_waiting(transactional_db):
    """Half are visitors, whose challenge is committed only with their new guest."""
    accounts = [partial(pair_quickly, player=make_player(), clock=120) for _ in range(6)]
    visitors = [partial(Client().post, "/lobby/pair/", {"clock": "120", "as_guest": 1}) for _ in range(6)]
    race(*accounts, *visitors)
    assert [match.status for match in Match.objects.all()] == ["playing"] * 6


@pytest.mark.parametrize("how", ["closed the page", "fell silent"])
def test_nobody_is_paired_with_someone_who_has_left_until_he_is_back(clock, ada, ben, how):
    hers = pair_quickly(player=ada, clock=120)
    has_closed = how == "closed the page"
    assert presence.note_sockets({ada.pk: "home"}, [ada.pk] * has_closed) == has_closed, "the lobby is told"
    clock.run(seconds=0 if has_closed else 16)
    assert Api(ben).get("/lobby").json()["items"] == []
    assert error_of(Api(ben).post(f"/matches/{hers.pk}/accept")) == (409, "not_possible")
    clock.run(seconds=1)
    his = pair_quickly(player=ben, clock=120)
    pair_the_waiting()
    assert Match.objects.filter(status="waiting").count() == 2

    assert presence.note_sockets({ada.pk: "home"}, []) == has_closed
    pair_the_waiting()
    assert Game(hers.pk).match.is_played_by(ben)
    assert browser_of(ben).get(his.get_absolute_url()).url == hers.get_absolute_url()


def test_a_page_with_no_socket_stays_by_asking_for_its_challenge(clock, ada, ben):
    forgotten, hers = post(make_player()), pair_quickly(player=ada, clock=30)
    for _ in range(3):
        clock.run(seconds=10)
        Api(ada).get(f"/matches/{hers.pk}")
    assert pair_quickly(player=ben, clock=30) == hers
    assert pair_quickly(player=make_player(), clock=120) != forgotten


@pytest.mark.parametrize(("comes", "reason"), [(False, "abort"), (True, "")])
def test_a_match_whose_player_left_as_it_began_is_called_off_in_half_a_minute(clock, ada, ben, comes, reason):
    pair_quickly(player=ada, clock=600, increment=10)
    clock.run(seconds=1)
    game = Game(pair_quickly(player=ben, clock=600, increment=10).pk)
    game.pass_turns(game.match.mover.player == ben)
    clock.tick(30, heard=dict.fromkeys([ben, ada] if comes else [ben], "home"))
    assert game.match.reason == reason


def test_a_socket_shows_that_its_player_waits_and_then_that_he_has_left(start_server):
    ada, ben, server = make_player(), make_player(), start_server()
    hers = post(ada)
    with open_socket(server, "/ws/me/", token=Api(ada).token):
        wait_for(Presence.objects.exclude(network="").exists, "her to be heard")
        assert list(listing.open_challenges(ben)) == [hers]
    wait_for(Presence.objects.filter(has_left=True).exists, "her to have left")
    assert pair_quickly(player=ben, clock=120).status == "waiting"


def test_a_visitor_presses_a_clock_and_is_offered_the_computer_meanwhile(db, client):
    page = words_of(client.post("/lobby/pair/", {"clock": "600+10", "as_guest": 1}, follow=True))
    assert "10 min + 10 s · casual" in page and "Play the computer meanwhile" in page
    assert "Choose one of the clocks" in words_of(client.post("/lobby/pair/", {"clock": "7"}, follow=True))


def test_the_lobby_is_pushed_to_a_visitor_and_private_matches_are_not(start_server):
    maker, taker, server = make_player(), make_player(), start_server()

    def call(player, route, **body):
        headers = {"Authorization": f"Bearer {Api(player).token}"}
        return httpx.post(f"{server.url}/api/v1{route}", json=body, headers=headers, timeout=60).json()["id"]

    def frames_so_far():
        lobby.send('{"type": "ping"}')
        return list(iter(lambda: next_frame(lobby)["type"], "pong"))

    with open_socket(server, "/ws/lobby/") as lobby:
        assert frames_so_far() == ["matches"]
        call(taker, f"/matches/{call(maker, '/matches')}/accept")
        assert frames_so_far() == []
        for answer, player in (("accept", taker), ("decline", maker)):
            posted = call(maker, "/matches", listed=True)
            assert next_frame(lobby) == {"type": "matches"}
            call(player, f"/matches/{posted}/{answer}")
            assert next_frame(lobby) == {"type": "matches"}
