"""Each stated rule of a tournament."""

import csv
import hmac
import io
import signal
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.api import tournament_shapes as shapes
from games.contests.tournaments import pairings, results, rounds, standings
from games.engine import commitment_of
from games.engine.record import verify
from games.errors import Refusal
from games.matches.beside_play import chat
from games.matches.timing import clocks, outages, vacation
from games.models import Match, Tournament
from games.models.results import Result
from games.notices import inbox
from games.people import account, complaints
from games.staff import moderation, sanctions
from games.study import records
from tests.support.api import Api, checked, error_of
from tests.support.clubs import Event, make_club
from tests.support.matches import Game, make_guest, make_player
from tests.support.pages import browser_of, words_of
from tests.support.racing import race
from tests.support.servers import Server, shared_database_environment

DIES_AFTER_THE_FIRST_BOARD = """
import os, signal
from games.contests.tournaments import pairings, rounds
from games.matches.timing import outages

start_match = pairings.start_match
pairings.start_match = lambda *given: (start_match(*given), os.kill(os.getpid(), signal.SIGKILL))
outages.beat("web"), outages.beat("worker")
rounds.advance_tournaments()
"""


@pytest.fixture
def four(clock):
    return [make_player(name) for name in ("ada", "ben", "cy", "di")]


@pytest.fixture
def admin(db):
    return make_player(is_staff=True, is_superuser=True)


def points_in(event):
    return {row.entry.player.display_name: row.points for row in standings.table_of(event.now).rows}


def outcomes(event, number=1):
    return [(pairing.result, pairing.cause) for pairing in event.pairings(round=number)]


def told(player):
    return [notice["text"] for notice in inbox.notices_of(player)]


def test_a_swiss_is_made_entered_and_played_through_the_api(four):
    maker, *apis = map(Api, four)
    made = checked(
        maker.post("/tournaments", {"name": " Cup ", "system": "swiss", "rounds": 2}), shapes.Tournament, 201
    )
    path = f"/tournaments/{made['id']}"
    assert (made["name"], made["status"], made["rounds"], made["seed"]) == ("Cup", "open", [], None)
    assert error_of(maker.post(f"{path}/start")) == (409, "not_possible")
    for api, nonce in zip(apis * 2, ("aa", "bb", "cc", "dd", "ee", "ff"), strict=True):
        api.post(f"{path}/join", {"nonce": nonce})
    assert error_of(apis[0].post(f"{path}/start")) == (403, "forbidden")
    assert error_of(Api(make_guest()).post(f"{path}/join")) == (403, "forbidden")

    started = checked(maker.post(f"{path}/start"), shapes.Tournament)
    (first, bye), again = started["rounds"][0], maker.post(f"{path}/start").json()
    assert again == started and (first["red"], first["blue"]) == ("ben", "cy")
    assert bye == {"match": None, "red": "di", "blue": None, "result": "bye", "cause": None}
    assert apis[0].get(f"/matches/{first['match']}").json()["nonces"] == {"red": "aa", "blue": "bb"}
    for _ in range(2):
        Game(Match.objects.get(status="playing").pk).resign("blue")
        while rounds.advance_tournaments():
            pass

    final = checked(maker.get(path), shapes.Tournament)
    assert final["status"] == "finished" and sum(one["points"] for one in final["standings"]) == 4
    seed = bytes.fromhex(final["seed"])
    record = records.record_of(Game(first["match"]).match)
    assert commitment_of(seed) == made["commitment"] and verify(record).outcome
    assert record["dice"]["seed"] == hmac.digest(seed, b"1:1:2", "sha256").hex()
    assert [one["id"] for one in checked(maker.get("/tournaments"), shapes.Tournaments)["items"]] == [made["id"]]


