"""A round that is begun and ended in steps. Here a step is two matches."""

import signal
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.contests.tournaments import large_rounds, pairings, rounds, standings
from games.matches import locks
from games.matches.timing import outages
from games.models import Match, Notice, Pairing, Rating
from games.people import account
from games.people.clubs import made_accounts
from tests.support.clubs import Event, make_club
from tests.support.matches import Game, make_player
from tests.support.pages import browser_of, words_of
from tests.support.racing import race
from tests.support.servers import Server, shared_database_environment

DIES_IN_THE_SECOND_STEP = """
import itertools, os, signal
from games.contests.tournaments import pairings, rounds
from games.matches.timing import outages

start_match, begun, pairings.MATCHES_A_STEP = pairings.start_match, itertools.count(1), 2
pairings.start_match = lambda *given: (start_match(*given), next(begun) == 3 and os.kill(os.getpid(), signal.SIGKILL))
outages.beat("web"), outages.beat("worker")
rounds.advance_tournaments()
"""


@pytest.fixture(autouse=True)
def _short_steps(monkeypatch):
    for module in (locks, pairings, large_rounds):
        monkeypatch.setattr(module, "MATCHES_A_STEP", 2)
    monkeypatch.setattr(locks, "REST_SECONDS", 0)


@pytest.fixture
def eleven(db):
    return [make_player() for _ in range(11)]


def most_matches_in_a_transaction(work):
    """How many matches the largest of its transactions has made or ended."""
    counts = [0]

    def count(execute, sql, *rest):
        if 'INSERT INTO "games_match"' in sql or 'UPDATE "games_seat" SET "finished_at"' in sql:
            connection.on_commit(lambda: counts.append(0))
            counts[-1] += 1
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        work()
    return max(counts)


def begin_one_step(event, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(large_rounds, "start_the_rest", lambda tournament: tournament)
        return event.start()


def test_no_transaction_begins_or_ends_more_than_a_step_of_matches(transactional_db):
    club, cards = make_club(*(f"Kid{number}" for number in range(11)))
    event, veteran = Event([card.player for card in cards], club=club), make_player()
    assert most_matches_in_a_transaction(event.start) == 2
    assert [pairing.board for pairing in event.pairings()] == [1, 2, 3, 4, 5, 6] and not event.now.unstarted
    assert len({str(game.match.field) for game in event.games()}) == 1
    leading = {"club_id": club.pk, "leader": club.leader}
    assert most_matches_in_a_transaction(lambda: made_accounts.delete_all(**leading, with_the_club=True)) == 2
    assert not club.leader.led_clubs.exists() and not made_accounts.made_by(club).exists()

    for _ in range(5):
        Game.start(veteran, make_player())
    assert most_matches_in_a_transaction(lambda: account.delete_account(player=veteran)) == 2
    assert not Match.objects.exclude(status="finished").exists()


def test_a_worker_that_is_killed_between_two_steps_leaves_the_rest_to_the_next(transactional_db, eleven, tmp_path):
    event = Event(eleven).start()
    for game in event.games():
        game.resign("blue")
    worker = Server(tmp_path, shared_database_environment()).run("shell", "-c", DIES_IN_THE_SECOND_STEP)
    assert worker.returncode == -signal.SIGKILL, worker.stderr
    assert (event.now.round, len(event.pairings(round=2))) == (2, 2)
    for game in event.games():
        game.resign("blue")
    outages.beat("web"), outages.beat("worker")
    assert race(event.advance, event.advance) == ["ok"] * 2
    seated = [entry.player for one in event.pairings(round=2) for entry in (one.red, one.blue) if entry]
    assert event.now.round == 2 and sorted(one.pk for one in seated) == [one.pk for one in eleven]
    assert Notice.objects.filter(kind="paired").count() == 2 * Match.objects.count() == 20


def test_whoever_leaves_before_his_match_begins_forfeits_it_and_the_rounds_time_runs_from_the_last(
    clock, eleven, monkeypatch
):
    event = begin_one_step(Event(eleven[:10], clock_seconds=120, round_minutes=20), monkeypatch)
    leaving = event.now.entries.get(pk=event.now.unstarted[-1][2]).player
    assert event.now.round_ends_at is None and browser_of(leaving).get(event.now.get_absolute_url()).status_code == 200
    account.delete_account(player=leaving)
    clock.run(seconds=5)
    last = event.advance().pairings()[-1]
    assert (last.board, last.result, last.cause) == (5, "blue", Pairing.Cause.WITHDRAWAL)
    assert event.now.round_ends_at == last.match.started_at + timedelta(minutes=20)


def test_ending_a_tournament_between_two_steps_begins_no_more_matches(clock, eleven, monkeypatch):
    event = begin_one_step(Event(eleven), monkeypatch)
    rounds.end_early(tournament_id=event.id, player=event.maker)
    assert (event.advance().now.status, Match.objects.count(), event.games()) == ("finished", 2, [])


def test_viewers_share_a_table_until_anything_in_it_changes(clock, eleven):
    event, (ada, ben, *_) = Event(eleven).start(), eleven
    browser, path = browser_of(ben), event.now.get_absolute_url()

    def is_built_afresh_after(change):
        before = standings.table_of(event.now).rows
        change()
        return standings.table_of(event.now).rows is not before

    assert not is_built_afresh_after(event.games()[0].end_turn)
    assert is_built_afresh_after(lambda: event.games()[0].resign("red"))
    assert is_built_afresh_after(lambda: Rating.objects.create(player=ada, mu=25, sigma=8, score=1200))
    assert is_built_afresh_after(lambda: event.leave(ada)) and ada.username in words_of(browser.get(path)).split()
    assert is_built_afresh_after(lambda: account.delete_account(player=ada))
    with CaptureQueriesContext(connection) as queries:
        assert ada.username not in words_of(browser.get(path)).split()
    assert not any(
        '"accounts_user"."password"' in one["sql"] and '"games_entry"."nonce"' in one["sql"] for one in queries
    )
