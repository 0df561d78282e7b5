"""A record, replayed and sorted by turn and side."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from games.bots.master.knowledge import Knowledge
from games.bots.tables import NOBODY, Ints
from games.coach.verdicts import Decision
from games.engine import SIDES, BuyBonus, EndTurn, Event, Move, Retreat, Side, State, Throw, other, view_for
from games.engine.record import BadRecord, replay_record

# The tables grow with the square of the field. A large wood has 1,280 hexes.
MOST_HEXES, MOST_TURNS, MOST_ACTIONS = 2000, 1000, 20_000


@dataclass(frozen=True, slots=True)
class Moment:
    state: State
    # How many events each side had by then.
    known: Mapping[Side, int]


@dataclass(slots=True)
class PlayedTurn:
    # Just after the throw, and just before the turn or the match was ended.
    opening: Moment
    ending: Moment
    decisions: list[Decision] = field(default_factory=list)


class ReplayedMatch:
    def __init__(self, record: object) -> None:
        self.events: dict[Side, list[Event]] = {side: [] for side in SIDES}
        self.turns: list[PlayedTurn] = []
        self.throws: list[Throw] = []
        # The state before each action, and after the last.
        self.states: list[State] = []
        for number, (action, change) in enumerate(replay_record(record), -1):
            if isinstance(action, Move | Retreat | BuyBonus | EndTurn):
                side, view = self.last.to_move, view_for(self.last, self.last.to_move)
                self.turns[-1].decisions.append(
                    Decision(number, view, len(self.events[side]), action, change.events[side])
                )
            for side in SIDES:
                self.events[side] += change.events[side]
            self.states.append(change.state)
            now = Moment(change.state, {side: len(self.events[side]) for side in SIDES})
            if change.throw:
                self.throws.append(change.throw.dice)
                self.turns.append(PlayedTurn(now, now))
            else:
                self.turns[-1].ending = now
            rows = self.last.field.rows
            if len(rows) * len(rows[0]) > MOST_HEXES or self.last.turn > MOST_TURNS or number >= MOST_ACTIONS:
                limits = f"{MOST_HEXES:,} hexes, {MOST_TURNS:,} turns and {MOST_ACTIONS:,} actions"
                raise BadRecord(f"This match is too large to review: the limits are {limits}.")

    @property
    def last(self) -> State:
        return self.states[-1]

    @property
    def endings(self) -> list[State]:
        """Each turn but the last, as it stood just before it was ended."""
        return [turn.ending.state for turn in self.turns[:-1]]

    def new_knowledge(self) -> dict[Side, Knowledge]:
        return {side: Knowledge.of(self.last.field, side, self.last.rules) for side in SIDES}

    def traces_at(self, moment: Moment | None, knowledge: Mapping[Side, Knowledge]) -> Ints:
        """What each side knew of the other, as `TracedScenes` have it. No moment means the match's start."""
        traces, mover = [], moment.state.to_move if moment else "blue"
        for side in (mover, other(mover)):
            watcher, thief = knowledge[other(side)], NOBODY
            if moment:
                watcher.follow(self.events[other(side)][: moment.known[other(side)]])
                thief = next((n for n, child in enumerate(moment.state.teams[side]) if child.carrying), NOBODY)
            traces.append(watcher.traces_of_enemies(np.array([thief])).ravel())
        return np.array(traces)
