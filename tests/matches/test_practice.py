"""Practice against the computer: playing on from a turn, hints, and taking a turn back."""

import json
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection

from games.api import coach_shapes, match_shapes
from games.contests import ladder
from games.display import coaching
from games.engine.record import BadRecord, fingerprint_of, replay_record, verify
from games.matches.beside_play import aids
from games.matches.starting import practice
from games.models import Match
from games.opponents import computer
from games.people import profiles
from games.staff import verification
from games.study import records
from tests.support.api import Api, checked, error_of
from tests.support.matches import Game, load_record, make_player
from tests.support.migrations import restore_column, run_migration
from tests.support.pages import browser_of, words_of
from tests.support.racing import meanwhile, race

RECORD = load_record("tag-and-come-back")


@pytest.fixture
def over(ada, ben):
    game = Game.start(ada, ben, record=RECORD)
    game.follow(RECORD["actions"])
    return game


def tried(over, player, turn=6):
    return Game(practice.try_from(source=over.match, player=player, turn=turn, computer="easy").pk)


def take_back(game, player):
    return Api(player).post(f"/matches/{game.id}/take-back", {"version": game.view(game.match.to_move)["version"]})


@pytest.mark.parametrize("turn", [1, 2, 9])
def test_anyone_plays_on_from_a_turn_with_its_throw_and_what_that_side_knew(over, turn):
    answer = Api(make_player()).post(f"/matches/{over.id}/practice", {"turn": turn, "computer": "fox", "nonce": "ab"})
    view = checked(answer, match_shapes.View, 201)
    game, side = Game(view["id"]), "red" if turn % 2 else "blue"
    assert game.match.position == next(c.state for _, c in replay_record(RECORD) if c.state.turn == turn)
    assert (view["you"], view["practice"], view["rated"], view["nonces"][side]) == (side, True, False, "ab")
    assert game.events(side) == over.events(side)[: view["version"]] and game.seat(side).opponent.computer == "fox"
    assert view["commitment"] != over.match.commitment and game.match.rules == over.match.rules
    assert verification.first_fault(game.match, verification.read_history(game.match)) is None


def test_its_record_says_so_verifies_and_counts_for_nothing(over, ben, tmp_path, capsys):
    game = tried(over, ben)
    while game.match.status == "playing":
        assert computer.take_due_turns() or game.end_turn()
    record = records.record_of(game.match)
    assert checked(Api(ben).get(f"/matches/{game.id}/record"), match_shapes.Record)["match"]["practice"]
    assert record["dice"]["inherited"] == 6 and record["dice"]["throws"][:6] == RECORD["dice"]["throws"][:6]
    (tmp_path / "record.json").write_text(json.dumps(record))
    call_command("verify", tmp_path / "record.json")
    said = capsys.readouterr().out
    assert ": ok," in said and "Practice: " in said and "Not checked: the dice up to turn 6" in said
    assert "up to turn 6 from another match" in words_of(browser_of(ben).get(f"/matches/{game.id}/dice/"))
    assert ladder.rating_of(ben) is None and [seat.match for seat in profiles.finished_seats(ben)] == [over.match]
    assert Api(ben).post(f"/matches/{game.id}/rematch").json()["practice"]

    plain = json.loads(json.dumps(record))
    del plain["dice"]["inherited"]
    assert fingerprint_of(plain) != fingerprint_of(record)
    with pytest.raises(BadRecord, match="but the seed gives"):
        verify(plain)


@pytest.mark.parametrize("turn", [0, -1, 10**30])
def test_a_turn_that_the_match_lacks_is_refused_by_name(over, ada, turn):
    answer = Api(ada).post(f"/matches/{over.id}/practice", {"turn": turn})
    assert answer.status_code == 422 and f"turns 1 to {over.match.turn}" in answer.json()["message"]


def test_a_visitor_who_tries_from_here_becomes_a_guest(over, client):
    answer = client.post(f"/matches/{over.id}/practice/", {"turn": 3, "computer": "hard", "as_guest": 1}, follow=True)
    assert answer.context["view"]["practice"] and answer.context["view"]["players"]["red"]["guest"]


