"""What a side's decisions cost it. Nothing is given to this module but that side's views, events and actions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from games.bots.belief import Belief
from games.bots.expert.outlook import Outlook
from games.bots.judge.network import trained
from games.bots.judge.scenes import Scenes
from games.coach.advice import Step, advice_on
from games.coach.reasons import Standing, reason_for
from games.engine import BuyBonus, EndTurn, Event, View

TRIAL_SAMPLES = 256
# The judge misjudges a difference by about this much, however many enemies are imagined.
JUDGES_ERROR = 0.025


@dataclass(frozen=True, slots=True)
class Decision:
    # How many actions of the match came before it.
    number: int
    view: View
    # How many of the side's events it had by then, and those that the action brought.
    known: int
    action: Step | EndTurn
    outcome: Sequence[Event]

    @property
    def taught_something(self) -> bool:
        """Whether the action showed an enemy or the thief, looked into the bushes, or showed which posts are free."""
        in_sight = {enemy.id for enemy in self.view.enemies}
        has_sighted = any(event["type"] == "seen" and event["child"] not in in_sight for event in self.outcome)
        effects = self.view.rules.bonuses[self.action.bonus].effects if isinstance(self.action, BuyBonus) else ()
        return has_sighted or not {"bush_sight", "bring_back", "reveal_thief"}.isdisjoint(effects)


@dataclass(frozen=True, slots=True)
class Verdict:
    """The judgement of one stretch of a turn, in which the side learnt nothing new."""

    number: int
    loss: float
    noise: float
    better: list[Step]
    reason: dict[str, Any]

    @property
    def is_mistake(self) -> bool:
        return self.loss > JUDGES_ERROR + 2 * self.noise


def verdicts_on(turn: Sequence[Decision], events: Sequence[Event], belief: Belief) -> Iterator[Verdict]:
    """`belief` must not have read beyond the start of the turn."""
    stretch: list[Decision] = []
    for decision in turn:
        stretch.append(decision)
        if decision.taught_something or decision is turn[-1]:
            yield _verdict(stretch, belief.catch_up(events[: stretch[0].known]))
            stretch = []


def _verdict(stretch: Sequence[Decision], belief: Belief) -> Verdict:
    first = stretch[0]
    random = np.random.default_rng([first.view.turn, first.known])
    outlook = Outlook.of(first.view, belief, 0, random)
    trial = Outlook(first.view, Scenes.imagined(first.view, *belief.sample(TRIAL_SAMPLES, random)), 0, random)
    best = advice_on(outlook, trial)

    taken = [decision.action for decision in stretch if not isinstance(decision.action, EndTurn)]
    for step in taken:
        outlook, trial = outlook.after(step), trial.after(step)
    # What came after a surprise is judged by itself, so here the turn is taken to go on as well as it could.
    played = trial.imagined if stretch[-1].action == EndTurn() else advice_on(outlook, trial).scenes
    losses = trained().judge(best.scenes) - trained().judge(played)
    reason = reason_for(Standing.of(best.scenes), Standing.of(played), best.steps, taken, first.view.rules)
    return Verdict(first.number, float(losses.mean()), float(losses.std() / len(losses) ** 0.5), best.steps, reason)
