"""Measures the judge on real matches, with the real fog, on fields that it has not seen."""

from dataclasses import dataclass

import numpy as np

from games.bots.judge.features import RACE, Rows, rows_of
from games.bots.judge.network import Network, as_chances
from games.bots.judge.scenes import Scenes
from games.lab.match import Fixture, Table
from games.lab.self_play import Experience


def play_trial(fixture: Fixture) -> Experience:
    table = Table(fixture)
    for _ in table.play():
        pass
    assert table.state.outcome
    winner, parts = table.state.outcome.winner, []
    for states in filter(None, (table.endings[::2], table.endings[1::2])):
        score = float(states[0].to_move == winner) if winner else 0.5
        parts.append(Experience(rows_of(Scenes.of_states(states)), np.full(len(states), score, np.float32)))
    return Experience.joined(parts)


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


def race_trial(unseen: Experience) -> Trial:
    """The best that can be done by counting how far each side is from winning: a logistic regression.

    It is even fitted to the very matches on which it is tried.
    """
    inputs = np.column_stack([unseen.rows[:, RACE], np.ones(len(unseen.rows))])
    weights = np.zeros(inputs.shape[1])
    for _ in range(12):
        chances = as_chances(inputs @ weights)
        weights += np.linalg.solve(inputs.T * (chances * (1 - chances)) @ inputs, inputs.T @ (unseen.scores - chances))
    return trial_of(Network([weights[:, None].astype(np.float32)]).chances(unseen.rows[:, RACE]), unseen.scores)
