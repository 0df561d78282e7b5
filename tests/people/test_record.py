"""A player's own record: the stored sums, the profile, and the search of his matches."""

from unittest.mock import patch

import pytest
from django.db import transaction

from games.contests.tournaments import results
from games.matches import tallies
from games.matches.starting import challenges
from games.models import DiceRoll, Rating, StoredTally
from games.people import guests, progress
from games.staff import moderation
from tests.support.api import Api, error_of
from tests.support.clubs import Event
from tests.support.matches import Game, make_challenge, make_guest, make_player
from tests.support.pages import browser_of, words_of


@pytest.fixture
def stored_soon(monkeypatch):
    monkeypatch.setattr(tallies, "STORED_EVERY", 2)


def counted_afresh(player):
    with transaction.atomic(), patch.object(tallies, "STORED_EVERY", 10**6):
        StoredTally.objects.all().delete()
        tally = tallies.tally_of(player, with_dice=True)
        transaction.set_rollback(True)
    return tally


def test_stored_sums_stay_right_through_new_matches_annulments_rulings_and_a_hand_over(clock, stored_soon, ada, ben):
    def check(*score):
        clock.run(minutes=6)
        for _ in range(2):
            assert tallies.tally_of(ada, with_dice=True) == counted_afresh(ada)
        assert tallies.tally_of(ada).against(ben.pk) == score and StoredTally.objects.get(player=ada).until

    games = [Game.start(ada, ben).pass_turns(3) for _ in range(3)]
    games[0].resign("blue"), games[1].resign("blue")
    check(2, 0, 0)
    games[2].resign("red")
    check(2, 0, 1)
    moderation.annul(actor=make_player(is_staff=True, is_superuser=True), match=games[0].match)
    check(1, 0, 1)
    event = Event([ada, ben]).start()
    event.games()[0].resign("red"), Game.start(ada, make_player()).resign("red")
    tallies.forget([ada.pk]), clock.run(minutes=6), tallies.tally_of(ada)
    results.correct(tournament_id=event.id, player=event.maker, round_number=1, board=1, result="draw")
    check(1, 1, 1)
    link, guest = make_challenge(player=ada, size="small", side="red"), make_guest()
    Game(challenges.accept(match_id=link.pk, player=guest).pk).resign("blue")
    tallies.forget([ada.pk])
    check(1, 1, 1)
    guests.hand_over(guest=guest, player=ben)
    check(2, 1, 1)


def test_a_count_that_an_annulment_overtakes_is_not_stored(clock, stored_soon, ada, ben):
    for _ in range(2):
        Game.start(ada, ben).resign("red")
    clock.run(minutes=6)
    with patch.object(tallies, "_add_dice", lambda *_: tallies.forget([ada.pk])):
        tallies.tally_of(ada)
    assert StoredTally.objects.get(player=ada).until is None


def test_the_profile_has_the_graph_the_splits_the_dice_and_the_puzzles(ada, ben):
    ratings = [1500]
    for loser, terms in (("blue", {}), ("red", {"clock": 120}), ("blue", {"size": "large"})):
        game = Game.start(ada, ben, rated=True, **terms).pass_turns(3)
        view = game.resign(loser)
        ratings.append(Rating.objects.get(player=ada).score)
        assert view["players"]["red"]["rating_change"] == ratings[-1] - ratings[-2] != 0
    DiceRoll.objects.filter(turn__match=game.id, turn__number=1).update(lucky_luke=True, first=6, second=6)
    assert Api(ada).post("/me/puzzles", {"solved": [2, 1, 2]}).json() == {"solved": [1, 2]}
    assert error_of(Api(ada).post("/me/puzzles", {"solved": [3, 9999]})) == (422, "malformed")

    page = browser_of(ada).get("/players/ada/")
    assert page.context["graph"].ratings == ratings
    assert "As Red 2 0 1 Small wood 1 0 1 Large wood 1 0 0 Days a turn 2 0 0 Live clock 0 0 1" in words_of(page)
    thrown = DiceRoll.objects.filter(turn__side="red").values_list("first", "second")
    luck = page.context["luck"]
    assert (luck.throws, luck.pips.thrown, luck.pips.expected) == (6, sum(map(sum, thrown)), 43)
    assert luck.doubles.thrown == sum(first == second for first, second in thrown) and "Solved: 2 of" in words_of(page)
    assert browser_of(ada).get("/puzzles/").text.count('class="solved"') == 2
    others = words_of(browser_of(ben).get("/players/ada/"))
    assert "you have won 1, drawn 0 and lost 2" in others and "Solved" not in others


def test_a_guests_puzzles_go_with_him(ada):
    progress.note_solved(player=(guest := make_guest()), numbers=[1, 5])
    progress.note_solved(player=ada, numbers=[1, 2])
    guests.hand_over(guest=guest, player=ada)
    assert progress.solved_by(ada) == [1, 2, 5]


def test_the_page_and_the_api_search_by_opponent_result_kind_and_date(clock, ada, ben):
    ada.time_zone = "Pacific/Auckland"
    ada.save()
    won, lost, running = Game.start(ada, ben, rated=True), Game.start(ada, make_player("Émile")), Game.start(ada, ben)
    computer = Game(challenges.accept(match_id=make_challenge(player=ada, computer="easy").pk, player=ada).pk)
    won.resign("blue")
    clock.run(days=2)
    lost.resign("red")
    for query, expected in {
        "opponent=+BEN+": [running, won],
        "opponent=e%CC%81mi": [lost],
        "opponent=computer": [computer],
        "opponent=ada": [],
        "opponent=%25": [],
        "result=won": [won],
        "result=lost&kind=casual": [lost],
        "result=drawn": [],
        "kind=rated": [won],
        # It was noon on the 15th in UTC.
        "until=2027-03-15": [],
        "since=2027-03-16&until=2027-03-16": [won],
        "since=0001-01-01&until=9999-12-31": [lost, won],
    }.items():
        ids = [game.id for game in expected]
        assert [one["id"] for one in Api(ada).get(f"/matches?{query}").json()["items"]] == ids, query
        assert [seat.match_id for seat in browser_of(ada).get(f"/matches/?{query}").context["page"]] == ids, query
    for query in ("result=best", "since=yesterday", f"opponent={'x' * 2000}"):
        assert error_of(Api(ada).get(f"/matches?{query}")) == (422, "malformed")
        assert "errorlist" in browser_of(ada).get(f"/matches/?{query}").text
