"""A match's terms hold wherever it is copied, listed or waited for."""

from dataclasses import replace
from datetime import timedelta

import pytest

from games.contests.tournaments import results
from games.errors import Refusal
from games.matches.starting import rematches
from games.matches.timing import clocks
from games.models import Match
from games.people import account
from games.people.clubs import membership
from games.staff import moderation, sanctions
from tests.admin.office import promote
from tests.support.clubs import Event, make_club
from tests.support.matches import Game, make_challenge, make_player, terms_of
from tests.support.pages import browser_of, words_of


@pytest.mark.parametrize("clock_asked", [{"clock": None}, {"clock": 600, "increment": 10}, {"aids": False}])
def test_a_rematch_has_the_terms_of_the_match_before_and_no_clock_is_no_computer(db, clock_asked):
    club, [mia, tom] = make_club("Mia", "Tom")
    pair, terms = {"first": mia.player.pk, "second": tom.player.pk}, terms_of("small", **clock_asked)
    game = Game(membership.pair_members(club_id=club.pk, leader=club.leader, terms=terms, **pair).pk)
    game.resign("red")
    assert replace(rematches.rematch(match_id=game.id, player=mia.player).terms, rules=None) == terms
    computer = make_challenge(player=mia.player, computer="easy", size="small")
    listed = browser_of(promote(make_player())).get("/admin/games/match/?kind=computer").context["cl"].result_list
    assert list(listed) == [computer]


def test_starting_a_vacation_names_the_matches_that_it_does_not_stop(clock, ada, ben):
    Game.start(ada, make_player("slowcoach"))
    Event([ada, ben]).start()
    browser = browser_of(ada)
    for page in (browser.get("/account/"), browser.post("/account/vacation/start/", follow=True)):
        assert "does not stop the clocks of these matches: ben · Кубок" in words_of(page)
        assert "slowcoach" not in page.text


@pytest.mark.parametrize("all_at_once", [False, True])
def test_the_withdraw_page_promises_a_return_only_where_there_is_one(clock, ada, ben, all_at_once):
    event = Event([ada, ben, make_player(), make_player()], system="round_robin", all_at_once=all_at_once).start()
    is_promised = "You can come back" in browser_of(ada).get(f"/tournaments/{event.id}/leave/").text
    event.leave(ada)
    comes_back = browser_of(ada).post(f"/api/v1/tournaments/{event.id}/join", {}, "application/json").status_code == 200
    assert is_promised == comes_back == (not all_at_once)


@pytest.mark.parametrize("has_begun", [True, False])
def test_nothing_waits_for_an_organiser_who_has_gone(clock, ada, ben, has_begun):
    event = Event([ada, ben, make_player(), make_player()], waits_for_maker=True)
    if has_begun:
        assert event.start().play_round().now.round == 1
    account.delete_account(player=event.maker)
    assert (event.advance().now.status, event.now.round) == (("running", 2) if has_begun else ("finished", 0))


def test_the_clock_waits_while_two_children_type_their_codes(clock):
    club, cards = make_club("Mia", "Tom")
    game = Event([card.player for card in cards], club=club, clock_seconds=30).start().games()[0]
    tablet, page = browser_of(club.leader), f"/matches/{game.id}/together/"
    clock.run(seconds=10)
    for _ in range(2):
        tablet.get(page)
    assert clocks.time_left(game.match) == timedelta(seconds=140)
    clock.run(seconds=90)
    tablet.post(page, {"red": cards[0].code, "blue": cards[1].code})
    assert (game.match.status, clocks.time_left(game.match)) == ("playing", timedelta(seconds=20))
    assert game.match.mover.seconds_spared == 0


def test_an_entrant_of_an_open_tournament_wins_no_time_by_that_page(clock, ada, ben):
    game = Event([ada, ben], clock_seconds=30).start().games()[0]
    browser_of(ada).get(f"/matches/{game.id}/together/")
    assert clocks.time_left(game.match) == timedelta(seconds=30)


def test_an_organiser_cannot_overrule_an_annulment_and_a_suspension_says_what_it_does(clock, ada, ben):
    event, staff = Event([ada, ben]).start(), promote(make_player())
    assert "lose the matches" in browser_of(staff).get(f"/admin/accounts/user/{ada.pk}/suspend/").text
    sanctions.suspend(actor=staff, player=ada)
    event.advance()
    assert Match.objects.get().reason == "withdrawal"
    moderation.annul(actor=staff, match=Match.objects.get())
    with pytest.raises(Refusal, match="annulled"):
        results.correct(tournament_id=event.id, player=event.maker, round_number=1, board=1, result="red")
