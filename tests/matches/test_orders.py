"""Goals and orders in stored matches: who plays the turn, how often, and who may learn of it."""

import json
from functools import partial

import pytest
from django.urls import reverse

from games.api import match_shapes
from games.engine import SIDES
from games.engine.goals import FLAG, Goal
from games.engine.hexes import distance
from games.engine.record import verify
from games.matches import orders, play
from games.matches.beside_play import draws
from games.matches.beside_play.marks import marks_of
from games.models import Action, Match
from games.models.terms import DAY
from games.staff import sanctions
from games.study import records
from tests.support.api import Api, checked, error_of
from tests.support.maps import HOMES
from tests.support.matches import Game, make_player, share_device
from tests.support.migrations import run_migration
from tests.support.pages import browser_of
from tests.support.racing import race
from tests.support.servers import wait_for

RAID = {"goals": [{"child": "red1", "to": "flag"}]}


def give(game, side="red", stop="danger", to=FLAG):
    orders.give(match_id=game.id, player=game.seat(side).player, goals=[Goal(f"{side}1", to)], stop=stop)
    return game


def blue_passes(game, times=1):
    for _ in range(times):
        assert game.match.to_move == "blue"
        game.end_turn()
        orders.play_due_turns()
    return game


def stopped(game):
    return game.view("red")["orders"]["stopped"]


def test_orders_play_the_rest_of_this_turn_and_each_next_until_they_are_dropped(game, ada):
    api, route = Api(ada), f"/matches/{game.id}/orders"
    assert checked(api.get(route), match_shapes.Orders)["goals"] == []
    given = checked(api.put(route, RAID), match_shapes.Orders)
    assert (given["goals"], given["stop"], given["stopped"], game.match.turn) == (RAID["goals"], "danger", None, 2)
    assert blue_passes(game).match.turn == 4 and api.get(route).json()["turns_played"] == 2
    for _ in range(2):
        dropped = checked(api.post(route, method="DELETE"), match_shapes.Orders)
        assert (dropped["goals"], dropped["stopped"]) == ([], "dropped")
    assert blue_passes(game).match.turn == 5
    assert not game.match.actions.filter(data__type="bonus").exists()
    assert checked(api.get(f"/matches/{game.id}/events"), match_shapes.Events)
    game.resign("blue")
    assert verify(records.record_of(game.match))


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"goals": []}, (422, "malformed")),
        ({"goals": RAID["goals"] * 2}, (422, "malformed")),
        ({"goals": [{"child": f"red{n}", "to": "flag"} for n in (1, 2, 3)]}, (422, "malformed")),
        ({"goals": [{"child": "blue1", "to": "flag"}]}, (422, "child_unavailable")),
        ({"goals": [{"child": "red1", "to": "home"}]}, (422, "malformed")),
        ({"goals": [{"child": "red1", "to": [-(10**30), 5]}]}, (422, "impassable")),
        ({**RAID, "stop": "soon"}, (422, "malformed")),
        ({**RAID, "version": 1}, (409, "stale")),
    ],
)
def test_bad_orders_are_refused_and_change_nothing(game, ada, body, error):
    before = game.view("red")
    assert error_of(Api(ada).put(f"/matches/{game.id}/orders", body)) == error
    assert game.view("red") == before


def test_only_a_slow_match_takes_orders_but_every_kind_keeps_a_goal(ada, ben):
    live, shared = Game.start(ada, ben, clock=120, aids=False), Game(share_device(ada).pk)
    for game in (live, shared):
        api, at = Api(ada), f"/matches/{game.id}"
        assert error_of(api.put(f"{at}/orders?side=red", RAID)) == (409, "not_possible")
        view = checked(api.put(f"{at}/goal?side=red", RAID["goals"][0]), match_shapes.View)
        assert (view["goal"], view["orders"], game.view("blue")["goal"]) == (RAID["goals"][0], None, None)
    assert give(Game.start(ada, ben, clock=None)).match.turn == 2


