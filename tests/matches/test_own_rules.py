"""A stored match with rules of its own, as its players meet it."""

import html
from dataclasses import replace

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from games.display import bonuses
from games.display.narration import story_of
from games.display.rule_sets import differences
from games.engine import Rules
from games.engine.record import verify
from games.engine.rule_sets import WORKSHOP
from games.matches import reading
from games.matches.starting import challenges
from games.opponents import computer, hints
from tests.support.api import Api
from tests.support.matches import Game, make_challenge, make_player
from tests.support.pages import browser_of
from tests.support.workshop import ACTIONS, OWL, RULES, workshop_record

OWL_WORDS = (
    "You get 3 extra points. This holds for your next 2 throws. "
    "Your children see into bushes. This lasts from now to the end of your next 2 turns."
)


@pytest.fixture
def game(ada, ben):
    return Game.start(ada, ben, record=workshop_record())


def test_the_view_describes_an_owners_bonus_and_the_record_verifies(game, ada):
    words = game.view("red")["bonus_words"]
    assert words["owl"] == {"name": OWL.name, "description": OWL_WORDS, "icon": "bonus-eagle_eye"}
    assert list(words) == [offer["id"] for offer in game.view("red")["shop"]] == list(RULES.costs)
    assert reading.public_views([game.follow(ACTIONS[:4]).match])[0]["bonuses"]["red"] == [
        "false_trail",
        "smoke_screen",
        "owl",
    ]
    record = Api(ada).get(f"/matches/{game.follow(ACTIONS[:-1]).resign('blue')['id']}/record").json()
    assert verify(record).rules == RULES and record["actions"] == ACTIONS


def test_mail_tells_of_the_new_bonuses_and_does_not_credit_rapid_runner(game):
    game.follow(ACTIONS[:5])
    story = story_of(game.view("blue"), game.events("blue"))
    assert "Red threw 4 and 3: 9 points. That includes 2 extra points." in story
    assert story[-3:] == ["Red bought False Trail.", "Red bought Smoke Screen.", f"Red bought {OWL.name}."]
    game.follow(ACTIONS[:7])
    assert "Leo, who has the flag, was found out." in story_of(game.view("red"), game.events("red"))


def test_the_computer_and_the_coachs_hints_get_the_rules_in_their_own_processes(ada, caplog):
    game = Game(make_challenge(ada, computer="hard", practice=True, size="small", rules=RULES).pk)
    challenges.accept(match_id=game.id, player=ada)
    if not game.match.mover.computer:
        game.end_turn()
    assert computer.take_due_turns() == 1
    assert game.match.actions.filter(data__type="move").exists() and not caplog.records
    assert hints.hint_for(match_id=game.id, player=ada)["actions"]


def test_a_new_match_grows_the_wood_of_its_rules(ada):
    field = make_challenge(ada, size="small", rules=Rules(wood="fenced")).field_and_rules[0]
    assert field.fences.bit_count() > 0.1 * field.ground.bit_count()


def test_the_rules_page_describes_the_match_to_those_who_may_read_it(game, ada, ben):
    path = f"/rules/?match={game.id}"
    page = browser_of(ben).get(path).text
    assert OWL.name not in page and "Ninja Master is not on offer." in page and "<b>12 hexes</b>" in page
    assert f"{OWL.name} costs 1 command point. {OWL_WORDS}" in html.unescape(page)
    assert f"{ada.shown_name} gets 2 extra steps in every turn." in page
    assert path in browser_of(ben).get(f"/matches/{game.id}/").text
    assert {browser.get(path).status_code for browser in (Client(), browser_of(make_player()))} == {404}
    game.resign("red")
    assert Client().get(path).status_code == 200
    assert Client().get(f"/rules/?match={make_challenge(ada).pk}").context["differences"] == []
    assert Client().get("/rules/?match=%00").status_code == 404


def test_only_what_differs_is_listed():
    assert differences(Rules(), Rules()) == []
    assert differences(Rules(turn_limit=60, costs={**Rules().costs, "rescue": 1}, wood="open"), Rules()) == [
        "The match is a draw if turn 60 ends with no winner.",
        "The wood is open, with few trees, bushes and fences.",
        "Rescue costs 1 command point.",
    ]


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
def test_a_description_has_the_sets_own_figures_in_every_language(language):
    smoke = replace(WORKSHOP.bonuses["smoke_screen"], effects={"stealth": 7}, turns=4)
    with translation.override(language):
        words = bonuses.description_of(replace(WORKSHOP, bonuses={"smoke_screen": smoke}), "smoke_screen")
    assert "7" in words and "4" in words and ("Your" in words) == language.startswith("en")
