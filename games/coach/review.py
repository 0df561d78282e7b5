"""The review of a finished match, from its record. docs/coach.md describes what it holds."""

from collections.abc import Container, Sequence
from math import sqrt
from statistics import fmean
from typing import Any

from games.bots.master.knowledge import Knowledge
from games.coach import REVIEW_VERSION
from games.coach.advice import starts_of
from games.coach.luck import luck_of_throws
from games.coach.reasons import reason_for
from games.coach.story import PlayedTurn, ReplayedMatch
from games.coach.verdicts import Verdict, best_chance, loss_in, verdicts_on
from games.engine import SIDES, Event, Side, State, action_to_json, apply, other, view_for
from games.errors import Refusal

DIGITS = 4
# A mistake makes a puzzle if it is of one of these kinds, whose aim the engine can check, and cost at least so much.
PUZZLE_KINDS, PUZZLE_LOSS = ("win", "tag", "danger"), 0.04
# Neither side is called worse unless the means of the roots of their losses differ by this much.
TELLING_GAP = 0.001


def review_of(record: object, unjudged: Container[int] = ()) -> dict[str, Any]:
    """Raises `BadRecord` unless the record verifies. `unjudged` are the places of actions that nobody is blamed for."""
    story = ReplayedMatch(record)
    knowledge = story.new_knowledge()
    traces, turns, mistakes = [story.traces_at(None, knowledge)], [], []
    losses: dict[Side, list[float]] = {side: [] for side in SIDES}
    for number, turn in enumerate(story.turns, 1):
        side = turn.opening.state.to_move
        known, verdicts = _judged(turn, story.events[side], knowledge[side], unjudged)
        loss = loss_in(verdicts, known)
        turns.append({"turn": number, "side": side, "known_chance": round(known, DIGITS), "loss": round(loss, DIGITS)})
        losses[side] += [loss] if verdicts else []
        outcome = turn.ending.state.outcome
        if (clear := [one for one in verdicts if one.is_mistake]) and not (outcome and outcome.reason == "flag"):
            worst = max(clear, key=lambda verdict: verdict.loss)
            mistakes.append(_mistake(turns[-1], worst, story.states[worst.first.number], turn.ending.state))
        traces.append(story.traces_at(turn.ending, knowledge))
    for entry, throw in zip(turns, luck_of_throws(story.endings, story.throws, story.last, traces), strict=True):
        entry |= {"chance": round(throw.chance, DIGITS), "luck": round(throw.bounded, DIGITS)}
    end = _reds_last_chance(story.last, turns[-1])
    return {"version": REVIEW_VERSION, "turns": turns, "mistakes": mistakes, "worse": _worse_side(losses), "end": end}


def _judged(
    turn: PlayedTurn, events: Sequence[Event], knowledge: Knowledge, unjudged: Container[int]
) -> tuple[float, list[Verdict]]:
    """The mover's chance after the throw, by what he knew, and the verdicts on what he did himself."""
    own = [decision for decision in turn.decisions if decision.number not in unjudged]
    if own and own[0] is turn.decisions[0]:
        verdicts = list(verdicts_on(own, events, knowledge))
        return verdicts[0].best, verdicts
    state = turn.opening.state
    known = best_chance(view_for(state, state.to_move), events[: turn.opening.known[state.to_move]], knowledge)
    return known, list(verdicts_on(own, events, knowledge))


def _worse_side(losses: dict[Side, list[float]]) -> Side | None:
    """Roots are taken because a loss grows with the stakes, and one unlucky moment must not outweigh a whole match."""
    if not all(losses.values()):
        return None
    gap = fmean(map(sqrt, losses["red"])) - fmean(map(sqrt, losses["blue"]))
    return None if abs(gap) < TELLING_GAP else "red" if gap > 0 else "blue"


def _mistake(turn: dict[str, Any], verdict: Verdict, before: State, ending: State) -> dict[str, Any]:
    start, steps = verdict.first.view, verdict.advice.steps
    reason = reason_for(start, verdict.advice, verdict.played, view_for(ending, start.you))
    return {
        **{name: turn[name] for name in ("turn", "side", "loss")},
        "step": verdict.first.number,
        "better": [action_to_json(step) for step in steps],
        "starts": starts_of(start, steps),
        "reason": reason,
        "is_puzzle": reason["kind"] in PUZZLE_KINDS and _is_plain(verdict, reason["kind"], before),
    }


def _is_plain(verdict: Verdict, kind: str, state: State) -> bool:
    """Whether the better turn is worth much, and would really have done what it promises, with no enemy turning up."""
    side, in_sight = state.to_move, state.seen_by(state.to_move)
    if verdict.loss < PUZZLE_LOSS or state.retreat or (kind == "danger" and not state.is_stolen(other(side))):
        return False
    for step in verdict.advice.steps:
        try:
            change = apply(state, side, step, lambda turn, lucky: (1, 2))
        except Refusal:
            return False
        state = change.state
        if any(
            e["type"] == "halted" or (e["type"] == "seen" and e["child"] not in in_sight) for e in change.events[side]
        ):
            return False
    return kind != "tag" or not state.is_stolen(side)


def _reds_last_chance(last: State, turn: dict[str, Any]) -> float:
    """A resignation or a timeout says nothing of how the match stood."""
    assert last.outcome
    if last.outcome.reason in ("flag", "turn_limit"):
        return {"red": 1.0, "blue": 0.0, None: 0.5}[last.outcome.winner]
    swing = (turn["luck"] - turn["loss"]) * (1 if turn["side"] == "red" else -1)
    return float(round(min(1, max(0, turn["chance"] + swing)), DIGITS))
