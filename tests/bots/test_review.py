"""The review of a record: its luck, its losses, and what its verdicts may depend on."""

import json
import subprocess
from functools import cache
from itertools import product
from random import Random
from statistics import fmean

import pytest

from games.bots import player_class
from games.bots.position import Position
from games.coach.hint import hint
from games.coach.luck import luck_of_throws
from games.coach.review import review_of
from games.coach.story import ReplayedMatch
from games.display import coaching
from games.display.swings import swings_of
from games.engine import (
    BONUSES,
    Dice,
    EndTurn,
    Field,
    Rules,
    action_to_json,
    apply,
    generate_field,
    start,
    view_for,
)
from games.engine.record import BadRecord, replay, replay_record, write_record
from games.lab.match import Fixture, play_match
from tests.bots.advice_checks import check_advice, check_figures, check_hint
from tests.engine.test_random_rule_sets import cramped, random_rules
from tests.support.matches import load_record
from tests.support.servers import COMMAND, clean_environment

FIELD = generate_field("small", 2)
DICE = Dice(bytes(32), "a", "b")


@cache
def played(red, blue, seed=1):
    return play_match(Fixture(red, blue, "small", seed, Rules(turn_limit=40), keep_record=True, field=FIELD)).record


@cache
def reviewed(red, blue, seed=1):
    return review_of(played(red, blue, seed))


def record_of(actions, dice=DICE, field=FIELD):
    """The side to move resigns after these actions."""
    actions = [*actions, {"type": "resign", "side": "red"}]
    changes = [change for _, change in replay(field, Rules(), actions, dice.throw)]
    throws = [change.throw.dice for change in changes if change.throw]
    return write_record(state=changes[-1].state, dice=dice, throws=throws, actions=actions)


def test_there_is_an_entry_for_each_turn_and_no_figure_exceeds_what_there_was_to_lose():
    record, review = played("normal", "easy"), reviewed("normal", "easy")
    assert [turn["turn"] for turn in review["turns"]] == list(range(1, len(record["dice"]["throws"]) + 1))
    assert all(set(turn) == {"turn", "side", "chance", "luck", "loss", "known_chance"} for turn in review["turns"])
    check_figures(review)
    assert review["worse"] == "blue" and reviewed("easy", "normal")["worse"] == "red"
    assert review["end"] == (record["result"]["winner"] == "red")


@pytest.mark.parametrize("is_lucky", [False, True])
def test_the_luck_of_all_possible_throws_adds_up_to_nothing(is_lucky):
    story = ReplayedMatch(played("normal", "easy"))
    ending = story.endings[9].copy()
    ending.bonuses["red"] = {"lucky_luke": ending.turn + 1} if is_lucky else {}
    throws = list(product(range(1 + is_lucky, 7), repeat=2))
    # One batch for each throw, because rounding depends on a position's row, and can part two walks of equal worth.
    luck = {
        throw: luck_of_throws([story.endings[0], ending], [(1, 2), (3, 4), throw], story.last)[2].luck
        for throw in throws
    }
    assert fmean(luck.values()) == pytest.approx(0, abs=1e-12) and luck[6, 6] > 0.01 > 0 > luck[2, 3]


def test_the_mean_loss_falls_as_the_players_get_better():
    def mean_loss(level):
        return fmean(turn["loss"] for turn in reviewed(level, "normal")["turns"] if turn["side"] == "red")

    assert mean_loss("easy") > mean_loss("normal") > 2 * mean_loss("master")
    assert not [one for one in reviewed("master", "normal")["mistakes"] if one["side"] == "red"]


@pytest.mark.parametrize("kind", ["tag", "win"])
def test_a_turn_thrown_away_is_found_with_its_reason(kind):
    record = played("normal", "easy")
    changes = [change for _, change in replay_record(record)]
    wanted = "tag" if kind == "tag" else "over"
    number = next(n for n, change in enumerate(changes) if any(e["type"] == wanted for e in change.events["red"])) - 1
    state, seed = changes[number].state, record["dice"]
    dice = Dice(bytes.fromhex(seed["seed"]), *seed["nonces"].values())
    review = review_of(record_of([*record["actions"][:number], {"type": "end_turn"}], dice))
    found = review["mistakes"][-1]
    assert (found["turn"], found["reason"]["kind"]) == (state.turn, kind)
    assert found["loss"] > 0 and found["better"][0]["type"] == "move"


def test_every_better_turn_can_be_played_from_where_it_is_drawn_and_its_reason_is_true_in_the_engine():
    matches = [("easy", "normal"), ("normal", "easy"), ("normal", "normal"), ("master", "normal")]
    kinds = [claim.kind for match in matches for claim in check_advice(played(*match), reviewed(*match))]
    assert len(kinds) >= 12 and len(set(kinds)) >= 4


def test_a_hints_reason_is_true_in_the_engine_against_standing_still_and_has_its_words():
    story, kinds = ReplayedMatch(played("normal", "easy")), set()
    for turn in story.turns:
        state, side = turn.opening.state, turn.opening.state.to_move
        if (
            side == "red"
            and (given := hint(view_for(state, side), story.events[side][: turn.opening.known[side]]))["reason"]
        ):
            kinds.add(check_hint(state, story.events[side][: turn.opening.known[side]], given).kind)
            assert coaching.aim_in_words(given["reason"], state.rules).endswith(".")
    assert kinds >= {"pace", "snatch", "tag", "win"}
    assert coaching.AIMS.keys() == coaching.REASONS.keys() - {"saving"}


