import re
from pathlib import Path

from games.engine import BONUSES, Dice, commitment_of, defaults
from games.engine.bonuses import CLASSIC_COSTS
from games.engine.bounds import strength_bound
from games.engine.rule_sets import WORKSHOP
from games.engine.sight import blockers

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text()


def rules_text(client):
    return " ".join(re.sub("<[^>]+>", " ", client.get("/rules/").text).split())


def test_the_page_shows_the_costs_and_head_start_of_new_matches(client, db, monkeypatch):
    for cost, bonus in enumerate(BONUSES, 11):
        monkeypatch.setitem(CLASSIC_COSTS, bonus, cost)
    for points, size in enumerate(defaults.HEAD_STARTS):
        monkeypatch.setitem(defaults.HEAD_STARTS, size, points)

    text = rules_text(client)

    for cost, bonus in enumerate(BONUSES.values(), 11):
        assert f"{bonus.name} {cost} command points" in text
    assert "starts with 0 on a small field, 1 on a standard field and 2 on a large field." in text


def test_the_page_mentions_no_head_start_when_there_is_none(client, db, monkeypatch):
    for size in defaults.HEAD_STARTS:
        monkeypatch.setitem(defaults.HEAD_STARTS, size, 0)
    assert "Both sides start with none." in rules_text(client)


def test_the_pictures_show_what_their_captions_say(client, db):
    figures = client.get("/rules/").context["figures"]
    assert figures["walk"]["route"]["label"] == "5"
    assert [child["id"] for child in figures["sight"]["picture"]["children"][3:]] == ["blue1"]
    assert len(figures["catch"]["near"]) == 6


def test_the_manuals_test_vector_is_the_engines():
    dice = Dice(bytes(31) + b"\x01", "aa", "bb")
    assert commitment_of(dice.seed) in MANUAL
    for turn in range(1, 5):
        assert "| {} | {}-{} | {}-{} |".format(turn, *dice.throw(turn, False), *dice.throw(turn, True)) in MANUAL


def test_the_manuals_workshop_is_the_engines():
    for key, bonus in WORKSHOP.bonuses.items():
        [(effect, strength)] = bonus.effects.items()
        does = f"`{effect}` {strength}" if strength_bound(effect) else f"`{effect}`"
        assert f"| {bonus.name} | `{key}` | {WORKSHOP.costs[key]} | {does} | {bonus.turns} |" in MANUAL


def test_the_manuals_lines_of_sight_are_the_engines():
    for target in [(3, 0), (1, 1), (2, 1), (4, -2)]:
        groups = (" and ".join(f"`{list(at)}`" for at in group) for group in blockers(target))
        assert f"| `{list(target)}` | {'; or '.join(groups)} |" in MANUAL