def test_a_goal_is_planned_in_either_turn_and_kept_until_the_child_is_there(game, ada):
    api, at, goal = Api(ada), f"/matches/{game.id}", {"child": "red1", "to": [17, 2], "via": [[10, 3]]}
    api.put(f"{at}/goal", goal)
    plan = api.post(f"{at}/plan", goal).json()
    assert (plan["cost"], plan["to_go"], plan["refusal"]) == (7, 3, None)
    assert game.move("red1", *plan["path"])["goal"] == {"child": "red1", "to": [17, 2]}
    game.end_turn()
    assert api.get(f"{at}/aids").json()["plan"] == {"turn": 3, "child": "red1", "via": [[17, 2]]}
    ahead = api.post(f"{at}/plan", game.view("red")["goal"]).json()
    assert (ahead["path"], ahead["rest"]) == (plan["rest"], [])
    game.end_turn()
    game.move("red1", ahead["path"][0])
    game.pass_turns(2).move("red1", ahead["path"][1])
    assert game.pass_turns(2).move("red1", ahead["path"][2])["goal"] is None


def test_they_stop_after_six_turns_and_so_keep_no_deserted_match_alive(clock, ada, ben):
    game = give(Game.start(ada, ben, clock=DAY), stop="never")
    assert blue_passes(game, 6).match.turn == 13 and stopped(game) == "six_turns"
    clock.run(days=1, seconds=1)
    assert game.view("red")["result"] == {"winner": "blue", "reason": "timeout"}


def test_a_turn_that_orders_began_is_lost_on_time_like_any_other(clock, ada, ben):
    game = blue_passes(give(Game.start(ada, ben, clock=DAY).pass_turns(1), to=(9, 2)))
    assert stopped(game) == "arrived" and game.match.position.child("red1").at == (9, 2)
    clock.run(days=1, seconds=1)
    assert game.view("red")["result"] == {"winner": "blue", "reason": "timeout"}


def test_orders_never_decline_a_draw_that_the_player_has_not_seen(game, ben):
    offer = partial(draws.answer_draw, match_id=game.id, player=ben, answer="offer")
    give(game)
    offer()
    assert blue_passes(game).match.draw_offer == "blue" and stopped(game) == "draw_offer"
    assert give(game).match.draw_offer == "" and game.match.turn == 4


def test_a_suspended_players_orders_do_not_play(game, ada):
    sanctions.suspend(actor=make_player(is_staff=True, is_superuser=True), player=give(game).seat("red").player)
    assert blue_passes(game).match.turn == 3 and stopped(game) == "suspended"


def test_a_player_who_moves_before_the_worker_keeps_his_turn_unless_the_move_is_refused(game, ada):
    give(game).end_turn()
    refused = {"version": game.match.red_version, "action": {"type": "move", "child": "red2", "path": [[0, 0]]}}
    assert Api(ada).post(f"/matches/{game.id}/actions", refused).status_code == 422 and game.match.orders_due
    game.move("red2", (5, 6))
    assert (orders.play_due_turns(), game.match.turn, stopped(game)) == (0, 3, "moved")


def test_an_error_in_mid_turn_undoes_it_and_hands_it_to_the_player(game, monkeypatch, caplog):
    def fail_at_the_end(*, action, **rest):
        assert type(action).__name__ != "EndTurn"
        perform(action=action, **rest)

    give(game).end_turn()
    before, perform = game.events("red"), play.perform
    monkeypatch.setattr(play, "perform", fail_at_the_end)
    assert (orders.play_due_turns(), orders.play_due_turns()) == (1, 0)
    assert (game.events("red"), stopped(game)) == (before, "fault") and "could not be played" in caplog.text
    assert game.match.notices.filter(kind="turn", turn=3).count() == 1


