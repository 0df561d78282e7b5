"""Reviews on the site: asked for, made in the background, kept and limited."""

import json
import os

import psutil
import pytest

from games.api import coach_shapes
from games.bots import thinker
from games.coach.review import review_of
from games.engine import other
from games.engine.record import replay_record
from games.models import Review
from games.models.leases import REVIEWS
from games.study import records, reviews
from tests.support.api import Api, checked, error_of
from tests.support.matches import Game, load_record, make_player
from tests.support.pages import browser_of, words_of
from tests.support.servers import wait_for


@pytest.fixture
def over(ada, ben):
    record = load_record("tag-and-come-back")
    game = Game.start(ada, ben, record=record)
    game.follow(record["actions"])
    return game


def test_the_coach_blames_nobody_for_what_orders_did(over):
    plain = review_of(records.record_of(over.match))
    worst = max(plain["mistakes"], key=lambda mistake: mistake["loss"])
    over.match.actions.filter(turn=worst["turn"]).update(actor="orders")
    Api(over.seat("red").player).get(f"/matches/{over.id}/review")
    reviews.make_due_review()
    review = reviews.stored_review(over.match)
    assert review["turns"][worst["turn"] - 1]["loss"] == 0
    assert [one["turn"] for one in review["mistakes"]] == [one["turn"] for one in plain["mistakes"] if one != worst]


def made(game):
    """Stores the review without the worker's process, which takes a second to start."""
    return Review.objects.create(match=game.match, data=review_of(records.record_of(game.match))).data


def test_it_is_made_once_on_request_at_the_lowest_priority_and_equals_the_commands(over, ada, monkeypatch):
    monkeypatch.setattr(thinker, "IDLE_SECONDS", 1)
    api, route = Api(ada), f"/matches/{over.id}/review"
    assert reviews.make_due_review() == 0
    for _ in range(2):
        assert checked(answer := api.get(route), coach_shapes.BeingMade, 202) and answer["Retry-After"] == "1"
    assert reviews.make_due_review() == 1
    assert psutil.Process(reviews.thinker.process.pid).nice() == 19 > os.nice(0) - 1
    assert reviews.make_due_review() == 0
    wait_for(lambda: reviews.thinker.process is None, "the idle process to give its memory back")
    expected = json.loads(json.dumps(review_of(records.record_of(over.match))))
    assert checked(Api(make_player()).get(route), coach_shapes.Review) == expected


def test_a_review_of_an_earlier_coach_is_shown_nowhere_and_made_again_on_request(over, ada, monkeypatch):
    old = {"turns": [{"turn": 1, "side": "red", "chance": 0.5, "luck": 0, "loss": 0.9}], "mistakes": [], "end": 0}
    Review.objects.create(match=over.match, data=old, tries=2)
    assert "review_summary" not in browser_of(ada).get(f"/matches/{over.id}/").context
    assert [Api(ada).get(f"/matches/{over.id}/review").status_code for _ in range(2)] == [202, 202]
    monkeypatch.setattr(reviews.thinker, "ask", lambda function, *arguments: review_of(*arguments))
    assert [reviews.make_due_review() for _ in range(2)] == [1, 0]
    assert checked(Api(ada).get(f"/matches/{over.id}/review"), coach_shapes.Review)["turns"][0]["known_chance"]


def test_a_missed_tag_becomes_a_puzzle_for_the_player_who_missed_it(ada, ben):
    record = load_record("tag-and-come-back")
    changes = [change for _, change in replay_record(record)]
    number = next(n for n, change in enumerate(changes[1:]) if any(e["type"] == "tag" for e in change.events["red"]))
    state, game = changes[number].state, Game.start(ada, ben, record=record)
    game.follow([*record["actions"][:number], {"type": "end_turn"}])
    game.resign(state.to_move)
    address = f"/matches/{game.id}/puzzles/{state.turn}/"
    own, rival = (browser_of(game.seat(side).player) for side in (state.to_move, other(state.to_move)))
    assert own.get(address).status_code == 404 and not own.get("/puzzles/").context["own"]
    made(game)
    assert address in own.get("/puzzles/").text and address not in rival.get("/puzzles/").text
    answer = own.get(f"{address}?answer").context["opening"]["answer"]
    right, wrong = (
        own.post(f"{address}play/", {"actions": actions}, "application/json").json()
        for actions in (answer, [{"type": "end_turn"}])
    )
    assert (right["advice"]["state"], wrong["advice"]["state"]) == ("done", "stuck")
    assert "gets home next turn on" in wrong["advice"]["text"] and wrong["sequel"]["actions"]
    assert own.get(f"/matches/{game.id}/puzzles/999/").status_code == 404


def test_nothing_reviews_or_hints_at_a_live_match(game, ada):
    for method, route, body in (("GET", "review", None), ("POST", "practice", {"turn": 1})):
        assert error_of(Api(ada).post(f"/matches/{game.id}/{route}", body, method)) == (409, "not_over")
        assert error_of(Api(make_player()).post(f"/matches/{game.id}/{route}", body, method)) == (404, "not_found")
    assert error_of(Api(ada).get(f"/matches/{game.id}/hint")) == (409, "not_possible")
    assert error_of(Api(ada).post(f"/matches/{game.id}/take-back", {"version": 2})) == (409, "not_possible")
    assert browser_of(ada).get(f"/matches/{game.id}/review/").status_code == 404 and not Review.objects.exists()


def test_new_reviews_are_limited_and_reading_one_is_not(ada, ben, settings, clock):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "reviews": (1, 3600)}
    first, second = (Game.start(ada, ben) for _ in range(2))
    first.resign("red"), second.resign("red")
    api = Api(ada)
    assert [api.get(f"/matches/{game.id}/review").status_code for game in (first, first, second)] == [202, 202, 429]
    page = browser_of(ada).get(f"/matches/{second.id}/review/")
    assert page.status_code == 429 and "Too many new reviews" in words_of(page)


def test_the_review_of_a_worker_that_died_falls_due_again_and_one_that_cannot_be_made_says_so(
    over, ada, clock, monkeypatch
):
    Api(ada).get(f"/matches/{over.id}/review")
    assert REVIEWS.claim(REVIEWS.due()) and reviews.make_due_review() == 0
    clock.run(seconds=REVIEWS.lease.total_seconds())
    monkeypatch.setattr(records, "record_of", lambda match: {})
    assert reviews.make_due_review() == 1 and reviews.make_due_review() == 0
    assert error_of(Api(ada).get(f"/matches/{over.id}/review")) == (409, "not_possible")


def test_the_page_waits_and_then_speaks_to_the_reader_of_his_own_turns(over, ada, ben, client):
    page = f"/matches/{over.id}/review/"
    assert client.get(page).status_code == client.get(f"/matches/{over.id}/review.json").status_code == 202
    Review.objects.all().delete()
    mistakes = made(over)["mistakes"]
    for player, side in ((ada, "red"), (ben, "blue")):
        answer = browser_of(player).get(page)
        own = sorted((one["loss"] for one in mistakes if one["side"] == side), reverse=True)
        assert [one["loss"] for one in answer.context["review"]["mistakes"]] == own[:3]
        summary = answer.context["review"]["summary"]
        assert "Your costliest turns" in words_of(answer) and player.username not in summary
        assert summary in words_of(browser_of(player).get(f"/matches/{over.id}/"))
        assert f"Costliest turns of {player.username}" in words_of(browser_of(make_player()).get(f"{page}?side={side}"))
    assert client.get(page).context["seat"].side != over.match.winner
    assert client.get(f"{page}?side={over.match.winner}").context["seat"].side == over.match.winner
