"""Nobody loses on time who could not have moved, and both players are told what the server did in their place."""

from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.matches import listing
from games.matches.starting import challenges
from games.matches.timing import clocks
from games.models import Action, Match
from games.models.terms import DAY, LIVE_CLOCK
from games.opponents import computer
from tests.support.api import Api, error_of
from tests.support.matches import Game, make_challenge, make_player
from tests.support.migrations import restore_column, run_migration
from tests.support.racing import race

WHOLE_THROW = {"type": "move", "child": "red1", "path": [[9 + step, 2] for step in range(7)]}


def live_challenge(player, **terms):
    return make_challenge(player=player, size="small", clock=LIVE_CLOCK, **terms)


def actors(game, side):
    return [(event["type"], event["turn"], event["actor"]) for event in game.events(side) if "actor" in event]


def test_a_suspended_player_cannot_move_and_so_does_not_lose_on_time(clock, ada, ben):
    game = Game.start(ada, ben, clock=DAY, rated=True).pass_turns(2)
    User.objects.filter(pk=ada.pk).update(suspended_at=timezone.now())
    clock.run(days=1)
    assert game.match.reason == "abort"


def test_a_live_match_withdraws_both_players_other_live_challenges(ada, ben):
    taken, hers, his = live_challenge(ada), live_challenge(ada, listed=True), live_challenge(ben, listed=True)
    slow, strangers = make_challenge(player=ada), live_challenge(make_player(), opponent="ada")
    challenges.accept(match_id=taken.pk, player=ben)
    assert set(Match.objects.filter(reason="abort")) == {hers, his}
    assert set(Match.objects.filter(status="waiting")) == {slow, strangers}


def test_a_live_challenge_waits_while_its_maker_plays_another_live_match(ada, ben):
    game, cy = Game.start(ben, ada, clock=LIVE_CLOCK), make_player()
    posted, slow = live_challenge(ada, listed=True), make_challenge(player=ada, listed=True)
    refused = Api(cy).post(f"/matches/{posted.pk}/accept")
    assert error_of(refused) == (409, "not_possible") and "ada is in another live match" in refused.json()["message"]
    assert list(listing.open_challenges(cy)) == [slow]
    assert [one["id"] for one in Api(ada).get("/live").json()["items"]] == [game.id]
    game.resign("red")
    assert list(listing.open_challenges(cy)) == [slow, posted] and Api(ada).get("/live").json() == {"items": []}
    assert Api(cy).post(f"/matches/{posted.pk}/accept").status_code == 200


def test_of_one_makers_live_challenges_accepted_at_once_one_begins(transactional_db):
    maker = make_player()
    takers = [partial(challenges.accept, match_id=live_challenge(maker).pk, player=make_player()) for _ in range(4)]
    assert sorted(race(*takers)) == ["match_over"] * 3 + ["ok"]


@pytest.mark.parametrize(("steps", "asked", "to_move"), [(7, True, "blue"), (6, True, "red"), (7, False, "red")])
def test_an_action_that_leaves_nothing_to_do_ends_the_turn_if_asked(game, ada, steps, asked, to_move):
    action = {**WHOLE_THROW, "path": WHOLE_THROW["path"][:steps]}
    body = {"version": game.view("red")["version"], "action": action, "end_if_idle": asked}
    assert Api(ada).post(f"/matches/{game.id}/actions", body).json()["to_move"] == to_move
    # That she had nothing left to do is her secret.
    assert actors(game, "blue") == []


def test_both_are_told_of_a_turn_that_the_clock_ended_or_the_server_passed(clock, ada, ben):
    game = Game.start(ada, ben, clock=DAY).place(blue1=(10, 2), blue2=None, blue3=None)
    game.move("red1", (9, 2), (10, 2))
    clock.run(days=1)
    told = [("end_turn", 1, "clock"), ("end_turn", 2, "server")]
    assert (actors(game, "red"), actors(game, "blue")) == ([("retreat", 1, "clock"), *told], told)


def test_old_actions_get_their_actors_from_the_migration(clock, ada, ben):
    game = Game.start(ada, ben, clock=DAY).place(blue1=(10, 2), blue2=None, blue3=None)
    game.move("red1", (9, 2), (10, 2))
    challenges.accept(match_id=make_challenge(player=ada, computer="easy", size="small", side="blue").pk, player=ada)
    computer.take_due_turns()
    for _ in range(2):
        clock.run(days=1)
    stored = Action.objects.order_by("pk").values_list("actor", flat=True)
    true = list(stored.all())
    restore_column("games_action", "automatic boolean")
    connection.cursor().execute("UPDATE games_action SET automatic = actor IN ('clock', 'server'), actor = 'player'")

    run_migration("0006_actors_of_old_actions")

    assert list(stored.all()) == true and set(true) == {"player", "computer", "clock", "server"}


def test_a_gift_of_time_sent_twice_or_from_an_old_page_is_made_once(game, ben):
    give = partial(Api(ben).post, f"/matches/{game.id}/give-time", {"deadline": game.view("blue")["clock"]["deadline"]})
    before = game.match.deadline
    assert (give().status_code, error_of(give())) == (200, (409, "stale"))
    assert game.match.deadline - before == timedelta(days=1)


def test_both_are_told_who_added_time_and_what_became_of_a_draw_offer(game, ada, ben):
    red, blue, at = Api(ada), Api(ben), f"/matches/{game.id}"
    blue.post(f"{at}/give-time")
    clocks.extend(match=game.match, by=timedelta(hours=1))
    for api, answer in ((red, "offer"), (blue, "decline"), (blue, "decline"), (blue, "offer"), (blue, "decline")):
        api.post(f"{at}/draw", {"answer": answer})
    game.end_turn()
    red.post(f"{at}/draw", {"answer": "offer"})
    game.end_turn()
    remarks = game.view("red")["remarks"]
    assert [(one["turn"], one["type"], one["side"], one.get("seconds")) for one in remarks] == [
        (1, "time_given", "blue", DAY),
        (1, "time_extended", "red", 3600),
        (1, "draw_declined", "blue", None),
        (1, "draw_withdrawn", "blue", None),
        (2, "draw_declined", "blue", None),
    ]
    assert remarks == game.view("blue")["remarks"]
