"""The judge's small network, and the weights that come with the site."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from games.bots.judge.features import Rows, rows_of
from games.bots.judge.knowledge import knowing_rows_of
from games.bots.judge.scenes import Scenes

# So many positions fit in the processor's cache.
AT_ONCE = 2048
WEIGHTS = Path(__file__).with_name("weights.npz")
KNOWING_WEIGHTS = Path(__file__).with_name("knowing.npz")


@dataclass(frozen=True, slots=True)
class Network:
    # Each layer's matrix, whose last row is its bias.
    layers: list[Rows]
    describe: Callable[[Scenes], Rows] = rows_of

    def activations(self, rows: Rows) -> list[Rows]:
        """The rows, what each hidden layer makes of them, and last the log-odds."""
        values = [rows]
        for layer in self.layers:
            sums = values[-1] @ layer[:-1]
            sums += layer[-1]
            values.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        return values

    def chances(self, rows: Rows) -> Rows:
        """For each row, the chance that the mover wins. A draw counts as half."""
        return as_chances(self.activations(rows)[-1][:, 0])

    def judge(self, scenes: Scenes) -> Rows:
        """For each position, the mover's chance if he ends his turn now."""
        parts = np.array_split(np.arange(len(scenes)), -(-len(scenes) // AT_ONCE))
        rows = (self.describe(scenes.take(part) if len(parts) > 1 else scenes) for part in parts)
        # The first column is nought when the flag is home.
        return np.concatenate([np.where(part[:, 0] > 0, self.chances(part), 1) for part in rows])

    def save(self, path: Path) -> None:
        np.savez(path, *self.layers)

    @classmethod
    def load(cls, path: Path, describe: Callable[[Scenes], Rows] = rows_of) -> "Network":
        with np.load(path) as stored:
            return cls([stored[name] for name in stored.files], describe)


def as_chances(log_odds: Rows) -> Rows:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


@cache
def trained() -> Network:
    return Network.load(WEIGHTS)


@cache
def knowing() -> Network:
    """The judge by which Master and the coach choose. It takes `TracedScenes`."""
    return Network.load(KNOWING_WEIGHTS, knowing_rows_of)
