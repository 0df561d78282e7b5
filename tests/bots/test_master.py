"""What Master has that Expert lacks: traces, sweeps, and the matches in the fog that its judge learns from."""

import json
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots import player_class
from games.bots.judge.knowledge import TracedScenes, ways_back
from games.bots.judge.network import Network, knowing
from games.bots.judge.scenes import Scenes
from games.bots.master.habits import Habits, learnt
from games.bots.master.knowledge import Knowledge
from games.coach.story import ReplayedMatch
from games.engine import BuyBonus, EndTurn, Move, Retreat, Rules, apply, generate_field, other, view_for
from games.errors import Refusal
from games.lab import fog_play
from games.lab.fog_maps import FogMaps, Grid
from games.lab.match import Fixture, play_match
from games.learn.puzzles.collection import puzzles
from tests.support.maps import Position

FIELD = generate_field("small", 1)


def story_of(seed):
    return ReplayedMatch(
        play_match(Fixture("normal", "normal", "small", seed, Rules(), keep_record=True, field=FIELD)).record
    )


def test_it_tries_every_bush_in_which_a_vanished_thief_can_be():
    sweeps, tagged = [one for one in puzzles().values() if one.kind == "sweep" and len(one.hideouts) > 2][:3], 0
    for puzzle in sweeps:
        master, (state, events), moves = player_class("master")(1), puzzle.opening, []
        while state.is_stolen(puzzle.side) and state.to_move == puzzle.side:
            moves.append(master.choose(view_for(state, puzzle.side), events))
            # The thief is wherever these moves find him last.
            changes = list(puzzle.play(moves))
            state, events = (
                changes[-1].state,
                puzzle.opening[1] + [e for one in changes for e in one.events[puzzle.side]],
            )
            master = player_class("master")(1)
        tagged += not state.is_stolen(puzzle.side)
    assert tagged >= 2


def test_it_can_tell_where_the_enemy_last_saw_its_children():
    agreed = []
    for story in map(story_of, range(4)):
        knowledge, random = story.new_knowledge(), np.random.default_rng(0)
        for turn in story.turns:
            state = turn.opening.state
            truth, own = story.traces_at(turn.opening, knowledge)[0], knowledge[state.to_move]
            imagined = own.catch_up(story.events[state.to_move][: own.read]).imagine(
                view_for(state, state.to_move), 16, random
            )
            for number, child in enumerate(state.teams[state.to_move]):
                if child.at and child.id not in state.seen_by(other(state.to_move)):
                    agreed.append(truth[number] in imagined.us.last_known[number])
    assert len(agreed) > 100 and np.mean(agreed) > 0.8


def test_the_judge_likes_a_thief_better_whose_hiding_place_is_not_known():
    states = [
        state
        for story in map(story_of, range(16))
        for state in story.endings[::2]
        if any(child.carrying and child.id not in state.seen_by("blue") for child in state.teams["red"])
    ]
    given_away = TracedScenes.traced(Scenes.of_states(states))
    lost, every = given_away.copy(), np.arange(len(states))
    lost.us.last_known[lost.us.thief, every] = lost.us.routes.flag
    assert len(states) > 5 and knowing().judge(lost).mean() > knowing().judge(given_away).mean()


def test_a_walk_in_training_halts_meets_and_snatches_where_the_engines_does():
    random, seen = np.random.default_rng(0), set()
    states = [turn.opening.state for seed in range(3) for turn in story_of(seed).turns]
    grid = Grid(tables := Scenes.of_states(states[:1]).tables)
    cells, hexes, one = tables.ground.cell, tables.ground.hexes, np.zeros(1, np.intp)
    for state in states * 4:
        side, routes, number = state.to_move, tables.routes[state.to_move], int(random.integers(3))
        child, enemies = state.teams[side][number], [cells[enemy.at] for enemy in state.teams[other(side)] if enemy.at]
        gaps = routes.distance[cells[child.at] if child.at else tables.nowhere]
        near = np.flatnonzero((gaps > 0) & (gaps <= min(state.points, 13)))
        if not len(near):
            continue
        way = [next((cell for cell in (routes.flag, *enemies) if cell in near), random.choice(near))]
        while (before := ways_back(tables, routes)[cells[child.at], way[0]]) != cells[child.at]:
            way.insert(0, before)
        try:
            change = apply(state, side, Move(child.id, tuple(hexes[cell] for cell in way)), None)
        except Refusal:
            continue
        scenes = TracedScenes.traced(Scenes.of_states([state]))
        turn = fog_play.FogTurn(scenes, one + state.points, FogMaps(grid, tables.routes[other(side)], 1))
        turn.walk(one, one + number, one + way[-1])
        real = Scenes.of_states([change.state]).numbers
        if change.state.retreat:
            real[0, number] = scenes.numbers[0, number]
        assert scenes.numbers[:, :14].tolist() == real.tolist()
        assert turn.left[:, 0].tolist() == [mate.points_left for mate in view_for(change.state, side).team]
        seen |= {event["type"] for event in change.events[side]}
    assert seen >= {"halted", "catch", "tag", "snatch"}


def test_training_from_a_seed_gives_the_same_weights_with_any_number_of_workers(tmp_path, monkeypatch):
    monkeypatch.setattr("games.lab.training.FIELDS_A_ROUND", 1)
    for workers in "12":
        options = f"--rounds=1 --matches=1 --workers={workers} --out={tmp_path / workers}".split()
        call_command("trainmaster", *options, stdout=StringIO())
    first, second = (Network.load(tmp_path / workers / "knowing.npz").layers for workers in "12")
    assert all(map(np.array_equal, first, second))
    assert [one.shape for one in first] == [one.shape for one in knowing().layers]


def test_habits_are_learnt_from_records_and_a_broken_one_is_named(tmp_path):
    def train(*files):
        call_command("trainhabits", *files, "--workers=1", f"--out={tmp_path}", stdout=(said := StringIO()))
        return [float(line.split()[-2]) for line in said.getvalue().splitlines() if line.startswith("Pass")]

    for seed in range(6):
        record = play_match(Fixture("normal", "normal", "small", seed, Rules(), keep_record=True, field=FIELD)).record
        (tmp_path / f"{seed}.json").write_text(json.dumps(record))
    surprises = train(*tmp_path.glob("*.json"))
    assert surprises[-1] < 0.8 * surprises[0]
    habits = Habits.load(tmp_path / "habits.npz")
    assert [one.shape for one in habits.network.layers] == [one.shape for one in learnt().network.layers]
    # Three children never move in one turn.
    assert not habits.teamwork[1:, 1:, 1:].any() and not learnt().teamwork[1:, 1:, 1:].any()
    (tmp_path / "0.json").write_text(json.dumps({**record, "actions": record["actions"][:-1]}))
    with pytest.raises(CommandError, match=r"0\.json: "):
        train(tmp_path / "0.json")


def test_a_caught_enemy_who_buys_second_wind_may_have_slipped_away():
    position = Position("1 x*s*B B", corner=(10, 15), command_points=3)
    knowledge = Knowledge.of(position.state.field, "red", position.state.rules)
    events = [{"type": "start", "children": [{"id": one.id, "at": one.at} for one in position.state.teams["red"]]}]
    catch = Move("red1", (position["x"],)), Retreat(position["1"]), EndTurn()
    for action in (*catch, BuyBonus("second_wind"), Move("blue1", (position["s"],)), EndTurn()):
        events += position.do(action).events["red"]
    chances, cell = knowledge.catch_up(events).chances(0), knowledge.tables.ground.cell
    assert not position.sees("red") and chances[cell[position["s"]]] > 0.001
