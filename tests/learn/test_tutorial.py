"""No test here may use the database: the tutorial stores nothing."""

import random

import pytest

from games.engine import BONUSES, Field
from games.engine.hexes import column_of, distance, hex_at
from games.engine.reach import reach
from games.errors import Refusal
from games.learn.lesson_field import FIELD, OFFSTAGE
from games.learn.lessons import AMBUSH, LESSONS, THICKET
from games.learn.tutorial import MOST_ACTIONS, Attempt, lesson_named

pytestmark = pytest.mark.once
END_TURN = {"type": "end_turn"}
BLUNDERERS = 60


class Learner:
    def __init__(self, slug):
        self.lesson, self.actions = lesson_named(slug), []
        self.attempt = Attempt(self.lesson, [])

    @property
    def advice(self):
        return self.attempt.advice

    @property
    def view(self):
        return self.attempt.to_json()["view"]

    def do(self, action):
        self.attempt = Attempt(self.lesson, [*self.actions, action])
        self.actions.append(action)
        return self

    def plan(self, child, *via):
        return self.attempt.plan({"child": child, "via": [list(at) for at in via]})

    def ways(self, child):
        return list(reach(self.attempt.view, child))

    def walk(self, child, goal):
        return self.do({"type": "move", "child": child, "path": self.plan(child, goal)["path"]})

    def obey(self):
        """Does what the coach's words say, and no more."""
        text, rings = self.advice.text, self.advice.rings
        child = "red2" if "Leo" in text else "red1"
        if "must retreat" in text:
            return self.do({"type": "retreat", "to": self.view["retreat"]["options"][0]})
        if "Buy Eagle Eye" in text:
            return self.do({"type": "bonus", "bonus": "eagle_eye"})
        if "stripes" in text:
            stripes = self.attempt.to_json()["aids"]["enemies"]["blue1"]["hexes"]
            ways = self.ways(child)
            return self.walk(child, next(at for at in ways if at in THICKET and stripes[at[1]][column_of(at)] == "1"))
        if "a hex or two" in text:
            return self.walk(child, self.ways(child)[0])
        if "End turn" not in text:
            return self.walk(child, rings[0])
        if "walk closer" in text and (ways := self.ways(child)):
            self.walk(child, min(ways, key=lambda at: distance(at, rings[0])))
        return self.do(END_TURN) if self.advice.state == "doing" and "End turn" in self.advice.text else self

    def blunder(self, chance):
        if retreat := self.view["retreat"]:
            return self.do({"type": "retreat", "to": chance.choice(retreat["options"])})
        child = chance.choice(["red1", "red1", "red2", "red3"])
        if (ways := self.ways(child)) and chance.random() < 0.7:
            return self.walk(child, chance.choice(ways))
        try:
            return self.do({"type": "bonus", "bonus": chance.choice(list(BONUSES))})
        except Refusal:
            return self.do(END_TURN)

    def follow_the_coach(self):
        while self.advice.state == "doing":
            self.obey()
        return self


def test_the_wood_is_a_legal_field_and_everyone_stands_where_he_may():
    assert Field.from_json(FIELD.to_json()).rows == FIELD.rows
    for lesson in LESSONS:
        places = {**OFFSTAGE, **lesson.places}
        assert len(set(places.values())) == 6
        assert all(FIELD.entry_cost(at) and not FIELD.in_zone(child[:-1], at) for child, at in places.items())


@pytest.mark.parametrize(
    ("slug", "actions", "learnt"),
    [
        ("move", 1, "step"),
        ("split", 2, "step"),
        ("hide", 2, "seen"),
        ("catch", 2, "retreat"),
        ("snatch", 1, "snatch"),
        ("bonus", 1, "seen"),
        ("tag", 1, "flag_home"),
        ("home", 1, "over"),
    ],
)
def test_doing_as_told_finishes_each_lesson(slug, actions, learnt):
    learner = Learner(slug).follow_the_coach()
    assert (learner.advice.state, len(learner.actions)) == ("done", actions)
    assert learnt in {event["type"] for event in learner.attempt.events}


