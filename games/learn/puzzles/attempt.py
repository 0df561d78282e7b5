"""Plays a puzzle, and says what it asks."""

from typing import Any

from django.utils.translation import gettext, gettext_lazy

from games.display.bonuses import words_for_scripts
from games.display.coaching import steps_in_words
from games.display.narration import Facts
from games.engine import EndTurn, Hex, Move, State, View, other, parse_player_action, view_for
from games.engine.hexes import distance
from games.engine.shapes import as_list
from games.engine.tracking import Tracker
from games.errors import Refusal
from games.learn.exercise import Exercise, default_players
from games.learn.lessons import Advice
from games.learn.puzzles.explaining import PlayedTurn
from games.learn.puzzles.puzzle import Puzzle

# No turn has more steps, retreats and purchases.
MOST_ACTIONS = 20
FRAMED_WITHIN = 14
TITLES = {
    "sweep": gettext_lazy("The vanished thief"),
    "safe": gettext_lazy("The one safe hex"),
    "split": gettext_lazy("A helping hand"),
    "bonus": gettext_lazy("The last stretch"),
    "win": gettext_lazy("The winning run"),
    "tag": gettext_lazy("Stop the thief"),
    "danger": gettext_lazy("Out of danger"),
}


class PuzzleAttempt(Exercise):
    def __init__(self, puzzle: Puzzle, actions: object, players: Facts | None = None) -> None:
        """`players` are those of the match that the puzzle comes from, if it was played by people."""
        sent = as_list(actions, "actions")
        if len(sent) > MOST_ACTIONS:
            raise Refusal("too_large", gettext("A puzzle is one turn. Start it again."))
        self.puzzle, self.id, self.side = puzzle, "puzzle", puzzle.side
        self.state, opening = puzzle.opening
        self.events = [{"n": n, **event} for n, event in enumerate(opening, 1)]
        task, throw = _task_of(puzzle), next(event for event in reversed(self.events) if event["type"] == "throw")
        if throw["double"] and not self.state.command_points[self.side]:
            # The puzzle has taken away the command point that the log would say this double earned.
            throw["double"] = False
            task += " " + gettext("You have no command points in this puzzle.")
        # The enemy's last turn is played first, since the answer may follow from it.
        self.watched = sum(event["turn"] < self.state.turn - 1 for event in opening)
        self.advice = Advice("doing", task)
        self.players, self.sequel = players, dict[str, Any]()
        # How many events there were at the end of the turn, and the view then.
        self.ending: tuple[int, View] | None = None
        parsed = [parse_player_action(action, self.side) for action in sent]
        for action, change in zip(parsed, puzzle.play(parsed), strict=True):
            before, known = self.state, len(self.events)
            self._take(change)
            if action == EndTurn():
                # The throw that follows is made up, and the log must not tell of it beside the odds.
                self.events = [event for event in self.events if event["turn"] <= before.turn]
            if self.advice.state == "done":
                continue
            if action == EndTurn():
                self._explain(before, known)
            elif self.state.outcome or (puzzle.kind in ("sweep", "tag") and puzzle.is_solved_by(self.state)):
                self._explain(self.state, len(self.events))

    def _explain(self, state: State, known: int) -> None:
        self.ending = known, view_for(state, self.side)
        turn = PlayedTurn(self.puzzle, state, self.events[:known], self.names)
        found = turn.explanation()
        self.advice = Advice("done" if turn.is_solved else "stuck", " ".join(found.sentences), found.rings)
        if len(found.way) > 1:
            walk = {"type": "move", "child": found.walker, "path": found.way[1:]}
            self.sequel = {"sequel": {"actions": [walk], "starts": found.way[:1]}}

    @property
    def names(self) -> Facts:
        return {"you": self.side, "players": self.players or default_players()}

    def to_json(self) -> dict[str, Any]:
        """After the turn, `sequel` has a walk that could follow it."""
        shown = super().to_json()
        shown["view"] |= {"players": self.names["players"], **words_for_scripts(self.state.rules)}
        return {**shown, **self.sequel}

    def _aided_moment(self) -> tuple[int, View]:
        """The aids stay as at the turn's end. The enemy's throw would spread them over the hexes that are explained."""
        return self.ending or super()._aided_moment()

    def answer(self) -> dict[str, Any]:
        """The stored answer, where each of its walks begins, and its words."""
        puzzle, steps = self.puzzle, [parse_player_action(action, self.side) for action in self.puzzle.answer]
        states = [puzzle.opening[0], *(change.state for change in puzzle.play(steps))]
        starts = [
            state.child(step.child).at if isinstance(step, Move) else None
            for step, state in zip(steps, states, strict=False)
        ]
        ending = [] if states[-1].outcome else [{"type": "end_turn"}]
        played = PuzzleAttempt(puzzle, puzzle.answer + ending, self.players)
        words = f"{steps_in_words(puzzle.answer, self.state.rules, self.names)} {played.advice.text}"
        return {"answer": puzzle.answer, "starts": starts, "words": words}

    def _new_tracker(self) -> Tracker:
        return Tracker(self.state.field, self.side, self.state.rules)

    def frame(self) -> list[Hex]:
        """The children who matter, and what lies near them."""
        view, puzzle = self.view, self.puzzle
        thieves = [c.at for c in (view.enemies if puzzle.kind == "tag" else view.team) if c.carrying and c.at]
        centre = puzzle.hideouts if puzzle.kind == "sweep" else thieves or [view.field.homes[other(self.side)]]
        children = [child.at for child in view.team + view.enemies if child.at]
        return [*centre, *(at for at in children if distance(at, centre[0]) <= FRAMED_WITHIN)]


def _task_of(puzzle: Puzzle) -> str:
    if puzzle.kind == "sweep":
        return gettext("Their thief has vanished into the bushes. Make sure of the tag: a lucky guess will not do.")
    if puzzle.kind == "win":
        return gettext("You can win in this turn. Find the way.")
    if puzzle.kind == "tag":
        return gettext("Their thief is within your reach. Make the tag.")
    if puzzle.kind == "bonus":
        return gettext("You have one command point. End the turn with the best odds of getting home on your next.")
    throws, out_of = puzzle.target
    if not throws:
        return gettext("End the turn so that no enemy you see now can reach your thief, whatever they throw.")
    task = gettext(
        "End the turn so that the enemies you see now can reach your thief on at most %(throws)s of %(out_of)s throws."
    )
    return task % {"throws": throws, "out_of": out_of}