def test_trying_from_a_step_goes_on_in_its_turn_and_never_past_the_turn_or_the_match(over, ben):
    states, browser = [change.state for _, change in replay_record(RECORD)], browser_of(ben)
    step = next(n for n, action in enumerate(RECORD["actions"], 1) if action["type"] == "move" and states[n].turn > 2)
    turn, last = states[step].turn, states[-1].turn
    turns_end = [state for state in states if state.turn == turn][-1]
    for sent, state in (((turn, step), states[step]), ((turn, 10**30), turns_end), ((last, 10**30), states[-2])):
        form = {"turn": sent[0], "step": sent[1], "computer": "easy"}
        game = Game(browser.post(f"/matches/{over.id}/practice/", form).url.split("/")[-2])
        assert game.match.position == state
        assert game.events(state.to_move) == over.events(state.to_move)[: game.view(state.to_move)["version"]]
        assert verification.first_fault(game.match, verification.read_history(game.match)) is None


def test_advice_says_whose_walk_tags_and_that_the_thief_stays(over):
    walks, view = [{"type": "move", "child": child} for child in ("red1", "red2")], over.view("red")
    words = partial(coaching.steps_in_words, walks, over.match.field_and_rules[1], view)
    assert (
        words({"kind": "tag", "by": "red2"}) == "Walk Mina along the line. Walk Leo along the line, and make the tag."
    )
    assert words({"kind": "danger", "stays": True}) == f"Do not move the thief. {words()}"


def test_only_a_match_against_the_computer_is_practice(ada, ben):
    assert Api(ada).post("/matches", {"computer": "expert", "practice": True}).json()["practice"]
    assert error_of(Api(ada).post("/matches", {"opponent": ben.username, "practice": True}))[0] == 422


def test_a_hint_can_be_played_and_does_not_depend_on_the_unseen(over, ben):
    game, api = tried(over, ben, turn=2), Api(ben)
    hint = checked(api.get(f"/matches/{game.id}/hint"), coach_shapes.Hint)
    view, state = game.view("blue"), game.match.position
    unseen = next(child for child in state.teams["red"] if child.id not in state.seen_by("blue"))
    game.place(**{unseen.id: next(at for at in state.field.hexes_in(state.field.bushes) if at != unseen.at)})
    assert game.view("blue") == view and "along the line" in hint["text"]
    assert hint["text"].endswith(coaching.aim_in_words(hint["reason"], state.rules))
    assert api.get(f"/matches/{game.id}/hint").json() == hint
    for action in hint["actions"]:
        game.act(action)
    if game.match.to_move == "blue":
        game.end_turn()
    assert error_of(api.get(f"/matches/{game.id}/hint")) == (409, "not_your_turn")


def test_taking_back_returns_to_my_last_throw_with_new_dice_and_can_be_sent_twice(over, ben):
    game = tried(over, ben)
    start, commitment = game.match.position, game.match.commitment
    game.end_turn()
    assert error_of(take_back(game, ben)) == (409, "not_your_turn")
    computer.take_due_turns()
    version = game.view("blue")["version"]
    send = lambda version: Api(ben).post(f"/matches/{game.id}/take-back", {"version": version})  # noqa: E731
    assert error_of(send(version - 1)) == (409, "stale")
    again = Game(checked(send(version), match_shapes.View)["id"])
    assert again.match.position == start and again.match.commitment != commitment
    assert send(version).json()["id"] == again.id and not Match.objects.filter(pk=game.id).exists()
    assert browser_of(ben).get(f"/matches/{game.id}/").url == f"/matches/{again.id}/"
    assert browser_of(make_player()).get(f"/matches/{game.id}/").status_code == 404
    assert Game(take_back(again, ben).json()["id"]).match.turn == 4