def test_a_swing_that_nothing_explains_is_not_blamed_on_the_fog():
    def cause(chance, luck):
        figures = [(0.5, 0, 0.6), (chance, luck, 0.4), (0.3, 0, 0.3)]
        turns = [
            {"turn": n, "side": ("blue", "red")[n % 2], "chance": red, "luck": thrown, "known_chance": known, "loss": 0}
            for n, (red, thrown, known) in enumerate(figures, 1)
        ]
        return swings_of({"turns": turns, "mistakes": [], "end": 0}, "red")[1].cause

    assert [cause(0.6, 0), cause(0.35, 0), cause(0.6, 0.2)] == [None, "fog", "dice"]


def test_a_verdict_is_the_same_whatever_the_unseen_enemy_did_and_whatever_came_later():
    def match(blues_child, turns):
        state, actions = start(field, Rules(), DICE.throw).state, []
        while state.turn <= turns:
            view = view_for(state, state.to_move)
            action = player_class("rush")(1).choose(view, []) if view.you == "red" else EndTurn()
            if view.turn == 2 and view.points == view.own(blues_child).points_left:
                action = Position(view).advance(view.own(blues_child), view.points)
            actions.append(action)
            state = apply(state, view.you, action, DICE.throw).state
        return record_of(map(action_to_json, actions), field=field)

    field = generate_field("large", 1)
    records = match("blue1", 3), match("blue2", 3), match("blue1", 9)
    first, second, _ = (ReplayedMatch(record) for record in records)
    assert first.events["red"] == second.events["red"] and first.last.teams["blue"] != second.last.teams["blue"]
    reviews = [review_of(record) for record in records]
    losses = [[(turn["loss"], turn["known_chance"]) for turn in review["turns"][:3:2]] for review in reviews]
    assert losses[0] == losses[1] == losses[2] and any(loss for loss, _ in losses[0])
    assert reviews[0]["turns"][:3] == reviews[2]["turns"][:3]
    assert reviews[0]["turns"][2]["chance"] != reviews[1]["turns"][2]["chance"]


@pytest.mark.parametrize("name", ["retreat-into-hidden-enemy", "flag-returns-under-a-raider", "eagle-eye", "rescue"])
def test_the_rare_turns_of_the_sample_records_can_be_reviewed(name):
    record = load_record(name)
    assert len(review_of(record)["turns"]) == len(record["dice"]["throws"])


@pytest.mark.parametrize("rows", [["......."] * 2, ["." * 30] * 2, ["." * 15 + "T" + "." * 14] * 2])
def test_wild_play_on_a_field_that_the_generator_would_never_make_can_be_reviewed(rows):
    last = len(rows[0]) - 1
    posts = {"red": [[1 + n, 0] for n in range(6)], "blue": [[last - 1 - n, 1] for n in range(6)]}
    field = Field.from_json({"rows": rows, "flags": {"red": [0, 0], "blue": [last, 1]}, "posts": posts})
    rules, erratic = Rules(turn_limit=12, costs=dict.fromkeys(BONUSES, 0)), "tests.bots.players:Erratic"
    result = play_match(Fixture(erratic, erratic, "small", 2, rules, keep_record=True, field=field))
    assert [0 <= turn["loss"] <= 1 for turn in review_of(result.record)["turns"]] == [True] * result.turns


@pytest.mark.parametrize("seed", range(3))
def test_a_match_under_any_rule_set_gets_sound_figures_and_advice(seed):
    rules = random_rules(Random(seed), turn_limit=14)
    field, erratic = cramped(generate_field("small", 0, rules.wood)), "tests.bots.players:Erratic"
    record = play_match(Fixture(erratic, erratic, "small", seed, rules, keep_record=True, field=field)).record
    check_figures(review := review_of(record))
    check_advice(record, review)


def test_a_match_given_up_at_once_has_one_turn_and_no_loss():
    (turn,) = (review := review_of(record_of([])))["turns"]
    assert turn["loss"] == 0 and 0.3 < review["end"] < 0.7


def test_a_field_too_large_to_review_is_refused_with_the_limit():
    record = record_of([])
    record["field"]["rows"] = [row + "." * 200 for row in record["field"]["rows"]]
    with pytest.raises(BadRecord, match="2,000 hexes"):
        review_of(record)


def test_the_command_needs_no_database_and_gives_the_same_for_a_file_however_it_was_saved(tmp_path):
    def run(content, *options):
        (tmp_path / "match.json").write_bytes(content)
        command, environment = [*COMMAND, "review", "match.json", *options], clean_environment(DATABASE_URL="none")
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    text = json.dumps(played("normal", "easy"))
    assert json.loads(run(text.encode("utf-16"), "--json").stdout) == reviewed("normal", "easy")
    assert "mistake: " in run(text.encode()).stdout
    cut = run(text[:99].encode(), "--json")
    assert cut.returncode == 1 and "match.json: This is not JSON" in cut.stderr and not cut.stdout
