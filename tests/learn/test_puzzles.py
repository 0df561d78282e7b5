"""Every puzzle that comes with the site, and its pages."""

import json
import re
from collections import Counter
from datetime import date, timedelta
from functools import cache
from itertools import product

import pytest
from django.core.management import call_command

from games.engine import Move, Retreat, Rules, action_to_json, apply, other, parse_player_action, view_for
from games.engine.defaults import default_rules
from games.engine.legality import retreat_options
from games.engine.reach import path_to, reach
from games.lab.match import Fixture, play_match
from games.learn.puzzles.attempt import PuzzleAttempt
from games.learn.puzzles.collection import number_of_the_day, puzzles
from games.learn.puzzles.puzzle import Puzzle
from tests.support.api import error_of

pytestmark = pytest.mark.once
END = {"type": "end_turn"}


@cache
def of_kind(kind):
    return {number: puzzle for number, puzzle in puzzles().items() if puzzle.kind == kind}


def walks(state, child):
    ways = reach(view_for(state, state.to_move), child)
    return {at: Move(child, path_to(ways, at), halt=False) for at in ways}


def throw(turn, lucky):
    return 6, 6


def test_there_are_a_hundred_of_all_kinds_and_grades_and_each_day_has_another():
    assert len(puzzles()) >= 100 and {puzzle.grade for puzzle in puzzles().values()} == {1, 2, 3}
    assert (
        min(Counter(puzzle.kind for puzzle in puzzles().values())[kind] for kind in ("sweep", "safe", "split", "bonus"))
        >= 5
    )
    days = [date(2027, 1, 1) + timedelta(days) for days in range(len(puzzles()))]
    assert sorted(map(number_of_the_day, days)) == list(puzzles())


def test_each_is_solved_by_its_answer_and_not_by_doing_nothing():
    for number, puzzle in puzzles().items():
        attempts = [PuzzleAttempt(puzzle, actions) for actions in ([], [END], [*puzzle.answer, END])]
        assert [one.advice.state for one in attempts] == ["doing", "stuck", "done"], number
        assert not any(re.search(r"\b(he|him|his)\b", one.advice.text, re.I) for one in attempts), number
        wrong = attempts[1]
        assert re.search(r"\d+ of (the thief’s )?\d+", wrong.advice.text) and (wrong.sequel or wrong.advice.rings), (
            number
        )


def test_the_tag_that_a_wrong_answer_shows_can_be_made_on_just_so_many_throws():
    for number, puzzle in of_kind("safe").items():
        attempt = PuzzleAttempt(puzzle, [END])
        (walk,), enemy = json.loads(json.dumps(attempt.sequel["sequel"]["actions"])), other(puzzle.side)
        no_ones, more = view_for(puzzle.opening[0], puzzle.side).next_throw(enemy)
        state, cost = attempt.state.copy(), sum(attempt.state.field.entry_cost(tuple(at)) for at in walk["path"])
        if state.child(walk["child"]).recovers_on:
            continue
        for child in state.teams[enemy]:
            child.at = child.at if child.id in puzzle.opening[0].seen_by(puzzle.side) else None
        state.points = cost
        move = parse_player_action({**walk, "halt": False}, enemy)
        assert not apply(state, enemy, move, throw).state.is_stolen(enemy), number
        enough = [a + b + more >= cost for a, b in product(range(1 + no_ones, 7), repeat=2)]
        assert f"{sum(enough)} of {len(enough)} throws" in attempt.advice.text, number


@pytest.mark.parametrize("number", [15, 19])
def test_a_second_right_answer_is_explained_by_what_it_does(number):
    puzzle = puzzles()[number]
    side, found = puzzle.side, []
    for moves in other_turns(puzzle):
        if puzzle.is_solved_by((changes := list(puzzle.play(moves)))[-1].state):
            text = PuzzleAttempt(puzzle, [*map(action_to_json, moves), END]).advice.text
            has_caught = any(event["type"] == "catch" for change in changes for event in change.events[side])
            assert ("The catch holds" in text) == has_caught
            if "only this one" in text:
                assert changes[-1].state.child(puzzle.answer[0]["child"]).at == tuple(puzzle.answer[0]["path"][-1])
            found.append(list(map(action_to_json, moves)))
    assert any(turn != puzzle.answer for turn in found)


def other_turns(puzzle):
    """Each child's catches with each retreat, alone or with a walk of the thief's."""
    opening, side = puzzle.opening[0], puzzle.side
    thief = next(child.id for child in opening.teams[side] if child.carrying)
    for child in opening.teams[side]:
        for at, catch in walks(opening, child.id).items() if child.at else ():
            if at in opening.seen_by(side).values() and (caught := apply(opening, side, catch, throw).state).retreat:
                for retreat in map(Retreat, retreat_options(view_for(caught, side))):
                    yield [catch, retreat]
                    after = apply(caught, side, retreat, throw).state
                    yield from ([catch, retreat, run] for run in list(walks(after, thief).values())[::5] if run.path)


def test_a_sweeps_answer_tags_the_thief_wherever_he_is_and_no_guess_does():
    for number, puzzle in of_kind("sweep").items():
        opening, side = puzzle.opening[0], puzzle.side
        assert next(child.at for child in opening.teams[other(side)] if child.carrying) in puzzle.hideouts
        for at in puzzle.hideouts:
            state = puzzle._with_thief_on(at)
            for action in puzzle.answer:
                if state.is_stolen(side):
                    state = apply(state, side, parse_player_action(action, side), throw).state
            assert not state.is_stolen(side), (number, at)
            guess = walks(opening, puzzle.answer[0]["child"]).get(at)
            if guess and not set(puzzle.hideouts) <= set(guess.path):
                assert PuzzleAttempt(puzzle, [action_to_json(guess)]).advice.state == "doing", (number, at)