@pytest.mark.parametrize(
    "more",
    [
        {"name": " "},
        {"name": "x" * 61},
        {"name": "a\x00"},
        {"rounds": 0},
        {"clock": 7},
        {"clock": None},
        {"round_minutes": 10},
        {"all_at_once": True},
        {"starts_at": "2001-01-01T00:00:00Z"},
    ],
)
def test_a_plan_that_cannot_work_is_refused(ada, more):
    assert error_of(Api(ada).post("/tournaments", {"name": "Cup", "system": "swiss", **more})) == (422, "malformed")


def test_a_bye_is_worth_nothing_in_a_round_robin_and_all_at_once_starts_every_match(four):
    event = Event(four[:3], system="round_robin", all_at_once=True).start()
    assert len(event.games()) == 3 and set(points_in(event).values()) == {0}
    assert event.play_round().now.status == "finished"
    assert [row.rank for row in standings.table_of(event.now).rows] == [1, 1, 1]


def test_head_to_head_parts_equal_points_in_a_round_robin(four):
    event = Event(four, system="round_robin", all_at_once=True).start()
    beats = {("ben", "ada"), ("ada", "cy"), ("ada", "di"), ("ben", "cy"), ("di", "ben"), ("cy", "di")}
    for game in event.games():
        game.resign("blue" if (game.seat("red").name, game.seat("blue").name) in beats else "red")
    event.advance()
    assert list(points_in(event).items()) == [("ben", 2), ("ada", 2), ("cy", 1), ("di", 1)]
    assert "Кубок is over. Your place: 2" in told(four[0])


def test_rounds_wait_for_the_organiser_but_not_for_ever(four, clock):
    event = Event(four, waits_for_maker=True).start().play_round()
    assert (event.now.round, event.games()) == (1, [])
    rounds.start_round(tournament_id=event.id, player=event.maker, number=1)
    assert event.now.round == 1, "An old page's button starts no later round."
    event.start().play_round()
    clock.run(days=14)
    assert event.advance().now.round == 3


def test_a_live_round_begins_after_a_breather_and_its_time_limit_is_decided_by_the_race(four, clock):
    event = Event(four, clock_seconds=3600, increment_seconds=0, round_minutes=10).start()
    event.games()[0].restage().move("red1", (9, 2))
    event.games()[1].restage()
    clock.run(minutes=5)
    clock.outage(minutes=30)
    assert outcomes(event.advance()) == [("", "")] * 2, "The outage's time is given back."
    clock.run(minutes=5, seconds=1)
    assert outcomes(event.advance()) == [("red", "time_limit"), ("blue", "time_limit")]
    assert "Кубок: round 1 counts as a win for you" in told(four[0]) and event.now.round == 1
    clock.run(seconds=10)
    assert event.advance().now.round == 2


def test_a_latecomer_enters_a_swiss_with_no_points_but_not_a_round_robin(four):
    swiss, robin = (Event(four[:3], system=system).start() for system in ("swiss", "round_robin"))
    swiss.join(four[3])
    assert points_in(swiss)["di"] == 0 and len(swiss.play_round().games()) == 2
    with pytest.raises(Refusal, match="too late"):
        robin.join(four[3])


def test_whoever_withdraws_from_a_round_robin_loses_each_match_until_he_comes_back(four):
    event = Event(four, system="round_robin").start()
    event.leave(four[0])
    assert ("blue", "withdrawal") in outcomes(event)
    event.play_round()
    assert len(event.games()) == 1 and all(pairing.match_id for pairing in event.pairings())
    event.join(four[0])
    assert len(event.play_round().games()) == 2


def test_a_no_show_loses_and_is_left_out_until_he_comes_back(four, clock):
    event = Event(four).start()
    event.games()[0].end_turn()
    event.games()[1].resign("blue")
    clock.run(days=3, seconds=1)
    assert outcomes(event.advance())[0] == ("red", "no_show")
    assert four[1] not in {e.player for p in event.pairings(round=2) for e in (p.red, p.blue) if e}
    event.join(four[1])
    assert len(event.play_round().games()) == 2


