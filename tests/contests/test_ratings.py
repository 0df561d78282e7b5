from functools import partial

import pytest
from django.db import transaction

from games.contests import ratings
from games.matches import play
from games.models import Rating
from tests.support.matches import Game, make_player
from tests.support.pages import browser_of, words_of
from tests.support.racing import race


def counts(winner, loser, turns=2):
    game = Game.start(winner, loser, rated=True).pass_turns(turns)
    game.resign("blue")
    return game.seat("red").score_change is not None


@pytest.mark.parametrize("turns", [0, 1])
def test_a_match_in_which_a_side_had_no_turn_changes_no_rating(ada, ben, turns):
    assert not counts(ada, ben, turns) and not Rating.objects.exists()
    assert "Won by resignation Not rated" in words_of(browser_of(ada).get("/matches/"))


def test_one_account_cannot_feed_another_with_wins(clock, ada, ben):
    assert [counts(ada, ben) for _ in range(5)] == [True, True, True, False, False]
    assert [counts(ada, make_player()), counts(ben, ada), counts(ada, ben), counts(ada, ben)] == [
        True,
        True,
        True,
        False,
    ]
    clock.run(days=30)
    assert counts(ada, ben)


def test_only_a_rated_result_changes_ratings_once_and_undoing_it_restores_them(ada, ben):
    Game.start(ada, ben).pass_turns(2).resign("red")
    with transaction.atomic():
        play.call_off(match=Game.start(ada, ben, rated=True).pass_turns(2).match)
    assert not Rating.objects.exists()

    Game.start(ada, ben, rated=True).pass_turns(2).resign("blue")
    before = list(Rating.objects.order_by("pk").values_list("score", "matches"))
    assert before[0][0] > ratings.FIRST_SCORE > before[1][0]
    second = Game.start(ada, ben, rated=True).pass_turns(2)
    second.resign("red")
    ratings.rate(match=second.match)
    after = list(Rating.objects.order_by("pk").values_list("score", "matches"))
    assert after == [
        (before[0][0] + second.seat("red").score_change, 2),
        (before[1][0] + second.seat("blue").score_change, 2),
    ]
    assert after[0][0] < before[0][0]
    for _ in range(2):
        ratings.undo(match=second.match)
    assert list(Rating.objects.order_by("pk").values_list("score", "matches")) == before


def test_matches_that_end_together_all_count(transactional_db):
    ada, ben = make_player(), make_player()
    games = [Game.start(*pair, rated=True).pass_turns(2) for pair in ((ada, ben), (ben, ada), (ada, ben), (ben, ada))]
    assert race(*(partial(game.resign, "red") for game in games)) == ["ok"] * 4
    assert [rating.matches for rating in Rating.objects.all()] == [4, 4]
