"""Rules as JSON, their bounds, and house rules."""

import hashlib
import json
from dataclasses import replace

import pytest

from games.engine import SIZES, Bonus, Handicap, Malformed, Rules, generate_field
from games.engine.bonuses import SHIPPED
from games.engine.record import verify
from games.engine.rule_sets import WORKSHOP, check, with_house_rules
from games.engine.tracking import Tracker
from tests.support.matches import RECORDS, load_record


def own(name="Owl", effects=None, turns=1, key="owl"):
    return {
        "costs": {key: 1, "rescue": 1},
        "bonuses": {key: Bonus(name, {"no_ones": 1} if effects is None else effects, turns)},
    }


def test_house_rules_keep_version_1_and_the_prices_that_they_leave_out():
    rules = with_house_rules(Rules(), {"turn_limit": 60, "head_start": 4, "costs": {"lucky_luke": 2}})
    assert rules.to_json() == {
        "version": 1,
        "turn_limit": 60,
        "head_start": 4,
        "costs": {**Rules().costs, "lucky_luke": 2},
    }
    assert with_house_rules(WORKSHOP, {"costs": {"whistle": 5}}).bonuses == WORKSHOP.bonuses
    assert Rules(handicap=Handicap("red")).version == 1


@pytest.mark.parametrize(
    "change", [{"sight": 9}, {"wood": "thick"}, {"handicap": Handicap("red", 1)}, {"costs": {"rescue": 3}}, own()]
)
def test_any_other_change_is_version_2_and_reads_back(change):
    data = check(Rules(**change)).to_json()
    assert data["version"] == 2 and Rules.from_json(json.loads(json.dumps(data))) == Rules(**change)


def test_stored_rules_do_not_depend_on_how_a_bonus_is_shipped_later(monkeypatch):
    stored = WORKSHOP.to_json()
    monkeypatch.setitem(SHIPPED, "smoke_screen", replace(SHIPPED["smoke_screen"], effects={"stealth": 7}, turns=5))
    assert Rules.from_json(stored).to_json() == stored


def test_old_records_verify_and_keep_their_rules():
    records = [load_record(path.stem) for path in RECORDS.glob("*.json")]
    assert records and all(verify(record).rules.to_json() == record["rules"] for record in records)


def test_a_checkpoint_of_an_earlier_release_still_knows_its_ninja_master():
    field = generate_field("small", 1)
    stored = {**Tracker(field, "red", Rules()).to_json(), "facts": [0, 1, False]}
    assert Tracker.from_json(stored, field, "red", Rules()).effects.stealth == 8


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"turn_limit": 401}, "rules.turn_limit must be a whole number from 2 to 400"),
        ({"costs": {"rescue": 21}}, "rules.costs.rescue must be"),
        ({"costs": {"jetpack": 1}}, "neither shipped nor described"),
        ({"sight": 8}, "ninja_master would do nothing"),
        ({"wood": "jungle"}, "rules.wood must be one of open, light, thick, fenced"),
        ({"handicap": Handicap("red", steps=3)}, "rules.handicap.steps"),
        (own(key="Owl.1"), "The id of a bonus"),
        (own(name="o" * 25), "The length of rules.bonuses.owl.name"),
        (own(name="O\u202ewl"), "one line of text"),
        (own(name="rescue"), "the same name"),
        (own(key="whistle"), "whistle is a shipped bonus"),
        (own(effects={}), "The number of rules.bonuses.owl.effects"),
        (own(effects={"extra_point": 4}), "The strength of rules.bonuses.owl.effects.extra_point"),
        (own(effects={"no_ones": 2}), "has no strength"),
        (own(turns=0), "rules.bonuses.owl.turns must be a whole number from 1 to 5"),
        (own(effects={"recover": 1}), "turns must be 0"),
    ],
)
def test_a_fault_is_named(change, words):
    with pytest.raises(Malformed, match=words):
        check(Rules(**change))


@pytest.mark.parametrize(
    "given",
    [
        [],
        {"sight": 9},
        {"turn_limit": "9"},
        {"head_start": True},
        {"head_start": None},
        {"costs": 1},
        {"costs": {"whistle": 1}},
        {"costs": {"rescue": -1}},
    ],
)
def test_bad_house_rules_are_refused(given):
    with pytest.raises(Malformed, match="rules"):
        with_house_rules(Rules(), given)


def test_a_seed_still_gives_the_classic_field_that_it_always_gave():
    fields = [generate_field(size, seed).to_json() for size in SIZES for seed in range(3)]
    assert hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:16] == "9c88fbb499acc926"
