"""What the others are told when a player is suspended, deleted, absent or on vacation."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.contests.tournaments import sheet, standings
from games.matches import reading
from games.matches.timing import vacation
from games.people import account
from games.staff import sanctions
from tests.admin.office import promote
from tests.notices.test_inbox import told
from tests.support.clubs import Event
from tests.support.matches import Game, make_challenge, make_player
from tests.support.pages import browser_of

WAYS_TO_GO = {
    "suspended": lambda player: sanctions.suspend(actor=promote(make_player()), player=player),
    "deleted": lambda player: account.delete_account(player=player),
}


@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_he_declines_no_challenge(ada, ben, way):
    make_challenge(player=ada, opponent="ben")
    WAYS_TO_GO[way](ben)
    [news] = told(ada)
    assert news.startswith("Your challenge is closed, because")


@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_he_forfeits_a_tournaments_match_and_the_sheet_says_who_did(clock, ada, ben, way):
    event = Event([ada, ben], rounds=1).start()
    [game] = event.games()
    side = game.match.seat_of(ada).side
    WAYS_TO_GO[way](ben)
    [pairing] = event.advance().pairings()
    assert (game.match.result.to_json(), pairing.cause) == ({"winner": side, "reason": "withdrawal"}, "withdrawal")
    _, winner, loser = sheet.csv_of(standings.table_of(event.now)).decode().splitlines()
    assert "Round 1: Won by forfeit." in winner and "Round 1: Lost by forfeit." in loser


def test_the_board_and_the_list_follow_a_suspension(ada, ben):
    game, boss = Game.start(ada, ben), promote(make_player())
    for act, is_out in ((sanctions.suspend, True), (sanctions.reinstate, False)):
        before = game.match.details_version
        act(actor=boss, player=ada)
        assert game.match.details_version > before
        assert [one["suspended"] for one in reading.players_of(game.match).values()] == [is_out, False]
        assert ("Suspended" in browser_of(ben).get("/matches/").text) == is_out


def test_an_entrant_on_vacation_is_warned_and_told_of_the_round_that_she_misses(clock, ada, ben):
    event = Event([ada, ben, make_player(), make_player()]).start()
    for page in (f"/tournaments/{event.id}/", "/account/"):
        assert "leaves you out of rounds" in browser_of(ada).get(page).text
    vacation.start(player=ada)
    event.play_round()
    news = "Кубок: you miss round 2, because you are on vacation"
    assert news in told(ada) and news not in told(ben)


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_swiss_that_would_end_without_a_no_show_waits_a_day_for_her(clock, ada, ben, comes_back):
    event = Event([ada, ben], rounds=3).start()
    absent = event.games()[0].seat("red").player
    clock.run(days=3, seconds=1)
    assert event.advance().now.next_round_at == timezone.now() + timedelta(days=1)
    if comes_back:
        event.join(absent)
    clock.run(days=1)
    page = browser_of(ada).get(f"/tournaments/{event.advance().id}/").text
    assert ("Round 2 of 3" if comes_back else "Ended early, in round 1 of 3") in page