@pytest.mark.parametrize("resigns", [False, True])
def test_a_lost_practice_match_goes_back_to_my_last_turn(over, ben, resigns):
    game = tried(over, ben)
    while game.match.status == "playing":
        if not computer.take_due_turns():
            last = game.match.turn
            game.end_turn()
            if resigns:
                game.resign("blue")
    assert game.match.winner == "red" and Api(ben).get(f"/matches/{game.id}/review").status_code == 202
    view = Api(ben).post(f"/matches/{game.id}/take-back", {"version": game.view("blue")["version"]}).json()
    assert (view["status"], view["you"], view["turn"]) == ("playing", "blue", last)
    assert not Match.objects.filter(pk=game.id).exists()
    for player, side in ((over.seat(side).player, side) for side in ("red", "blue")):
        answer = Api(player).post(f"/matches/{over.id}/take-back", {"version": over.view(side)["version"]})
        assert error_of(answer) == (409, "match_over")


def test_there_is_nothing_to_take_back_before_my_first_action(over, ada):
    assert error_of(take_back(tried(over, ada, turn=1), ada)) == (409, "not_possible")


@pytest.mark.django_db(transaction=True)
def test_two_devices_that_take_back_at_once_get_the_same_match(over, ben):
    game = tried(over, ben)
    version = game.view("blue")["version"]
    made = []
    race(*[lambda: made.append(practice.take_back(match_id=game.id, player=ben, version=version))] * 2)
    assert made == [Match.objects.get(kind="practice")] * 2


def test_every_earlier_address_leads_to_the_newest_match(over, ben):
    games = [tried(over, ben, turn=8)]
    for _ in range(3):
        games.append(Game(take_back(games[-1], ben).json()["id"]))
    assert {browser_of(ben).get(f"/matches/{game.id}/").url for game in games[:-1]} == {f"/matches/{games[-1].id}/"}


@pytest.mark.parametrize("limit", ["copied actions", "copied actions that stay"])
def test_practice_is_charged_by_what_it_copies_before_it_replays(clock, over, ben, settings, monkeypatch, limit):
    size = over.match.actions.filter(turn__lt=9).count()
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, limit: (size + 2, 60)}
    start = partial(Api(ben).post, f"/matches/{over.id}/practice")
    assert [start({"turn": turn}).status_code for turn in (1, 1, 9)] == [201] * 3
    game = Game(Match.objects.get(kind="practice", turn=9).pk)
    # Taking back leaves no more stored than there was.
    assert take_back(game, ben).status_code == (429 if limit == "copied actions" else 200)
    monkeypatch.delattr(practice, "replay")
    assert error_of(start({"turn": 9})) == (429, "rate_limited")


@pytest.mark.django_db(transaction=True)
def test_no_match_is_replayed_inside_a_transaction(over, ben, client, monkeypatch):
    replay, inside = practice.replay, []
    monkeypatch.setattr(practice, "replay", lambda *args: inside.append(connection.in_atomic_block) or replay(*args))
    take_back(tried(over, ben), ben)
    client.post(f"/matches/{over.id}/practice/", {"turn": 3, "computer": "hard", "as_guest": 1})
    assert inside == [False] * 3 and Match.objects.filter(kind="practice").count() == 2


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_taking_back_works_while_the_board_fetches_its_aids(over, ben):
    game = tried(over, ben)
    with meanwhile(partial(aids.aids_of, seat=game.seat("blue")), after='DELETE FROM "games_checkpoint"'):
        assert take_back(game, ben).status_code == 200


def test_the_computer_lets_go_of_a_match_that_is_taken_back_as_its_turn_ends(over, ben, monkeypatch):
    game, act = tried(over, ben).pass_turns(1), computer._act

    def act_and_take_back(*args):
        acted = act(*args)
        if game.match.to_move == "blue":
            take_back(game, ben)
        return acted

    monkeypatch.setattr(computer, "_act", act_and_take_back)
    assert computer.take_due_turns() == 1 and not Match.objects.filter(pk=game.id).exists()


@pytest.mark.once
def test_the_address_that_an_older_release_kept_still_leads_on(over, ben):
    game, former = tried(over, ben), "a" * 20
    restore_column("games_match", "replaces varchar(20) NOT NULL DEFAULT ''")
    connection.cursor().execute("UPDATE games_match SET replaces = %s WHERE id = %s", [former, game.id])
    run_migration("0016_former_addresses_of_old_practice")
    assert practice.replacement_of(former, ben).pk == game.id
