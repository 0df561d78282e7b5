"""The judge's small network, and the weights that come with the site."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from games.bots.ground import ground_of
from games.bots.hard.tables import tables_of
from games.bots.judge.features import Rows, rows_of_states
from games.engine import State

WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True, slots=True)
class Network:
    # Each layer's matrix, whose last row is its bias.
    layers: list[Rows]

    def activations(self, rows: Rows) -> list[Rows]:
        """The rows, what each hidden layer makes of them, and last the log-odds."""
        values = [rows]
        for layer in self.layers:
            sums = values[-1] @ layer[:-1] + layer[-1]
            values.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return values

    def chances(self, rows: Rows) -> Rows:
        """For each row, the chance that the side about to throw wins. A draw counts as half."""
        return as_chances(self.activations(rows)[-1][:, 0])

    def save(self, path: Path) -> None:
        np.savez(path, *self.layers)

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            return cls([stored[name] for name in stored.files])


def as_chances(log_odds: Rows) -> Rows:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


@cache
def trained() -> Network:
    return Network.load(WEIGHTS)


def reds_chances(states: Sequence[State]) -> list[float]:
    """Red's chance in each state if its turn were ended now. The states must be of one field."""
    throwers = trained().chances(rows_of_states(tables_of(ground_of(states[0].field)), states))
    return [_for_red(state, float(chance)) for state, chance in zip(states, throwers, strict=True)]


def _for_red(state: State, throwers_chance: float) -> float:
    if state.outcome or state.turn >= state.rules.turn_limit:
        return {"red": 1.0, "blue": 0.0, None: 0.5}[state.outcome.winner if state.outcome else None]
    return throwers_chance if state.to_move == "blue" else 1 - throwers_chance
