"""Plays a lesson on the engine. Nothing is stored: the page sends all of its actions each time."""

from typing import Any

from django.utils.translation import gettext, pgettext

from accounts.models import default_team
from games import engine
from games.engine import Change, EndTurn, Event, Hex, Move, Refusal, Retreat, Throw, View, view_for
from games.engine.aids import aids_to_json
from games.engine.legality import retreat_options
from games.engine.reach import path_to, reach
from games.engine.rules import CHILD_IDS
from games.engine.shapes import as_choice, as_hex, as_list, as_object
from games.engine.tracking import Tracker
from games.engine.wire import plan_to_json, view_to_json
from games.learn.lesson_field import FIELD, stage
from games.learn.lessons import LESSONS, Advice, Lesson
from games.telling.refusals import translator

MOST_ACTIONS = 60
MOST_WAYPOINTS = 13


def lesson_named(slug: str) -> Lesson:
    for lesson in LESSONS:
        if lesson.slug == slug:
            return lesson
    raise Refusal("not_found", gettext("The tutorial has no such lesson."))


class Attempt:
    """A lesson after the learner's actions so far, and blue's answers to them."""

    def __init__(self, lesson: Lesson, actions: object) -> None:
        sent = as_list(actions, "actions")
        if len(sent) > MOST_ACTIONS:
            raise Refusal(
                "too_large", gettext("That is enough running about for one lesson. Start it again, or go on.")
            )
        self.lesson = lesson
        self.events: list[Event] = []
        self._take(stage(lesson.places, self._throw, thief=lesson.thief, command_points=lesson.command_points))
        # The learner watches the opening being played.
        self.watched = len(self.events)
        for opening in lesson.opening:
            self._take(engine.apply(self.state, self.state.to_move, opening, self._throw))
        self.advice = self._advise()
        for action in sent:
            self._take(engine.apply(self.state, "red", engine.parse_player_action(action, "red"), self._throw))
            while self.state.to_move == "blue" and not self.state.outcome:
                answer = _blues_action(lesson, view_for(self.state, "blue"))
                self._take(engine.apply(self.state, "blue", answer, self._throw))
            # What is learnt stays learnt, whatever the learner tries next.
            self.advice = Advice("done", self.advice.text) if self.advice.state == "done" else self._advise()
        if len(sent) == MOST_ACTIONS and self.advice.state == "doing":
            self.advice = Advice("stuck", gettext("The children are out of breath. Start this lesson afresh."))

    def _throw(self, turn: int, lucky: bool) -> Throw:
        first, second = self.lesson.dice if turn % 2 else self.lesson.blue_dice
        return (max(first, 2), max(second, 2)) if lucky else (first, second)

    def _take(self, change: Change) -> None:
        self.state = change.state
        self.events += [{"n": n, **event} for n, event in enumerate(change.events["red"], len(self.events) + 1)]

    def _advise(self) -> Advice:
        view = view_for(self.state, "red")
        advice = self.lesson.coach(view, self.events)
        if advice.state != "doing":
            return advice
        if view.outcome:
            return Advice("stuck", gettext("The match ended before the lesson did."))
        if view.retreat:
            return Advice(
                "doing", gettext("Caught! A catcher must retreat: pick a dot beside her, then press Confirm.")
            )
        return advice

    def to_json(self) -> dict[str, Any]:
        """The view and all events and the aids, shaped as the API's, and what the coach says."""
        names = {"red": pgettext("side", "Red"), "blue": pgettext("side", "Blue")}
        view = {
            "id": f"tutorial-{self.lesson.slug}",
            "status": "finished" if self.state.outcome else "playing",
            "version": len(self.events),
            "players": {side: {"name": name, "team": default_team()} for side, name in names.items()},
            **view_to_json(view_for(self.state, "red"), translator()),
        }
        advice = {"state": self.advice.state, "text": self.advice.text, "rings": self.advice.rings}
        return {"view": view, "events": self.events, "advice": advice, "aids": self.aids({})}

    def frame(self) -> list[Hex]:
        view = view_for(self.state, "red")
        actors = [child.at for child in view.team + view.enemies if child.at and child.id in self.lesson.places]
        return [*actors, *self.lesson.landmarks]

    def aids(self, request: object) -> dict[str, Any]:
        """As the API's route, for now or for the end of an earlier turn."""
        turn, events = as_object(request, "aids").get("turn"), self.events
        ended = [event["n"] for event in events if event["type"] == "end_turn" and event["turn"] == turn]
        events = events[: ended[0]] if ended else events
        tracker = Tracker.midway(FIELD, "red", stolen=self.lesson.thief.startswith("blue")).follow(events)
        view = None if ended else view_for(self.state, "red")
        return {"version": len(events), **aids_to_json(tracker, view), "pins": [], "plan": None}

    def plan(self, request: object) -> dict[str, Any]:
        data = as_object(request, "plan")
        child, via = as_choice(data.get("child"), "plan.child", CHILD_IDS), as_list(data.get("via"), "plan.via")
        if len(via) > MOST_WAYPOINTS:
            raise engine.Malformed(f"plan.via may hold {MOST_WAYPOINTS} hexes at most.")
        waypoints = [as_hex(at, "Each of plan.via") for at in via]
        return {
            "version": len(self.events),
            **plan_to_json(view_for(self.state, "red"), child, waypoints, translator()),
        }


def _blues_action(lesson: Lesson, view: View) -> engine.PlayerAction:
    """Decided from blue's own view, so that hiding works as it does in a match."""
    if view.retreat:
        return Retreat(retreat_options(view)[0])
    ways = reach(view, "blue1")
    prey = [child.at for child in view.enemies] if lesson.hunts else []
    goal = next((at for at in [*prey, lesson.errand] if at in ways), None)
    return Move("blue1", path_to(ways, goal)) if goal else EndTurn()
