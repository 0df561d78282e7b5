"""The review of a finished match, from its record. docs/coach.md describes what it holds."""

from collections import defaultdict
from collections.abc import Container
from typing import Any

from games.bots.belief import Belief
from games.bots.ground import ground_of
from games.bots.tables import tables_of
from games.coach.luck import luck_of_throws
from games.coach.verdicts import Decision, Verdict, verdicts_on
from games.engine import SIDES, BuyBonus, EndTurn, Event, Move, Retreat, Side, State, Throw, action_to_json, view_for
from games.engine.record import BadRecord, replay_record

# The tables grow with the square of the field. A large wood has 1,280 hexes.
MOST_HEXES, MOST_TURNS, MOST_ACTIONS = 2000, 1000, 20_000
DIGITS = 4


class ReplayedMatch:
    """A record, replayed and sorted by turn and side."""

    def __init__(self, record: object) -> None:
        self.events: dict[Side, list[Event]] = {side: [] for side in SIDES}
        self.decisions: dict[int, list[Decision]] = defaultdict(list)
        self.endings: list[State] = []
        self.throws: list[Throw] = []
        for number, (action, change) in enumerate(replay_record(record), -1):
            if isinstance(action, Move | Retreat | BuyBonus | EndTurn):
                before, side = self.last, self.last.to_move
                decision = Decision(number, view_for(before, side), len(self.events[side]), action, change.events[side])
                self.decisions[before.turn].append(decision)
                self.endings += [before] if change.throw else []
            self.throws += [change.throw.dice] if change.throw else []
            for side in SIDES:
                self.events[side] += change.events[side]
            self.last: State = change.state
            rows = self.last.field.rows
            if len(rows) * len(rows[0]) > MOST_HEXES or self.last.turn > MOST_TURNS or number >= MOST_ACTIONS:
                limits = f"{MOST_HEXES:,} hexes, {MOST_TURNS:,} turns and {MOST_ACTIONS:,} actions"
                raise BadRecord(f"This match is too large to review: the limits are {limits}.")


def review_of(record: object, unjudged: Container[int] = ()) -> dict[str, Any]:
    """Raises `BadRecord` unless the record verifies. `unjudged` are the places of actions that nobody is blamed for."""
    story = ReplayedMatch(record)
    tables = tables_of(ground_of(story.last.field))
    beliefs = {side: Belief(tables, side, story.last.rules) for side in SIDES}
    turns, mistakes = [], []
    for turn, fortune in enumerate(luck_of_throws(story.endings, story.throws, story.last), 1):
        side = SIDES[(turn - 1) % 2]
        own = [decision for decision in story.decisions[turn] if decision.number not in unjudged]
        verdicts = list(verdicts_on(own, story.events[side], beliefs[side]))
        loss = min(1.0, sum(max(0.0, verdict.loss) for verdict in verdicts))
        figures = {"chance": fortune.chance, "luck": fortune.luck, "loss": loss}
        turns.append({"turn": turn, "side": side, **{name: round(value, DIGITS) for name, value in figures.items()}})
        if clear := [verdict for verdict in verdicts if verdict.is_mistake]:
            mistakes.append(_mistake(turns[-1], max(clear, key=lambda verdict: verdict.loss)))
    return {"turns": turns, "mistakes": mistakes, "end": _reds_last_chance(story.last, turns[-1])}


def _mistake(turn: dict[str, Any], verdict: Verdict) -> dict[str, Any]:
    return {
        **{name: turn[name] for name in ("turn", "side", "loss")},
        "step": verdict.number,
        "better": [action_to_json(step) for step in verdict.better],
        "reason": verdict.reason,
    }


def _reds_last_chance(last: State, turn: dict[str, Any]) -> float:
    """A resignation or a timeout says nothing of how the match stood."""
    assert last.outcome
    if last.outcome.reason in ("flag", "turn_limit"):
        return {"red": 1.0, "blue": 0.0, None: 0.5}[last.outcome.winner]
    swing = (turn["luck"] - turn["loss"]) * (1 if turn["side"] == "red" else -1)
    return float(round(min(1, max(0, turn["chance"] + swing)), DIGITS))
