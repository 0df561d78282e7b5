"""Plays a lesson on the engine."""

from django.utils.translation import gettext

from games import engine
from games.engine import EndTurn, Hex, Move, Retreat, Throw, View, view_for
from games.engine.legality import retreat_options
from games.engine.reach import path_to, reach
from games.engine.shapes import as_list
from games.engine.tracking import Tracker
from games.errors import Refusal
from games.learn.exercise import Exercise
from games.learn.lesson_field import FIELD, stage
from games.learn.lessons import LESSONS, Advice, Lesson

MOST_ACTIONS = 60


def lesson_named(slug: str) -> Lesson:
    for lesson in LESSONS:
        if lesson.slug == slug:
            return lesson
    raise Refusal("not_found", gettext("The tutorial has no such lesson."))


class Attempt(Exercise):
    """A lesson after the learner's actions so far, and blue's answers to them."""

    def __init__(self, lesson: Lesson, actions: object) -> None:
        sent = as_list(actions, "actions")
        if len(sent) > MOST_ACTIONS:
            raise Refusal(
                "too_large", gettext("That is enough running about for one lesson. Start it again, or go on.")
            )
        self.lesson, self.id, self.side, self.events = lesson, f"tutorial-{lesson.slug}", "red", []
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

    def _new_tracker(self) -> Tracker:
        return Tracker.midway(FIELD, "red", self.state.rules, stolen=self.lesson.thief.startswith("blue"))

    def _advise(self) -> Advice:
        view = self.view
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

    def frame(self) -> list[Hex]:
        view = self.view
        actors = [child.at for child in view.team + view.enemies if child.at and child.id in self.lesson.places]
        return [*actors, *self.lesson.landmarks]


def _blues_action(lesson: Lesson, view: View) -> engine.PlayerAction:
    """Decided from blue's own view, so that hiding works as it does in a match."""
    if view.retreat:
        return Retreat(retreat_options(view)[0])
    ways = reach(view, "blue1")
    prey = [child.at for child in view.enemies] if lesson.hunts else []
    goal = next((at for at in [*prey, lesson.errand] if at in ways), None)
    return Move("blue1", path_to(ways, goal)) if goal else EndTurn()
