"""Teaches the judge from self-play, and measures it on matches that it has not seen."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from games.bots.judge.features import RACE, Rows
from games.bots.judge.network import Network, as_chances
from games.bots.lab.self_play import Experience

HIDDEN = (64, 32)
BATCH = 512
FIRST_RATE = 0.002
DECAY = 0.05
# A position is taught what the next one is worth, with this much of the later ones and the result (TD(λ)).
# The result alone is so noisy that the network would learn the matches by heart.
LAMBDA = 0.6


def train(experience: Experience, *, seed: int, passes: int) -> Network:
    random, rows = np.random.default_rng(seed), experience.rows
    widths = pairwise((rows.shape[1], *HIDDEN, 1))
    network = Network([random.normal(0, ins**-0.5, (ins + 1, outs)).astype(np.float32) for ins, outs in widths])
    adam = Adam(network)
    for number in range(passes):
        targets = _targets(network, experience) if number else experience.scores
        for batch in np.array_split(random.permutation(len(rows)), max(1, len(rows) // BATCH)):
            adam.step(_slopes(network, rows[batch], targets[batch]), FIRST_RATE * (1 - number / passes))
    return network


def _targets(network: Network, experience: Experience) -> Rows:
    guesses, targets = network.chances(experience.rows).tolist(), experience.scores.tolist()
    for number in reversed(np.flatnonzero(~experience.is_last).tolist()):
        # The next position is the other side's.
        targets[number] = 1 - (1 - LAMBDA) * guesses[number + 1] - LAMBDA * targets[number + 1]
    return np.array(targets, np.float32)


def _slopes(network: Network, rows: Rows, targets: Rows) -> list[Rows]:
    """Of the log loss, for each layer."""
    *inputs, log_odds = network.activations(rows)
    blame, slopes = (as_chances(log_odds) - targets[:, None]) / len(rows), []
    for layer, values in zip(network.layers[::-1], inputs[::-1], strict=True):
        slopes.append(np.vstack([values.T @ blame, blame.sum(axis=0)]))
        blame = blame @ layer[:-1].T * (values > 0)
    return slopes[::-1]


class Adam:
    def __init__(self, network: Network) -> None:
        self.layers, self.steps = network.layers, 0
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]

    def step(self, slopes: list[Rows], rate: float) -> None:
        self.steps += 1
        warm = (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for layer, mean, square, slope in zip(self.layers, self.means, self.squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            layer -= rate * (warm * mean / (np.sqrt(square) + 1e-8) + DECAY * layer)


@dataclass(frozen=True, slots=True)
class Tenth:
    """The positions whose stated chance lies in one tenth of the range."""

    positions: int
    stated: float
    real: float


@dataclass(frozen=True, slots=True)
class Trial:
    tenths: list[Tenth]
    # The mean squared error of the stated chances. Always saying a half scores a quarter.
    brier: float
    # How often the side that it favoured won.
    right: float

    @property
    def widest_gap(self) -> float:
        return max(abs(tenth.stated - tenth.real) for tenth in self.tenths)


def trial_of(chances: Rows, scores: Rows) -> Trial:
    places = np.minimum(chances * 10, 9).astype(int)
    groups = [places == place for place in np.unique(places)]
    tenths = [Tenth(int(group.sum()), float(chances[group].mean()), float(scores[group].mean())) for group in groups]
    return Trial(
        tenths, float(np.mean((chances - scores) ** 2)), float(np.where(chances > 0.5, scores, 1 - scores).mean())
    )


def race_trial(learnt_from: Experience, tried_on: Experience) -> Trial:
    """The best that can be done by counting how far each side is from winning: a logistic regression."""
    inputs = np.column_stack([learnt_from.rows[:, RACE], np.ones(len(learnt_from.rows))])
    weights = np.zeros(inputs.shape[1])
    for _ in range(12):
        chances = as_chances(inputs @ weights)
        weights += np.linalg.solve(
            inputs.T * (chances * (1 - chances)) @ inputs, inputs.T @ (learnt_from.scores - chances)
        )
    return trial_of(Network([weights[:, None].astype(np.float32)]).chances(tried_on.rows[:, RACE]), tried_on.scores)
