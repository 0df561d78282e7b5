"""Plays the matches that the judge learns from, and those that it is tried on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.easy import Easy
from games.bots.ground import ground_of
from games.bots.hard.tables import Flags, tables_of
from games.bots.judge.features import Rows, rows_of_states
from games.bots.lab.match import Fixture, Table
from games.bots.normal import Normal
from games.engine import EndTurn, Event, PlayerAction, View, generate_field
from games.engine.defaults import default_rules

# Half the fields are standard.
SIZES_IN_TURN = ("standard", "small", "standard", "large")
CARELESS_TURNS = 0.05


class Wavering(Normal):
    """Plays a turn as Easy now and then, so that the judge also meets positions which Normal avoids."""

    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        is_careless = self.random("careless", view.turn).random() < CARELESS_TURNS
        return Easy(self.seed).choose(view, events) if is_careless else super().choose(view, events)


@dataclass(frozen=True, slots=True)
class Series:
    """Matches on one field, because a field's tables take longer to make than a match takes to play."""

    player: str
    seed: int
    matches: int


@dataclass(frozen=True, slots=True)
class Experience:
    """Every position of some matches, in the order in which they were played."""

    rows: Rows
    # For the side about to throw: 1 if it went on to win, 0 if it lost, and a half for a draw.
    scores: Rows
    # No throw came after this one.
    is_last: Flags

    @classmethod
    def joined(cls, parts: Iterable["Experience"]) -> "Experience":
        rows, scores, is_last = zip(*((part.rows, part.scores, part.is_last) for part in parts), strict=True)
        return cls(np.concatenate(rows), np.concatenate(scores), np.concatenate(is_last))


def play_series(series: Series) -> Experience:
    size = SIZES_IN_TURN[series.seed % len(SIZES_IN_TURN)]
    field, rules = generate_field(size, series.seed), default_rules(size)
    states, scores, is_last = [], [], []
    for seed in range(first := series.seed << 32, first + series.matches):
        table = Table(Fixture(series.player, series.player, size, seed, rules, field=field))
        before, ended = table.state, []
        for action in table.play():
            if isinstance(action, EndTurn) and not table.state.outcome:
                ended.append(before)
            before = table.state
        winner = before.outcome and before.outcome.winner
        states += ended
        scores += [float(state.to_move != winner) if winner else 0.5 for state in ended]
        is_last += [state is ended[-1] for state in ended]
    return Experience(
        rows_of_states(tables_of(ground_of(field)), states), np.array(scores, np.float32), np.array(is_last)
    )
