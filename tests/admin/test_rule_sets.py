"""Editing, trying and publishing rule sets, and the Balance page."""

import re
from collections import Counter

import pytest

from games.balance import plots, real_matches, trials, weeks
from games.balance.sums import sums_of
from games.engine import Bonus, Rules
from games.engine.defaults import default_rules
from games.lab.simulation import simulate
from games.models import RuleSet, Trial
from games.staff import moderation
from tests.admin.office import client_of, make_staff
from tests.support.api import Api
from tests.support.matches import Game, make_player, share_device
from tests.support.pages import words_of

SET = "/admin/games/ruleset/{}/{}/"


def edit(office, set_id, **changes):
    form = office.get(SET.format(set_id, "edit")).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return office.post(
        SET.format(set_id, "edit"), shown | {key.replace("__", "-"): one for key, one in changes.items()}
    )


def offered(player):
    return {one["id"]: one["rules"] for one in Api(player).get("/rulesets").json()["items"]}


def sums(size="small"):
    while real_matches.catch_up():
        pass
    return real_matches.sums_under([(size, default_rules(size))])


@pytest.mark.parametrize("set_id", ["classic", "workshop"])
def test_saving_the_form_unchanged_makes_no_draft(office, set_id):
    assert edit(office, set_id).status_code == 302 and RuleSet.objects.get(pk=set_id).draft is None


def test_players_get_a_new_price_only_once_it_is_published_and_classic_keeps_all_else(office, ada):
    edit(office, "classic", rescue__cost=5, sight=5, turn_limit=9)
    assert offered(ada)["classic"]["costs"]["rescue"] == 3
    assert "Rescue costs 5 command points" in words_of(office.get(SET.format("classic", "change")))
    office.post(SET.format("classic", "publish"))
    assert offered(ada)["classic"] == {**default_rules("standard").to_json(), "costs": {**Rules().costs, "rescue": 5}}
    assert "always on offer" in office.post(SET.format("classic", "withdraw")).text


def test_the_owner_makes_a_set_with_a_bonus_of_his_own(office, ada):
    office.post(SET.format("classic", "copy"), {"name": "Night Wood"})
    own = {
        "own1__name": "<b>Owl",
        "own1__cost": 2,
        "own1__turns": 2,
        "own1__effect1": "bush_sight",
        "own1__effect2": "stealth",
    }
    for changes, error in (
        (own, "Give a strength from 1 to 13"),
        ({"own1__name": "Owl"}, "needs a name, a price and an effect"),
        ({"sight": 99}, "less than or equal to 14"),
        ({"sight": 6}, "would do nothing"),
        ({"name": "workshop"}, "Another set has that name"),
    ):
        assert error in words_of(edit(office, "night-wood", **changes))
    edit(office, "night-wood", **own, own1__strength2=3, sight=6, wood="thick", ninja_master__cost="")
    assert "night-wood" not in offered(ada) and "<b>Owl" not in office.get(SET.format("night-wood", "change")).text
    office.post(SET.format("night-wood", "publish"))
    rules = Rules.from_json(offered(ada)["night-wood"])
    assert (rules.sight, rules.wood, "ninja_master" in rules.costs) == (6, "thick", False)
    assert rules.bonuses["own1"] == Bonus("<b>Owl", {"bush_sight": 1, "stealth": 3}, 2)
    assert edit(office, "night-wood").status_code == 302 and RuleSet.objects.get(pk="night-wood").draft is None
    for act in ("withdraw", "erase"):
        office.post(SET.format("night-wood", act))
    assert list(offered(ada)) == ["classic", "workshop"]


def test_an_old_page_publishes_no_draft_that_its_reader_has_not_seen(office, ada):
    edit(office, "classic", rescue__cost=5)
    mark = re.search(r'name="standing" value="(\w+)"', office.get(SET.format("classic", "publish")).text)[1]
    edit(office, "classic", rescue__cost=9)
    assert "has changed since" in office.post(SET.format("classic", "publish"), {"standing": mark}).text
    assert client_of(make_staff("games.view_ruleset")).post(SET.format("classic", "publish")).status_code == 403
    assert offered(ada)["classic"]["costs"]["rescue"] == 3