def strayed(lesson):
    """Learners who have walked Mina all over her reach, and others who have blundered at random."""
    # Where blue does not hunt, one hex is much like the next.
    stride = 1 if lesson.hunts else 6
    for at in Learner(lesson.slug).ways("red1")[::stride]:
        yield Learner(lesson.slug).walk("red1", at)
    for seed in range(BLUNDERERS // stride):
        chance, learner = random.Random(seed), Learner(lesson.slug)
        for _ in range(chance.randint(1, 4)):
            if learner.advice.state == "doing":
                learner.blunder(chance)
        yield learner


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_wherever_a_learner_has_strayed_the_coachs_advice_never_fails_the_lesson(lesson):
    learners = list(strayed(lesson))
    # Only where blue is about to act may a blunder be past mending, and then the coach says so at once.
    assert lesson.hunts or lesson.errand or not any(learner.advice.state == "stuck" for learner in learners)
    advised = [learner for learner in learners if learner.advice.state == "doing"]
    assert advised
    for learner in advised:
        blunders, advice = list(learner.actions), learner.advice.text
        assert learner.follow_the_coach().advice.state == "done", (blunders, advice, learner.advice.text)
        assert len(learner.actions) < 20, learner.actions


def test_a_thief_who_cannot_reach_the_ring_is_shown_a_hex_of_the_zone_that_she_can():
    learners = [learner for learner in strayed(lesson_named("home")) if learner.advice.state == "doing"]
    rings = {ring for learner in learners for ring in learner.advice.rings}
    assert len(rings) > 1 and all(FIELD.in_zone("red", ring) for ring in rings)


def test_a_child_left_in_the_open_is_caught():
    learner = Learner("hide").do(END_TURN)
    assert learner.advice.state == "stuck"
    assert learner.view["children"][0]["state"] == "caught"


def test_a_thief_who_is_left_alone_wins():
    assert Learner("tag").do(END_TURN).view["result"] == {"winner": "blue", "reason": "flag"}


def test_one_child_going_too_far_is_explained():
    assert "more than 4 points" in Learner("split").walk("red1", hex_at(14, 2)).advice.text


def test_a_finished_lesson_stays_finished():
    assert Learner("split").follow_the_coach().do(END_TURN).advice.state == "done"


def test_the_page_is_not_told_who_hides(client, db):
    opening = client.get("/tutorial/bonus/").context["opening"]
    enemies = opening["aids"].pop("enemies")
    assert "blue1" not in str(opening) and enemies["blue1"] == enemies["blue2"]
    assert AMBUSH not in opening["frame"]


def test_a_visitor_plays_without_a_cookie(client, db):
    client.handler.enforce_csrf_checks = True

    def ask(**body):
        return client.post("/tutorial/move/play/", body, content_type="application/json")

    plan = ask(actions=[], plan={"child": "red1", "via": [[13, 3]]}).json()
    answer = ask(actions=[{"type": "move", "child": "red1", "path": plan["path"]}])

    assert plan["cost"] == 6
    assert answer.json()["advice"]["state"] == "done"
    assert [event["n"] for event in answer.json()["events"]] == list(range(1, answer.json()["view"]["version"] + 1))
    assert not answer.cookies


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("{", 422, "malformed"),
        ("[]", 422, "malformed"),
        ({}, 422, "malformed"),
        ({"actions": [7]}, 422, "malformed"),
        ({"actions": [], "plan": None}, 422, "malformed"),
        ({"actions": [], "plan": {"child": "red1", "via": [[1, "a"]]}}, 422, "malformed"),
        ({"actions": [], "plan": {"child": "red1", "via": [[9, 3]] * 18}}, 422, "malformed"),
        ({"actions": [{"type": "move", "child": "blue1", "path": [[9, 3]]}]}, 422, "child_unavailable"),
        ({"actions": [{"type": "resign"}, END_TURN]}, 409, "match_over"),
        ({"actions": [END_TURN] * (MOST_ACTIONS + 1)}, 413, "too_large"),
        ({"actions": [], "padding": "x" * 200_000}, 413, "too_large"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(client, body, status, code):
    answer = client.post("/tutorial/move/play/", body, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (status, code)


def test_the_last_allowed_action_says_to_start_again():
    assert Attempt(LESSONS[0], [END_TURN] * MOST_ACTIONS).advice.state == "stuck"


def test_an_unknown_lesson_is_not_found(client, db):
    assert client.get("/tutorial/flying/").status_code == 404
    assert client.post("/tutorial/flying/play/", {}, content_type="application/json").status_code == 404
