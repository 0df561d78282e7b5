"""Teaches a judge, by turns playing matches with it and learning from them."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from games.bots.judge import knowledge
from games.bots.judge.features import WIDTH, Rows
from games.bots.judge.network import Network, as_chances, trained
from games.lab.batch import work_through
from games.lab.fog_play import THROW_COLUMNS, play_in_fog
from games.lab.self_play import Experience, Series, play_series

HIDDEN = (96, 32)
KNOWING_HIDDEN = (160, 48)
FIELDS_A_ROUND = 4
BATCH = 512
DECAY = 0.01
# What an error in a throw's luck weighs beside one in the chance.
LUCKS_WEIGHT = 2


def _blank(random: np.random.Generator) -> Network:
    """It has no opinion, so its first matches are plain races."""
    widths = pairwise((WIDTH, *HIDDEN, 1))
    network = Network([random.normal(0, ins**-0.5, (ins + 1, outs)).astype(np.float32) for ins, outs in widths])
    network.layers[-1][:] = 0
    return network


def _widened(random: np.random.Generator) -> Network:
    """The first judge, with more inputs, units and outputs that do not yet change what it says."""
    widths, layers = pairwise((knowledge.WIDTH, *KNOWING_HIDDEN, 1 + THROW_COLUMNS)), []
    for old, (ins, outs) in zip(trained().layers, widths, strict=True):
        layer = random.normal(0, 0.5 * ins**-0.5, (ins + 1, outs)).astype(np.float32)
        kept = layer[:, : old.shape[1]]
        kept[:] = 0
        kept[: len(old) - 1], kept[-1] = old[:-1], old[-1]
        layers.append(layer)
    layers[-1][:, 1:] = 0
    return Network(layers, knowledge.knowing_rows_of)


@dataclass(frozen=True, slots=True)
class Course:
    pupil: Callable[[np.random.Generator], Network]
    play: Callable[[Series], Experience]
    first_rate: float
    rounds_remembered: int


FIRST, KNOWING = Course(_blank, play_series, 0.002, 6), Course(_widened, play_in_fog, 0.0007, 12)


def train(course: Course, *, seed: int, rounds: int, matches: int, workers: int) -> Iterator[tuple[Network, int]]:
    """After each round, the network and how many new positions it has learnt from. `matches` is for each field."""
    random = np.random.default_rng(seed)
    network = course.pupil(random)
    adam, memory = Adam(network), deque[Experience](maxlen=course.rounds_remembered)
    for number in range(rounds):
        first = (seed << 32) + number * FIELDS_A_ROUND
        series = [Series(network, field, matches) for field in range(first, first + FIELDS_A_ROUND)]
        label = f"round {number + 1} of {rounds}"
        memory.append(Experience.joined(work_through(course.play, series, workers=workers, label=label, unit="field")))
        lessons = Experience.joined(memory)
        for batch in np.array_split(random.permutation(len(lessons.rows)), max(1, len(lessons.rows) // BATCH)):
            adam.step(_slopes(network, lessons.take(batch)), course.first_rate * (1 - number / rounds))
        *hidden, last = network.layers
        yield Network([*hidden, last[:, :1].copy()], network.describe), len(memory[-1].rows)


def _slopes(network: Network, batch: Experience) -> list[Rows]:
    """For each layer, the gradient of the log loss, and of the squared error of the luck if the batch has swings."""
    *inputs, outputs = network.activations(batch.rows)
    blame = as_chances(outputs[:, :1]) - batch.scores[:, None]
    if batch.swings is not None:
        throws, swings = batch.swings[:, :-1], batch.swings[:, -1:]
        errors = (outputs[:, 1:] * throws).sum(axis=1, keepdims=True) - swings
        blame = np.hstack([blame, LUCKS_WEIGHT * errors * throws])
    return slopes_of(network, inputs, blame / len(batch.rows))


def slopes_of(network: Network, inputs: list[Rows], blame: Rows) -> list[Rows]:
    """For each layer, the gradient of a loss whose gradient by the outputs is `blame`. `inputs` are the layers'."""
    slopes = []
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
