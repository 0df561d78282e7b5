"""A puzzle's position, and whether a turn solves it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from games.bots.rehearsal import view_with
from games.engine import (
    Change,
    Event,
    Field,
    Hex,
    PlayerAction,
    Rules,
    Side,
    State,
    Throw,
    View,
    apply,
    other,
    view_for,
)
from games.engine.defaults import default_rules
from games.engine.record import replay
from games.engine.threats import Odds, danger_at, thieves
from games.engine.tracking import Tracker

# Tag the vanished thief; find the one safe hex; split the throw to protect the thief; buy the right bonus.
# The last three come from a player's own matches: run home; tag a thief in sight; take the thief out of danger.
Kind = Literal["sweep", "safe", "split", "bonus", "win", "tag", "danger"]
OWN_KINDS = ("win", "tag", "danger")


@dataclass(frozen=True)
class Puzzle:
    kind: Kind
    # From 1 to 3.
    grade: int
    # The match up to the puzzle's throw, as a record has it.
    field: dict[str, Any]
    rules: dict[str, Any]
    throws: list[Throw]
    actions: list[dict[str, Any]]
    # One way to solve it. Any turn that does as well counts.
    answer: list[dict[str, Any]]
    # As throws and out of how many: the odds that the answer reaches, and the best of the obvious turns.
    target: tuple[int, int] = (0, 36)
    obvious: tuple[int, int] = (0, 36)

    @property
    def side(self) -> Side:
        return "red" if len(self.throws) % 2 else "blue"

    @cached_property
    def opening(self) -> tuple[State, list[Event]]:
        """The position, and the side's events. A mined puzzle has today's prices, and just the purse that it needs."""
        events = []
        for _, change in replay(Field.from_json(self.field), Rules.from_json(self.rules), self.actions, self._throw):
            events += change.events[self.side]
        state = change.state
        return state if self.kind in OWN_KINDS else _repriced(with_purse(state, int(self.kind == "bonus"))), events

    @cached_property
    def hideouts(self) -> list[Hex]:
        """Every hex on which the enemy's thief may be."""
        state, events = self.opening
        return hideouts_of(Tracker(state.field, self.side, state.rules).follow(events))

    def play(self, actions: Sequence[PlayerAction]) -> Iterator[Change]:
        """A guess must not solve a sweep, so its thief is wherever these actions would find him last."""
        worlds = map(self._with_thief_on, self.hideouts) if self.kind == "sweep" else [self.opening[0]]
        return self._changes(max(worlds, key=lambda state: self._hidden_for(state, actions)), actions)

    def is_solved_by(self, state: State) -> bool:
        """`state` is the last of the turn."""
        if state.outcome or self.kind == "win":
            return bool(state.outcome and state.outcome.winner == self.side)
        if self.kind in ("sweep", "tag"):
            return not state.is_stolen(self.side)
        view = self.view_of(state)
        if self.kind == "bonus":
            return any(Fraction(*thief.odds) >= Fraction(*self.target) for thief in thieves(view, {}))
        return Fraction(*risk_of(view)) <= Fraction(*self.target)

    def view_of(self, state: State) -> View:
        """The side's view later in the turn, with the enemies who were in sight at its start."""
        return view_with(state, (enemy.id for enemy in view_for(self.opening[0], self.side).enemies))

    def _throw(self, turn: int, lucky: bool) -> Throw:
        # The throw that follows the puzzle is never played.
        first, second = self.throws[turn - 1] if turn <= len(self.throws) else (2, 3)
        return first, second

    def _with_thief_on(self, at: Hex) -> State:
        state = self.opening[0].copy()
        next(child for child in state.teams[other(self.side)] if child.carrying).at = at
        return state

    def _changes(self, state: State, actions: Sequence[PlayerAction]) -> Iterator[Change]:
        for action in actions:
            yield (change := apply(state, self.side, action, self._throw))
            state = change.state

    def _hidden_for(self, state: State, actions: Sequence[PlayerAction]) -> int:
        """How many events pass before the enemy's thief shows."""
        count = 0
        for change in self._changes(state, actions):
            for event in change.events[self.side]:
                if event["type"] == "seen" and event["carrying"]:
                    return count
                count += 1
        return count + 1


def with_purse(state: State, command_points: int) -> State:
    return replace(state.copy(), command_points={**state.command_points, state.to_move: command_points})


def _repriced(state: State) -> State:
    """The enemy's purse moves with the price of Second Wind, since an answer may rest on his being short of it."""
    costs, foe = default_rules("standard").costs, other(state.to_move)
    purse = max(0, state.command_points[foe] + costs["second_wind"] - state.rules.costs["second_wind"])
    return replace(state, rules=replace(state.rules, costs=costs), command_points={**state.command_points, foe: purse})


def hideouts_of(tracker: Tracker) -> list[Hex]:
    hexes = 0
    for known in tracker.whereabouts().values():
        hexes |= known.laden[0]
    return tracker.field.hexes_in(hexes)


def risk_of(view: View, at: Hex | None = None) -> Odds:
    """The odds that an enemy in sight reaches your thief next turn: on this hex, or where he stands."""
    thief = next(child for child in view.team if child.carrying)
    assert thief.at
    danger = danger_at(view, {}, thief.id, at or thief.at)
    return danger.odds if danger else Odds(0, 36)