def test_a_block_changes_no_pairing_and_closes_the_chat(four):
    ada, ben, cy, _ = four
    event = Event([ada, ben], maker=cy)
    complaints.block(player=ada, other=ben)
    with pytest.raises(Refusal, match="Chat is closed"):
        chat.say(match_id=event.start().games()[0].id, player=ben, text="Hi")
    complaints.block(player=cy, other=ada)
    with pytest.raises(Refusal, match="cannot enter"):
        Event([ada], maker=cy)


@pytest.mark.parametrize("mishap", ["suspended", "deleted"])
def test_a_suspended_or_deleted_entrant_loses_his_match_and_is_paired_no_more(four, admin, mishap):
    event = Event(four, maker=four[0], waits_for_maker=True).start()
    if mishap == "deleted":
        account.delete_account(player=four[0])
    else:
        sanctions.suspend(actor=admin, player=four[0])
    assert outcomes(event.advance())[0][0] == "blue"
    assert len(event.play_round().games()) == 1, "Nor does the next round wait for his word."


def test_a_vacation_stops_no_tournament_clock_and_a_swiss_leaves_him_out(four):
    event = Event(four).start()
    vacation.start(player=four[0])
    assert event.games()[0].match.deadline is not None
    with pytest.raises(Refusal, match="No time can be given"):
        clocks.give_time(match_id=event.games()[0].id, player=four[1])
    assert [pairing.result for pairing in event.play_round().pairings(round=2)] == ["", "bye"]
    assert points_in(event)["ada"] == 1


def test_a_match_that_staff_annul_or_call_off_counts_for_nobody(four, admin):
    event = Event(four).start()
    first, second = event.games()
    first.resign("red")
    moderation.annul(actor=admin, match=first.match)
    moderation.call_off(actor=admin, match=second.match)
    assert outcomes(event) == [("void", "annulled"), ("void", "called_off")]
    assert event.advance().now.round == 2


def test_the_organiser_sets_any_result_but_his_own(four):
    event = Event(four, maker=four[0]).start()
    game, where = event.games()[1], {"tournament_id": event.id, "round_number": 1, "result": "draw"}
    for _ in range(2):
        results.correct(player=four[0], board=2, **where)
    assert game.match.result == Result(None, "corrected") and points_in(event)["cy"] == 0.5
    assert four[2].notices.filter(kind="ruling").count() == 1
    for player, board in ((four[0], 1), (four[2], 1)):
        with pytest.raises(Refusal) as refusal:
            results.correct(player=player, board=board, **where)
        assert refusal.value.code == "forbidden"


@pytest.mark.parametrize("through_a_bot", [False, True])
def test_the_organiser_is_not_offered_to_set_his_own_result(four, through_a_bot):
    maker = make_player() if through_a_bot else four[0]
    event, browser = Event(four, maker=maker).start(), browser_of(maker)
    User.objects.filter(pk=four[0].pk).update(is_bot=through_a_bot, owner=maker if through_a_bot else None)
    own, others = (reverse("correct_result", args=[event.id, 1, board]) for board in (1, 2))
    page = browser.get(event.now.get_absolute_url()).text
    assert others in page and own not in page
    assert "You cannot set the result of your own match." in browser.get(own, follow=True).text


def test_a_round_that_fails_half_way_leaves_nothing_and_is_then_paired_whole(four, monkeypatch):
    event, start_match = Event(four).start(), pairings.start_match

    def crash_at_the_second(pairing, *rest):
        start_match(pairing, *rest)
        assert pairing.board == 1, "A crash"

    with monkeypatch.context() as patch:
        patch.setattr(pairings, "start_match", crash_at_the_second)
        event.play_round()
    assert (event.now.round, Match.objects.count()) == (1, 2)
    assert (event.advance().now.round, Match.objects.count()) == (2, 4)


