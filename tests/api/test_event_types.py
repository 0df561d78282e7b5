"""Every event that the engine gives fits its type, and so the OpenAPI description that is made from the types."""

import json
import re
from pathlib import Path
from random import Random
from typing import get_args, get_type_hints

import pytest
from pydantic import ValidationError

from games.api.match_shapes import Event
from games.engine import Dice, Rules, apply, generate_field, start, view_for
from games.engine.events import TypedEvent
from games.engine.record import replay_record
from tests.support.matches import RECORDS
from tests.support.random_play import random_action
from tests.support.workshop import workshop_record

KEYS = {get_args(keys["type"])[0]: set(keys) for keys in map(get_type_hints, get_args(TypedEvent))}


def changes():
    for path in RECORDS.glob("*.json"):
        yield from (change for _, change in replay_record(json.loads(path.read_text())))
    yield from (change for _, change in replay_record(workshop_record()))
    for seed in range(4):
        random, throw = Random(seed), Dice(bytes([seed]) * 32, "aa", "bb").throw
        change = start(generate_field("small", seed), Rules(turn_limit=100), throw)
        while not (state := change.state).outcome:
            change = apply(state, state.to_move, random_action(view_for(state, state.to_move), random), throw)
            yield change


def test_every_event_has_exactly_the_keys_of_its_type():
    met = set()
    for change in changes():
        for event in change.events["red"] + change.events["blue"]:
            sent = {"n": 1, **event}
            assert Event.model_validate(sent, strict=True).model_dump(exclude_unset=True) == sent
            met.add(event["type"])
    assert met == set(KEYS)


@pytest.mark.parametrize("wrong", [{"type": "dance"}, {"type": "lost"}, {"actor": "player"}, {"side": None}])
def test_a_wrong_event_does_not_fit(wrong):
    event = {"n": 1, "turn": 1, "type": "end_turn", "side": "red", "actor": "clock"}
    Event.model_validate(event)
    with pytest.raises(ValidationError):
        Event.model_validate(event | wrong)


def test_the_scripts_know_the_same_types_and_keys():
    source = (Path(__file__).parents[2] / "static/js/game/types.js").read_text()
    union = source.partition("{n: number, turn: number} & (")[2].partition("GameEvent")[0]
    found = re.findall(r'\| \{type: "(\w+)"([^}]*)', re.sub(r"\{id: [^}]*\}", "", union))
    assert {kind: {"turn", "type", *re.findall(r"(\w+)\??:", keys)} for kind, keys in found} == KEYS
