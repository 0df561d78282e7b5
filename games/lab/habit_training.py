"""Learns from records where a child likes to end his turn, for Master's maps and the coach's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from games.bots.judge.features import Rows
from games.bots.judge.network import Network
from games.bots.judge.scenes import Scenes
from games.bots.master.habits import (
    CELL_WIDTH,
    GUARD,
    RAIDER,
    RESTS,
    SHARES,
    TAKES_ALL,
    THIEF,
    WALK_WIDTH,
    Habits,
    Setting,
    Strides,
    spending_of,
)
from games.bots.master.knowledge import Knowledge
from games.bots.tables import NOBODY, Flags, Floats, Ints, number_of
from games.coach.story import PlayedTurn, ReplayedMatch
from games.engine import SIDES, other
from games.engine.rules import TURNS_CAUGHT
from games.lab.training import Adam, slopes_of

HIDDEN = (48, 32)
# The walk that was taken is told from staying, and from so many others that are drawn at random.
RIVALS = 22
PASSES, BATCH, FIRST_RATE = 8, 128, 0.006
# By what the runner and the two guards spend, whether the rules allow it.
_SPENT = np.indices((3, 3, 3))
IS_LEGAL = ((_SPENT == SHARES) + 2 * (_SPENT == TAKES_ALL)).sum(axis=0) <= 2


@dataclass(slots=True)
class Choices:
    """For each walk that was taken, the rows of its rivals' ends and their columns. Staying is the first of them."""

    cells: list[Rows] = field(default_factory=list)
    walks: list[Rows] = field(default_factory=list)
    # The logarithm of how many walks each rival stands for, and which of them was taken.
    counts: list[Rows] = field(default_factory=list)
    taken: list[int] = field(default_factory=list)
    # For each turn, what the runner and the two guards spent.
    spendings: list[Ints] = field(default_factory=list)

    def add(self, setting: Setting, role: int, start: int, end: int, budget: int, random: np.random.Generator) -> None:
        strides = Strides.within(setting, np.array([start]), np.array([budget]))
        moves = np.flatnonzero(strides.length)
        if end not in strides.end or not len(moves):
            return
        rivals = np.concatenate([np.flatnonzero(strides.length == 0), random.choice(moves, RIVALS + 1)])
        if end != start:
            rivals[1] = np.flatnonzero(strides.end == end)[0]
        # A guard has half the throw or all of it, and only the last column says which.
        strides.budget[:] = setting.points if role == GUARD else budget
        cells = setting.cell_rows(role)
        columns = strides.columns(setting, role, cells)[:, rivals]
        columns[-1, 1:] = role == GUARD and budget < setting.points
        self.cells.append(cells[strides.end[rivals]])
        self.walks.append(columns.T)
        self.counts.append(np.log([1, *[len(moves) / (RIVALS + 1)] * (RIVALS + 1)], dtype=np.float32))
        self.taken.append(int(end != start))


class Onlooker(Knowledge):
    """Keeps the setting of the enemy's last turn, and spares itself the maps."""

    last: Setting

    def _move_maps(self, hidden: Flags) -> Floats:
        self.last = self.setting()
        return np.ones(len(self.weights))


def choices_in(record: object) -> Choices:
    story, choices = ReplayedMatch(record), Choices()
    onlookers = {side: Onlooker.of(story.last.field, side, story.last.rules) for side in SIDES}
    for turn, following in pairwise(story.turns):
        side = other(turn.opening.state.to_move)
        onlookers[side].follow(story.events[side][: following.opening.known[side]])
        _add_turn(choices, turn, onlookers[side].last)
    return choices


def _add_turn(choices: Choices, turn: PlayedTurn, setting: Setting) -> None:
    scenes, random = (
        Scenes.of_states([turn.opening.state, turn.ending.state]),
        np.random.default_rng(len(choices.taken)),
    )
    us, points = scenes.us, setting.points
    starts, ends = us.cells.T.copy()
    for event in (event for decision in turn.decisions for event in decision.outcome if event["type"] == "catch"):
        ends[number_of(event["by"])] = scenes.tables.ground.cell[tuple(event["at"])]
    is_free = (starts != scenes.tables.nowhere) & (us.caught_for[:, 0] < TURNS_CAUGHT - 1)
    runner, to_flag = us.runner[1], us.routes.to_flag[starts]
    lengths = us.routes.distance[starts, ends].astype(np.intp) * is_free
    if us.thief[0] == NOBODY != us.thief[1] and is_free[runner]:
        choices.add(setting, RAIDER, starts[runner], us.routes.flag, points, random)
        choices.add(setting, THIEF, us.routes.flag, ends[runner], max(0, points - to_flag[runner]), random)
        lengths[runner] = to_flag[runner] + us.routes.distance[us.routes.flag, ends[runner]]
    elif is_free[runner]:
        choices.add(setting, RAIDER if us.thief[1] == NOBODY else THIEF, starts[runner], ends[runner], points, random)
    guards, spending = [child for child in range(3) if child != runner], spending_of(lengths, points)
    for child in guards:
        if is_free[child] and spending[runner] != TAKES_ALL:
            budget = points if spending[runner] == RESTS else points // 2
            choices.add(setting, GUARD, starts[child], ends[child], budget, random)
    choices.spendings.append(spending[[runner, *guards]])


def learn_habits(parts: Sequence[Choices], seed: int) -> Iterator[tuple[Habits, float]]:
    """After each pass, the habits and their mean surprise at a walk in that pass, in nats."""
    random, widths = np.random.default_rng(seed), pairwise((CELL_WIDTH, *HIDDEN, 1 + WALK_WIDTH))
    network = Network([random.normal(0, ins**-0.5, (ins + 1, outs)).astype(np.float32) for ins, outs in widths])
    cells, walks, counts, taken, spendings = (
        np.array([one for part in parts for one in getattr(part, name)]) for name in Choices.__slots__
    )
    adam, batches = Adam(network), max(1, len(taken) // BATCH)
    for _ in range(PASSES):
        surprise = 0.0
        for batch in np.array_split(random.permutation(len(taken)), batches):
            *inputs, flat = network.activations(cells[batch].reshape(-1, CELL_WIDTH))
            outputs, every = flat.reshape(len(batch), -1, 1 + WALK_WIDTH), np.arange(len(batch))
            scores = outputs[:, :, 0] + np.einsum("bc,brc->br", outputs[:, 0, 1:], walks[batch]) + counts[batch]
            errors = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors /= errors.sum(axis=1, keepdims=True)
            surprise += (counts[batch, taken[batch]] - np.log(errors[every, taken[batch]] + 1e-9)).sum()
            errors[every, taken[batch]] -= 1
            blame = np.zeros_like(outputs)
            blame[:, :, 0], blame[:, 0, 1:] = errors, np.einsum("br,brc->bc", errors, walks[batch])
            slopes = slopes_of(network, inputs, blame.reshape(flat.shape) / np.float32(len(batch)))
            adam.step(slopes, FIRST_RATE * (1 - adam.steps / (PASSES * batches)))
        yield Habits(network, _teamwork(spendings)), surprise / len(taken)


def _teamwork(spendings: Ints) -> Floats:
    counts = IS_LEGAL * 1.0
    np.add.at(counts, tuple(spendings.T), 1)
    counts = (counts + counts.swapaxes(1, 2)) * IS_LEGAL
    each = counts.sum(axis=2) + 1e-9
    return np.asarray(counts * each.sum(axis=1)[:, None, None] / each[:, :, None] / each[:, None])
