from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import SIDES, Rules
from games.engine.bonuses import CLASSIC_COSTS
from games.engine.record import replay_record, verify
from games.errors import Refusal
from games.matches import play, reading
from games.models import DiceRoll, Match
from games.notices import triggers
from games.study import records
from tests.support.matches import RECORDS, Game, load_record, make_player
from tests.support.racing import race


@pytest.mark.parametrize("name", sorted(path.stem for path in RECORDS.glob("*.json")))
def test_a_sample_played_through_the_service_gives_back_its_record_and_events(name, ada, ben):
    sample = load_record(name)
    game = Game.start(ada, ben, record=sample).follow(sample["actions"])
    record = records.record_of(game.match)
    assert record.pop("match")["players"] == {"red": "ada", "blue": "ben"}
    assert record == {key: value for key, value in sample.items() if key != "expect"}
    for side in SIDES:
        told = [event for _, change in replay_record(sample) for event in change.events[side]]
        assert game.events(side) == [{"n": n, **event} for n, event in enumerate(told, 1)]
        assert game.view(side)["version"] == len(told)


def test_events_are_paged_from_any_number(game):
    game.move("red1", (9, 2), (10, 2), (11, 2))
    game.end_turn()
    every = game.events("red")
    for after in range(len(every) + 2):
        assert reading.events_of(seat=game.seat("red"), after=after, limit=2) == every[after : after + 2]


def test_each_turn_has_one_throw_in_the_dice_log(ada, ben):
    game = Game.start(ada, ben, throws=[(2, 2), (6, 1)])
    game.act({"type": "bonus", "bonus": "rapid_runner"})
    game.end_turn()
    view = game.end_turn()
    log = DiceRoll.objects.filter(turn__match=game.id).order_by("turn__number")
    assert [(roll.turn.side, roll.first, roll.second, roll.points, roll.rapid_runner) for roll in log] == [
        ("red", 2, 2, 4, False),
        ("blue", 6, 1, 7, False),
        ("red", *view["dice"], sum(view["dice"]) + 1, True),
    ]


def test_a_turn_with_nothing_to_do_is_ended_by_the_server_and_recorded(game):
    game.place(blue1=None, blue2=None, blue3=None).end_turn()
    last = game.match.actions.order_by("number").last()
    assert (game.match.turn, last.side, last.data, last.actor) == (3, "blue", {"type": "end_turn"}, "server")


def test_a_turn_is_not_ended_for_a_player_who_has_merely_spent_his_points(game):
    view = game.move("red1", *[(9 + step, 2) for step in range(7)])
    assert (view["idle"], view["to_move"]) == (True, "red")


def test_a_match_keeps_the_rules_that_it_began_with(ada, ben, monkeypatch):
    game = Game.start(ada, ben, rules=Rules(turn_limit=2))
    monkeypatch.setitem(CLASSIC_COSTS, "eagle_eye", 9)
    assert game.end_turn()["rules"]["costs"]["eagle_eye"] == 1
    assert game.end_turn()["result"] == {"winner": None, "reason": "turn_limit"}
    assert verify(records.record_of(game.match)).turn == 2


def test_a_failure_after_the_engine_has_answered_stores_nothing(game, monkeypatch):
    before = game.view("red"), game.events("blue"), game.match.turns.count()
    monkeypatch.setattr(triggers, "turn_started", lambda match: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.end_turn()
    assert (game.view("red"), game.events("blue"), game.match.turns.count()) == before


def test_an_action_costs_the_same_queries_early_and_late(game):
    def queries_of_a_turn():
        with CaptureQueriesContext(connection) as queries:
            game.move("red1", (9, 2), (8, 2))
            game.end_turn()
            game.end_turn()
        return len(queries)

    queries_of_a_turn()
    early = queries_of_a_turn()
    for _ in range(30):
        game.end_turn()
    assert queries_of_a_turn() == early <= 36


def test_a_suspended_player_cannot_act(game, ada):
    type(ada).objects.filter(pk=ada.pk).update(suspended_at=game.match.created_at)
    with pytest.raises(Refusal, match="suspended"):
        game.end_turn()


def test_the_same_action_sent_six_times_at_once_is_applied_once(transactional_db):
    ada = make_player()
    game = Game.start(ada, make_player())
    send = partial(play.act, match_id=game.id, player=ada, version=game.view("red")["version"])
    assert sorted(race(*[partial(send, action={"type": "end_turn"})] * 6)) == ["ok"] + ["stale"] * 5
    assert (game.match.turn, DiceRoll.objects.count()) == (2, 2)


def test_both_resigning_at_once_gives_one_result(transactional_db):
    game = Game.start(make_player(), make_player(), rated=True).pass_turns(2)
    assert sorted(race(partial(game.resign, "red"), partial(game.resign, "blue"))) == ["match_over", "ok"]
    assert game.match.status == Match.Status.FINISHED
    assert verify(records.record_of(game.match)).outcome.to_json() == game.match.result.to_json()
    assert [seat.player.rating.matches for seat in game.match.sides.values()] == [1, 1]