def test_the_sums_hold_finished_matches_once_and_no_live_annulled_or_changed_one(boss, ada, ben):
    def play(rules=None):
        game = Game.start(ada, ben, rules=rules or default_rules("small"))
        game.end_turn()
        game.act({"type": "bonus", "bonus": "lucky_luke"})
        return game.pass_turns(2)

    live, won, annulled, changed = play(), play(), play(), play(Rules(turn_limit=50, head_start=1))
    share_device(player=ada)
    assert sums() == {False: {}, True: {}}
    for game in (won, annulled, changed):
        game.resign("red")
    assert sums()[False]["matches"] == 2
    moderation.annul(actor=boss, match=annulled.match)
    assert sums() == sums() and not sums()[True]
    assert sums()[False] == {
        "matches": 1,
        "decided": 1,
        "turns": 4,
        "turns squared": 16,
        "ending resign": 1,
        **dict.fromkeys(
            (
                f"{what}"
                for what in (
                    "bought lucky_luke",
                    "bought lucky_luke squared",
                    "alone lucky_luke",
                    "alone lucky_luke won",
                )
            ),
            1,
        ),
    }
    assert live.match.in_balance is None and not real_matches.behind()


def test_plots_have_intervals_and_say_where_there_are_too_few():
    def facts(number):
        bought = {"red": {"rescue": 2 * (number % 2), "eagle_eye": int(number < 5)}, "blue": {}}
        return {
            "first": "red",
            "winner": "red" if number < 30 else "blue",
            "turns": 20 + 10 * (number % 2),
            "ending": "flag",
            "purchases": bought,
        }

    assert plots.plots_of(sum(map(sums_of, map(facts, range(29))), Counter()), Rules()) == []
    drawn = plots.plots_of(sum(map(sums_of, map(facts, range(60))), Counter()), Rules())
    texts = [{row.label: row.text for row in plot.rows} for plot in drawn]
    assert texts[:3] == [{"First mover": "50% (38–62)"}, {"Turns": "25.0 ± 1.3"}, {"A flag came home": "100% (94–100)"}]
    assert (texts[3]["Rescue"], texts[4]["Rescue"], texts[4]["Eagle Eye"]) == (
        "1.00 ± 0.26",
        "50% (33–67)",
        "too few matches (5)",
    )


@pytest.mark.once
def test_a_trial_plays_the_draft_and_a_new_one_replaces_it(office):
    office.post(SET.format("classic", "copy"), {"name": "Short"})
    edit(office, "short", turn_limit=4)
    for matches in (5, 2):
        office.post(SET.format("short", "try"), {"size": "small", "matches": matches})
        trials.play_a_match()
    assert "1 of 2 matches of the draft, in a small wood, still running" in words_of(
        office.get("/admin/balance/?set=short")
    )
    assert (trials.play_a_match(), trials.play_a_match()) == (1, 0)
    trials.thinker.stop()
    trial = Trial.objects.get()
    again = (simulate(Rules.from_json(trial.rules), "small", trial.pk * len(trials.MATCHES) + n) for n in range(2))
    assert trial.sums == sum(map(sums_of, again), Counter()) and trial.sums["ending turn_limit"] == 2


def test_the_overview_has_matches_and_active_players_by_week(clock, office, ada, ben):
    game = Game.start(ada, ben, clock=None).pass_turns(3)
    clock.run(days=7)
    game.end_turn()
    Game.start(make_player(), make_player()).move("red1", (9, 2))
    clock.run(hours=1)
    while weeks.count_a_week():
        pass
    assert [(week.matches, week.players) for week in weeks.latest()][-3:] == [(0, 0), (1, 2), (1, 1)]
    assert "22 Mar 1 1 15 Mar 1 2 A player" in words_of(office.get("/admin/"))