def test_no_enemy_in_sight_reaches_the_safe_hex_with_two_sixes_and_one_reaches_its_neighbours():
    for number, puzzle in of_kind("safe").items():
        opening, (answer,) = puzzle.opening[0], puzzle.answer
        seen, safe = opening.seen_by(puzzle.side), tuple(answer["path"][-1])
        ends = walks(opening, answer["child"])
        for at in [safe, *(to for to, _ in opening.field.exits(safe) if to in ends and to not in seen.values())]:
            state = opening.copy()
            state.child(answer["child"]).at = at
            for child in state.teams[other(puzzle.side)]:
                child.at = child.at if child.id in seen else None
            state.turn, state.points = state.turn + 1, 12 + ("rapid_runner" in state.bonuses[other(puzzle.side)])
            for child in state.teams[state.to_move]:
                can_pay = state.command_points[state.to_move] + 1 >= state.rules.costs["second_wind"]
                child.recovers_on = None if can_pay or (child.recovers_on or 0) <= state.turn else child.recovers_on
            assert any(at in walks(state, enemy) for enemy in seen) == (at != safe), (number, at)


def test_a_puzzle_has_todays_prices_and_says_when_a_double_has_earned_nothing():
    assert all(one.opening[0].rules.costs == default_rules("standard").costs for one in puzzles().values())
    tasks = [(one, PuzzleAttempt(one, []).advice.text) for one in of_kind("safe").values()]
    said = [len(set(one.throws[-1])) for one, task in tasks if "no command points" in task]
    assert set(said) == {1} and len(said) < len(of_kind("safe"))


def test_the_log_tells_of_no_throw_after_the_puzzles_turn():
    shown = PuzzleAttempt(next(iter(of_kind("safe").values())), [{"type": "end_turn"}]).to_json()
    assert shown["events"][-1]["type"] == "end_turn" and shown["view"]["version"] == len(shown["events"])


def test_after_a_wrong_search_the_aids_show_just_the_ringed_hiding_places():
    puzzle = puzzles()[7]
    before, after = (PuzzleAttempt(puzzle, actions).to_json() for actions in ([], [{"type": "end_turn"}]))
    assert after["advice"]["rings"] and {**after["aids"], "version": 0} == {**before["aids"], "version": 0}
    assert after["aids"]["version"] == after["view"]["version"]
    assert not [event for event in before["events"] if event["type"] == "throw"][-1]["double"]


def test_the_other_bonus_does_not_solve_it():
    for number, puzzle in of_kind("bonus").items():
        run, purchase = puzzle.answer
        (wrong,) = {"rapid_runner", "lucky_luke"} - {purchase["bonus"]}
        assert PuzzleAttempt(puzzle, [run, {**purchase, "bonus": wrong}, END]).advice.state == "stuck", number


def test_a_visitor_is_sent_neither_the_hidden_enemies_nor_the_answer(client, db):
    number, puzzle = next(iter(of_kind("sweep").items()))
    opening = client.get(f"/puzzles/{number}/").context["opening"]
    thief = next(child for child in puzzle.opening[0].teams[other(puzzle.side)] if child.carrying)
    assert thief.id not in [child["id"] for child in opening["view"]["children"]] and "answer" not in opening
    shown = set()
    for at in puzzle.hideouts:
        moved = Puzzle(**{name: getattr(puzzle, name) for name in Puzzle.__dataclass_fields__})
        vars(moved)["opening"] = puzzle._with_thief_on(at), puzzle.opening[1]
        shown.add(json.dumps(PuzzleAttempt(moved, []).to_json()))
    assert len(shown) == 1
    assert client.get(f"/puzzles/{number}/?answer").context["opening"]["answer"] == puzzle.answer


def test_the_front_page_leads_to_the_puzzle_of_the_day_and_bad_requests_are_refused(client, db):
    today = client.get("/").context["puzzle_of_the_day"]["number"]
    assert client.get("/puzzles/today/").url == f"/puzzles/{today}/"
    assert client.get("/puzzles/0/").status_code == client.post("/puzzles/9999/play/").status_code == 404
    for actions, refusal in (
        (None, (422, "malformed")),
        ([END] * 2, (409, "not_your_turn")),
        ([END] * 21, (413, "too_large")),
    ):
        assert error_of(client.post("/puzzles/1/play/", {"actions": actions}, "application/json")) == refusal


def test_the_command_mines_puzzles_that_their_answers_solve(tmp_path):
    for seed in range(6):
        record = play_match(Fixture("rush", "easy", "standard", seed, Rules(), keep_record=True)).record
        (tmp_path / f"{seed}.json").write_text(json.dumps(record))
    call_command("minepuzzles", *tmp_path.glob("*.json"), "--out", tmp_path / "found")
    found = [Puzzle(**json.loads(line)) for line in (tmp_path / "found").read_text().splitlines()]
    assert {PuzzleAttempt(puzzle, [*puzzle.answer, END]).advice.state for puzzle in found} == {"done"}


def test_the_puzzle_changes_at_the_readers_midnight(client, clock, ada):
    def day_of_the_puzzle():
        number = client.get("/").context["puzzle_of_the_day"]["number"]
        assert client.get("/puzzles/today/").url == f"/puzzles/{number}/"
        return next(day for day in (15, 16) if number_of_the_day(date(2027, 3, day)) == number)

    for zone, day in (("Pacific/Auckland", 16), ("../nonsense", 15), ("America/Denver", 15)):
        client.cookies["zone"] = zone
        assert day_of_the_puzzle() == day
    ada.time_zone = "Pacific/Auckland"
    ada.save()
    client.force_login(ada)
    assert day_of_the_puzzle() == 16