def test_a_round_is_paired_once_when_its_worker_is_killed_half_way(transactional_db, tmp_path):
    event = Event([make_player() for _ in range(4)]).start()
    for game in event.games():
        game.resign("blue")
    worker = Server(tmp_path, shared_database_environment()).run("shell", "-c", DIES_AFTER_THE_FIRST_BOARD)
    assert worker.returncode == -signal.SIGKILL, worker.stderr
    assert (event.now.round, Match.objects.count()) == (1, 2)
    outages.beat("web"), outages.beat("worker")
    assert (event.advance().now.round, Match.objects.count(), len(event.games())) == (2, 4, 2)


def test_workers_and_the_organiser_together_pair_each_round_once(transactional_db, four):
    event = Event(four)
    assert race(event.start, event.start, event.start) == ["ok"] * 3
    for game in event.games():
        game.resign("red")
    assert race(event.advance, event.advance, event.start) == ["ok"] * 3
    assert (event.now.round, Match.objects.count()) == (2, 4)


def test_a_recurring_tournament_is_always_there_to_enter(four, clock):
    call_command("recurring", "Weekly", "--every", "7", stdout=io.StringIO())
    with pytest.raises(CommandError, match="scheduled already"):
        call_command("recurring", "Weekly")
    first = Tournament.objects.get()
    clock.run(days=7)
    rounds.advance_tournaments()
    assert Tournament.objects.get().next_round_at == first.next_round_at + timedelta(days=7)
    for player in four:
        Api(player).post(f"/tournaments/{first.pk}/join")
    clock.run(days=7)
    rounds.advance_tournaments()
    following = Tournament.objects.get(status="open")
    assert Tournament.objects.get(status="running") == first and following.commitment != first.commitment
    assert following.next_round_at == timezone.now() + timedelta(days=7)
    call_command("recurring", "Weekly", "--stop", stdout=io.StringIO())
    assert not Tournament.objects.filter(status="open").exists()


def test_one_that_nobody_starts_is_called_off(four, clock):
    event = Event(four)
    clock.run(days=91)
    assert event.advance().now.status == "finished" and told(four[0]) == ["Кубок was called off"]


def test_in_the_csv_text_stays_text(clock):
    club, cards = make_club("007", "Zoë", "1-2")
    User.objects.filter(pk=cards[1].player.pk).update(nickname='=HYPERLINK("x"), Zoë')
    event = Event([card.player for card in cards], club=club).start()
    content = browser_of(club.leader).get(f"/tournaments/{event.id}/standings.csv").content
    heading, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert content.startswith(b"\xef\xbb\xbf") and heading[:3] == ["Rank", "Player", "Points"]
    assert [row[1:3] for row in rows] == [["'1-2", "1"], ["'007", "0"], ['\'=HYPERLINK("x"), Zoë', "0"]]


def test_pages_take_as_many_queries_for_twenty_entrants_as_for_four(clock, admin):
    def queries_for(count):
        club, cards = make_club(*(f"Kid {number}" for number in range(count)))
        event = Event([card.player for card in cards], club=club).start().play_round()
        own = [club.get_absolute_url(), *(f"/tournaments/{event.id}/{end}" for end in ("", "room/", "standings.csv"))]
        staff = [f"/admin/games/tournament/{event.id}/change/", f"/admin/games/club/{club.pk}/change/"]
        # The room has space only for the top of the standings.
        top, counts = standings.table_of(event.now).rows[0].entry.player.nickname, []
        for reader, paths in ((cards[0].player, [*own, f"/api/v1/tournaments/{event.id}"]), (admin, staff)):
            browser = browser_of(reader)
            for path in paths * 2:
                with CaptureQueriesContext(connection) as queries:
                    page = browser.get(path)
                assert (top if "room" in path else "Kid 3") in words_of(page), path
                assert event.now.seed not in page.text and club.link_key not in page.text
                counts.append(len(queries))
        return counts[-2:], counts[5:10]

    assert queries_for(4) == queries_for(20)
