"""Puzzles from a player's own matches: the mistakes that a review found to have a clear better turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from games.learn.puzzles.puzzle import Kind, Puzzle

MOST_OFFERED = 6


@dataclass(frozen=True, slots=True)
class MissedTurn:
    match_id: str
    turn: int
    kind: Kind
    loss: float


def costliest(reviews: Iterable[tuple[str, str, list[dict[str, Any]]]]) -> list[MissedTurn]:
    """Takes, for each match, its id, the player's side and its review's mistakes."""
    missed = [
        MissedTurn(match_id, mistake["turn"], mistake["reason"]["kind"], mistake["loss"])
        for match_id, side, mistakes in reviews
        for mistake in mistakes
        if mistake["side"] == side and mistake["is_puzzle"]
    ]
    return sorted(missed, key=lambda one: -one.loss)[:MOST_OFFERED]


def puzzle_of(mistake: Mapping[str, Any], record: Mapping[str, Any]) -> Puzzle:
    reason = mistake["reason"]
    past = record["dice"]["throws"][: mistake["turn"]], record["actions"][: mistake["step"]]
    target = reason.get("better", 0), reason.get("out_of", 36)
    return Puzzle(reason["kind"], 1, record["field"], record["rules"], *past, mistake["better"], target)
