"""Rule sets, house rules and handicaps, as players choose them."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from games.contests import handicaps, ladder
from games.engine import Rules
from games.engine.rule_sets import WORKSHOP
from games.matches.starting import rematches
from games.models import Match, Rating, RuleSet
from tests.support.api import Api, error_of
from tests.support.clubs import Event
from tests.support.matches import Game, make_challenge, make_player, pair_quickly
from tests.support.pages import browser_of, words_of

pytestmark = pytest.mark.once
STEP_FOR_HIM = {"to": "opponent", "steps": 1, "command_points": 3}


def start(maker, taker, **body):
    made = Api(maker).post("/matches", {"size": "small", **body}).json()
    Api(taker).post(f"/matches/{made['id']}/accept")
    return Game(made["id"])


def reprice_classic(**costs):
    RuleSet.objects.create(pk="classic", name="Classic", editions=[Rules(costs={**Rules().costs, **costs}).to_json()])


def test_house_rules_replace_only_the_keys_given_and_keep_version_1(ada, ben):
    assert [one["id"] for one in Api(ada).get("/rulesets").json()["items"]] == ["classic", "workshop"]
    rules = start(ada, ben, rules={"turn_limit": 60, "head_start": 4, "costs": {"lucky_luke": 2}}).view("red")["rules"]
    assert rules == {"version": 1, "turn_limit": 60, "head_start": 4, "costs": {**Rules().costs, "lucky_luke": 2}}
    assert start(ada, ben, ruleset="classic", rated=True).match.ruleset is None


@pytest.mark.parametrize(
    "body",
    [
        {"rated": True, "rules": {"turn_limit": 200}},
        {"rated": True, "ruleset": "workshop"},
        {"rated": True, "handicap": STEP_FOR_HIM},
        {"ruleset": "none\0"},
        *({"rules": rules} for rules in ({"turn_limit": 0}, {"head_start": True}, {"costs": {"x": 1}}, {"y": 1}, [])),
        {"handicap": {"to": "me", "steps": 3}},
    ],
)
def test_rules_that_cannot_be_are_refused(ada, body):
    assert error_of(Api(ada).post("/matches", body)) == (422, "malformed") and not Match.objects.all()


def test_a_handicap_stays_with_its_player_whatever_the_lot_and_does_not_tell_it(ada, ben):
    told = {}
    while len(told) < 2:
        made = Api(ada).post("/matches", {"size": "small", "handicap": STEP_FOR_HIM}).json()
        match = Match.objects.get(pk=made["id"])
        pages = [words_of(browser_of(ben).get(url)) for url in (match.get_absolute_url(), f"/rules/?match={match.pk}")]
        told[match.maker.side] = made["rules"], made["handicap"], [re.sub("[0-9a-f]{64}", "", page) for page in pages]
        assert match.rules["handicap"]["side"] == match.invitee.side
    assert told["red"] == told["blue"] and "Handicap: whoever accepts gets 1 extra step" in pages[0]

    Api(ben).post(f"/matches/{match.pk}/accept")
    Game(match.pk).resign("red")
    again = rematches.rematch(match_id=match.pk, player=ada)
    assert again.sides[again.rules["handicap"]["side"]].player == ben and again.invitee.side != match.invitee.side


def test_a_repriced_classic_holds_for_new_matches_and_rematches_only(ada, ben):
    old, event = start(ada, ben), Event([ada, ben])
    reprice_classic(rescue=5)
    old.resign("red")
    new = [start(ada, ben, rated=True).match, rematches.rematch(match_id=old.id, player=ada)]
    assert [match.rules["costs"]["rescue"] for match in (old.match, event.start().games()[0].match, *new)] == [
        3,
        3,
        5,
        5,
    ]
    assert "Rescue 5 command points" in words_of(Client().get("/rules/"))
    assert "house-rules" not in browser_of(ada).get(f"/matches/{new[0].pk}/").text
    assert make_challenge(player=ada, size="large").rules["head_start"] == 0


def test_a_tournament_plays_its_set_in_its_wood_even_once_that_is_withdrawn(ada, ben):
    thick = replace(WORKSHOP, wood="thick")
    RuleSet.objects.create(pk="thicket", name="<i>Thicket", editions=[thick.to_json()])
    event = Event([ada, ben], ruleset="thicket")
    RuleSet.objects.update(is_offered=False)
    assert (
        "The wood is thick" in words_of(page := Client().get(f"/tournaments/{event.id}/")) and "<i>Th" not in page.text
    )
    match, light = event.start().games()[0].match, start(ada, ben).match
    assert (
        match.terms.rules == thick
        and match.field_and_rules[0].trees.bit_count() > light.field_and_rules[0].trees.bit_count()
    )
    assert error_of(Api(ada).post("/matches", {"ruleset": "thicket"})) == (422, "malformed")


def test_quick_pairing_and_the_ladder_keep_to_classic(ada, ben):
    Api(ada).post("/matches", {"listed": True, "ruleset": "workshop"})
    assert pair_quickly(ben).status == "waiting" and "Workshop" in words_of(Client().get("/lobby/"))
    game = start(ada, ada, computer="hard", handicap={"to": "me", "steps": 2})
    Match.objects.filter(pk=game.id).update(turn=9, status="finished", winner=game.match.maker.side, reason="flag")
    game.match.seats.update(finished_at=game.match.created_at)
    assert ladder.rating_of(ada) is None and not any(rung.won for rung in ladder.rungs_of(ada))


def test_the_page_suggests_a_handicap_from_the_ratings_and_keeps_what_was_chosen(ada, ben):
    typed = {"to": "name", "opponent": "ben", "size": "large", "clock": "86400", "stakes": "rated", "suggest": ""}
    assert "do not both have a rating" in words_of(browser_of(ada).post("/matches/new/", typed))
    for player, mu in ((ada, 29), (ben, 25)):
        Rating.objects.create(player=player, mu=mu, sigma=2, score=1500, matches=20)
    form = browser_of(ada).post("/matches/new/", typed).context["form"]
    chosen = {name: form[name].value() for name in ("to", "opponent", "size", "clock", "stakes", "helped", "amount")}
    assert (chosen["helped"], chosen["size"], chosen["stakes"]) == ("opponent", "large", "casual")
    assert not Match.objects.all()
    browser_of(ada).post("/matches/new/", chosen)
    match = Match.objects.get()
    assert match.sides[match.rules["handicap"]["side"]].player == ben
    assert [handicaps.level_for(lead) for lead in (0, -2000)] == [None, "steps"]
    assert "Give the name" in words_of(browser_of(make_player()).post("/matches/new/", {**typed, "opponent": "x"}))
