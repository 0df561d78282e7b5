"""Plays a puzzle, and says what it asks and why its answer is right."""

from django.utils.translation import gettext, gettext_lazy, ngettext

from games.display.bonuses import NAMES
from games.engine import EndTurn, Hex, parse_player_action
from games.engine.hexes import distance
from games.engine.shapes import as_list
from games.engine.tracking import Tracker
from games.errors import Refusal
from games.learn.exercise import Exercise
from games.learn.lessons import Advice
from games.learn.puzzles.puzzle import Puzzle

# No turn has more steps, retreats and purchases.
MOST_ACTIONS = 20
FRAMED_WITHIN = 14
TITLES = {
    "sweep": gettext_lazy("The vanished thief"),
    "safe": gettext_lazy("The one safe hex"),
    "split": gettext_lazy("A helping hand"),
    "bonus": gettext_lazy("The last stretch"),
}


class PuzzleAttempt(Exercise):
    def __init__(self, puzzle: Puzzle, actions: object) -> None:
        sent = as_list(actions, "actions")
        if len(sent) > MOST_ACTIONS:
            raise Refusal("too_large", gettext("A puzzle is one turn. Start it again."))
        self.puzzle, self.id, self.side = puzzle, "puzzle", puzzle.side
        self.state, opening = puzzle.opening
        self.events = [{"n": n, **event} for n, event in enumerate(opening, 1)]
        # The enemy's last turn is played first, since the answer may follow from it.
        self.watched = sum(event["turn"] < self.state.turn - 1 for event in opening)
        self.advice = Advice("doing", task_of(puzzle))
        parsed = [parse_player_action(action, self.side) for action in sent]
        for action, change in zip(parsed, puzzle.play(parsed), strict=True):
            before = self.state
            self._take(change)
            if self.advice.state == "done":
                continue
            is_over = action == EndTurn() or self.state.outcome
            if puzzle.is_solved_by(before if is_over else self.state) and (is_over or puzzle.kind == "sweep"):
                self.advice = Advice("done", reason_of(puzzle))
            elif is_over:
                self.advice = Advice("stuck", gettext("Not quite. There is a better turn."))

    def _new_tracker(self) -> Tracker:
        return Tracker(self.state.field, self.side, self.state.rules)

    def frame(self) -> list[Hex]:
        """The children who matter, and what lies near them."""
        view, puzzle = self.view, self.puzzle
        centre = puzzle.hideouts if puzzle.kind == "sweep" else [c.at for c in view.team if c.carrying and c.at]
        children = [child.at for child in view.team + view.enemies if child.at]
        return [*centre, *(at for at in children if distance(at, centre[0]) <= FRAMED_WITHIN)]


def task_of(puzzle: Puzzle) -> str:
    if puzzle.kind == "sweep":
        return gettext("Their thief has vanished into the bushes. Make sure of the tag: a lucky guess will not do.")
    if puzzle.kind == "bonus":
        return gettext("You have one command point. End the turn with the best odds of getting home on your next.")
    throws, out_of = puzzle.target
    if not throws:
        return gettext("End the turn so that no enemy you see now can reach your thief, whatever they throw.")
    task = gettext(
        "End the turn so that the enemies you see now can reach your thief on at most %(throws)s of %(out_of)s throws."
    )
    return task % {"throws": throws, "out_of": out_of}


def reason_of(puzzle: Puzzle) -> str:
    figures = {
        **dict(zip(("best", "best_of", "other", "other_of"), (*puzzle.target, *puzzle.obvious), strict=True)),
        "bonus": NAMES.get(puzzle.answer[-1].get("bonus", "")),
    }
    if puzzle.kind == "sweep":
        count = len(puzzle.hideouts)
        return ngettext(
            "He could have gone nowhere unseen but %(count)s bush, and the throw is enough to try it.",
            "He could have gone nowhere unseen but these %(count)s bushes, and the throw is enough to try them all.",
            count,
        ) % {"count": count}
    if puzzle.kind == "safe":
        return gettext("Of all the hexes that he can walk to, only this one is beyond their best throw.")
    if puzzle.kind == "bonus":
        reason = gettext(
            "After the longest run, %(bonus)s gets him home on %(best)s of %(best_of)s throws, and the other dice bonus"
            " on %(other)s of %(other_of)s."
        )
    else:
        reason = gettext(
            "A caught enemy misses his turn, so a team-mate catches one with half the throw. Running alone, the thief"
            " is within reach on %(other)s of %(other_of)s throws at best."
        )
    return reason % figures
