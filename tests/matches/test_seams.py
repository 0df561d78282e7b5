"""What later features lean on: happenings, `pair`, seats found by side, and the SQL of a move."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.record import verify
from games.errors import Malformed
from games.matches import access, happenings, listing, play, reading, sql
from games.matches.starting import challenges, rematches
from games.matches.starting.pairing import Entrant, pair
from games.matches.tallies import tally_of
from games.matches.timing import vacation
from games.models import Match, Notice, Seat
from games.models.terms import Origin
from games.study import records
from tests.support.api import Api, error_of
from tests.support.clubs import Event
from tests.support.matches import Game, make_challenge, make_player, terms_of
from tests.support.pages import browser_of


@pytest.fixture
def heard(monkeypatch):
    """The names of the happenings since it was last called."""
    names = []
    monkeypatch.setattr(
        happenings, "_listeners", [*happenings._listeners, lambda one: names.append(type(one).__name__)]
    )

    def take():
        taken, names[:] = list(names), []
        return taken

    return take


def test_a_match_announces_what_happens_in_it(heard, ada, ben):
    challenge = make_challenge(player=ada, opponent="ben", size="small")
    assert heard() == ["ChallengeMade"]
    game = Game(challenges.accept(match_id=challenge.pk, player=ben).pk)
    assert heard() == ["ActionTaken", "TurnBegan", "ChallengeAccepted"]
    game.end_turn()
    assert heard() == ["ActionTaken", "TurnBegan"]
    game.resign("red")
    assert heard() == ["ActionTaken", "MatchEnded"]


def test_a_paired_match_begins_at_once_and_is_a_match_like_any_other(ada, ben):
    match = pair(
        Entrant(ada, "aa", ["boy"] * 3), Entrant(ben), terms_of("small", clock=86400, rated=True), Origin.LEADER
    )
    game, stranger = Game(match.pk), make_player()
    view = game.view("red")
    assert (view["status"], view["nonces"]["red"], view["players"]["red"]["team"]) == ("playing", "aa", ["boy"] * 3)
    told = {(ada.pk, "turn"), (ada.pk, "reminder")}
    assert set(Notice.objects.exclude(kind="paired").values_list("player", "kind")) == told
    assert error_of(Api(stranger).get(f"/matches/{game.id}")) == (404, "not_found")
    assert error_of(Api(stranger).post(f"/matches/{game.id}/accept")) == (404, "not_found")

    game.pass_turns(2).resign("blue")

    assert verify(records.record_of(game.match)).outcome.winner == "red" and game.seat("red").score_change > 0
    staff = browser_of(make_player(is_staff=True, is_superuser=True))
    assert staff.get(f"/admin/games/match/{game.id}/change/").status_code == 200
    for page in ("", "replay/", "dice/"):
        assert browser_of(ada).get(f"/matches/{game.id}/{page}").status_code == 200
    assert rematches.rematch(match_id=game.id, player=ben).maker.side == "red"


def test_a_match_between_people_can_have_no_clock(ada, ben):
    game = Game(pair(Entrant(ada), Entrant(ben), terms_of("small", clock=None), Origin.LEADER).pk)
    assert not (game.match.clock or game.match.is_against_computer) and game.view("red")["clock"]["deadline"] is None
    assert [listing.is_waiting_on(game.seat(side)) for side in ("red", "blue")] == [True, False]
    game.resign("blue")
    assert tally_of(ada).score().won == 1


def test_a_player_who_holds_both_sides_must_name_one(ada):
    game = Game(pair(Entrant(ada), Entrant(ada), terms_of("small", clock=None), Origin.LEADER).pk)
    with pytest.raises(Malformed, match="both sides"):
        access.own_seat(match_id=game.id, player=ada)
    for side in ("red", "blue"):
        version = game.match.version_of(side)
        seat = play.act(match_id=game.id, player=ada, side=side, version=version, action={"type": "end_turn"})
        assert reading.seat_view(seat)["you"] == side
    assert game.match.turn == 3


def test_a_match_accepted_on_vacation_starts_frozen(ada, ben):
    vacation.start(player=ben)
    challenge = make_challenge(player=ada, size="small", side="blue")
    assert challenges.accept(match_id=challenge.pk, player=ben).frozen_time == timedelta(days=3)


def test_the_hand_written_sql_reads_every_column_as_the_orm_does(game):
    def columns(row):
        return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}

    ours, orms = access.get_match(game.id), game.match
    assert columns(ours) == columns(orms)
    for side, seat in orms.sides.items():
        assert (columns(ours.sides[side]), columns(ours.sides[side].player)) == (columns(seat), columns(seat.player))


def test_it_stores_every_column_that_was_changed(game, ada):
    match, other = access.get_match(game.id), make_challenge(player=ada)
    by_kind = {
        "BooleanField": lambda old: not old,
        "CharField": lambda old: "x",
        "DateTimeField": lambda old: timezone.now(),
        "DurationField": lambda old: timedelta(hours=1),
        "ForeignKey": lambda old: Event([]).id,
        "JSONField": lambda old: ["changed"],
        "OneToOneField": lambda old: other.pk,
        "PositiveIntegerField": lambda old: 77,
    }
    changing = [field for field in Match._meta.concrete_fields if not field.primary_key]
    changed = {field.attname: by_kind[field.get_internal_type()](getattr(match, field.attname)) for field in changing}
    vars(match).update(changed)
    sql.save_match(match, [], [])
    assert Match.objects.values(*changed).get(pk=game.id) == changed


def test_it_leaves_alone_a_column_that_was_not_changed(game):
    match, lease = access.get_match(game.id), timezone.now()
    Match.objects.update(computer_due=lease)
    match.turn = 9
    sql.save_match(match, [], [])
    assert (game.match.turn, game.match.computer_due) == (9, lease)


def test_ending_a_turn_takes_seven_round_trips_on_postgresql(transactional_db):
    """They are the token, BEGIN, the match, its seats, the move's rows, its notices and COMMIT. SQLite has no trips."""
    game = Game.start(make_player(), make_player())
    api, body = Api(Seat.objects.get(side="red").player), {"version": game.view("red")["version"]}
    with CaptureQueriesContext(connection) as queries:
        assert api.post(f"/matches/{game.id}/actions", {**body, "action": {"type": "end_turn"}}).json()["turn"] == 2
    assert len(queries) == (7 if connection.vendor == "postgresql" else 11)