@pytest.mark.parametrize("stop", ["never", "danger", "sighting"])
def test_the_opponent_gets_the_same_as_if_the_turns_were_played_by_hand(clock, ada, ben, stop):
    ordered, by_hand = Game.start(ada, ben), Game.start(ada, ben)
    blue_passes(give(ordered, stop=stop))
    by_hand.follow(records.recorded_actions(ordered.match))

    def all_that_blue_gets(game):
        api, at = Api(ben), f"/matches/{game.id}"
        answers = [api.get(at + route).json() for route in ("", "/events", "/aids", "/orders", "/seen", "/public")]
        notices = list(game.match.notices.filter(player=ben).values_list("kind", "turn", "facts").order_by("pk"))
        return json.dumps([answers, notices, game.match.details_version]).replace(game.id, "")

    assert ordered.match.turn == 4 and all_that_blue_gets(ordered) == all_that_blue_gets(by_hand)
    assert {event.get("actor") for event in ordered.events("red") if event["type"] == "step"} == {"orders"}
    ordered.resign("red")
    practice = Api(ben).post(f"/matches/{ordered.id}/practice", {"turn": 3}).json()
    assert practice["you"] == "red" and "orders" not in Api(ben).get(f"/matches/{practice['id']}/events").text
    assert "orders" not in Api(ben).get(f"/matches/{ordered.id}/record").text


def test_two_matches_that_differ_only_in_where_an_enemy_hides_get_the_same_ordered_turn(ada, ben):
    games = [give(Game.start(ada, ben).place(blue1=at)) for at in ((25, 5), (2, 28))]
    assert len({json.dumps([records.recorded_actions(game.match), game.events("red")]) for game in games}) == 1
    assert distance(games[0].match.position.child("red1").at, HOMES["blue"]) == distance((8, 2), HOMES["blue"]) - 7


def test_staff_see_which_actions_were_made_by_orders(game):
    give(game).resign("blue")
    boss = browser_of(make_player(is_staff=True, is_superuser=True))
    page = boss.get(reverse("admin:games_match_change", args=[game.id]))
    assert page.text.count("by the orders") == 2


@pytest.mark.django_db(transaction=True)
def test_two_workers_and_the_player_at_one_moment_play_the_turn_once(ada, ben):
    for _ in range(6):
        game = give(Game.start(ada, ben))
        game.end_turn()
        own = partial(
            play.act, match_id=game.id, player=ada, version=game.match.red_version, action={"type": "end_turn"}
        )
        *workers, players = race(orders.play_due_turns, orders.play_due_turns, own)
        actors = list(game.match.actions.filter(turn=3).order_by("number").values_list("actor", flat=True))
        assert workers == ["ok"] * 2 and game.match.turn == 4
        assert (players, actors) in [("ok", ["player"]), ("stale", ["orders"] * 2)]


def test_a_server_that_is_killed_again_and_again_plays_each_turn_once(start_server, ada, ben):
    games = [Game.start(ada, ben).pass_turns(1) for _ in range(12)]
    for game in games:
        give(give(game, stop="never"), "blue", "never", to=(-10, 30))
    played = Action.objects.filter(actor="orders")
    for _ in range(2):
        so_far, server = played.count(), start_server()
        wait_for(lambda: played.count() > so_far, "a turn")  # noqa: B023
        server.stop()
    start_server()
    wait_for(lambda: not Match.objects.filter(orders_due__isnull=False).exists(), "all turns")
    assert len({json.dumps(records.recorded_actions(game.match)) for game in games}) == 1
    ended = [games[0].match.actions.filter(actor="orders", side=side, data__type="end_turn").count() for side in SIDES]
    assert min(ended) >= 3 and ended == [games[0].seat(side).standing_orders.turns_played for side in SIDES]


def test_a_walk_that_was_kept_before_there_were_goals_is_still_offered(game, ada):
    game.end_turn()
    walk = {"turn": 3, "child": "red1", "via": [[9, 2], [10, 2]]}
    game.match.seats.filter(side="red").update(plan=walk)
    run_migration("0029_kept_walks_as_goals")
    assert marks_of(game.seat("red"))["plan"] == walk
    assert game.view("red")["goal"] == {"child": "red1", "to": [10, 2], "via": [[9, 2]]}


def test_when_one_of_two_children_arrives_the_other_keeps_his_goal(game, ada):
    orders.give(match_id=game.id, player=ada, goals=[Goal("red3", (1, 9)), Goal("red1", FLAG)])
    while not (view := game.view("red"))["orders"]["stopped"]:
        game.end_turn()
        orders.play_due_turns()
    assert view["orders"]["stopped"] == "arrived" and view["goal"]["child"] == "red1"
