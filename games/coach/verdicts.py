"""What a side's decisions cost it. Nothing is given to this module but that side's views, events and actions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.expert.outlook import Outlook
from games.bots.master.knowledge import Knowledge
from games.bots.master.outlook import KnowingOutlook
from games.coach.advice import Advice, Step, advice_on
from games.coach.calibration import calibrated
from games.engine import BuyBonus, EndTurn, Event, View

# How many enemy teams are imagined to choose the best turn, and to measure it.
CHOICE_SAMPLES, TRIAL_SAMPLES = 128, 256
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

    first: Decision
    # The side's chance with the best turn found, what it gave away of that, and the standard error of the loss.
    best: float
    loss: float
    noise: float
    advice: Advice
    # What was done from here to the end of the turn, and where the stretch was expected to lead.
    played: Advice

    @property
    def is_mistake(self) -> bool:
        return self.loss > JUDGES_ERROR + 2 * self.noise


def verdicts_on(turn: Sequence[Decision], events: Sequence[Event], knowledge: Knowledge) -> Iterator[Verdict]:
    """`knowledge` must not have read beyond the first decision."""
    begin = 0
    for end, decision in enumerate(turn, 1):
        if decision.taught_something or end == len(turn):
            yield _verdict(turn[begin:end], turn[end:], knowledge.catch_up(events[: turn[begin].known]))
            begin = end


def best_chance(view: View, events: Sequence[Event], knowledge: Knowledge) -> float:
    """For a position in which the side decided nothing. `events` are those that it had by then."""
    return float(calibrated().judge(advice_on(*_outlooks(view, len(events), knowledge.catch_up(events))).scenes).mean())


def loss_in(verdicts: Sequence[Verdict], chance: float) -> float:
    """What a turn's stretches gave away of the chance with which it began.

    A later stretch is judged by later news, which may have raised the stakes. So it costs no greater share of what is
    left than it threw away of its own best chance.
    """
    left = chance
    for verdict in verdicts:
        left -= verdict.loss * min(1, left / verdict.best) if verdict.loss else 0
    return min(chance, chance - left)


def _outlooks(view: View, known: int, knowledge: Knowledge) -> tuple[Outlook, Outlook]:
    """One to choose by, and one to try the choice in."""
    random = np.random.default_rng([view.turn, known])
    outlook = KnowingOutlook.imagining(view, knowledge, random, samples=CHOICE_SAMPLES)
    return outlook, KnowingOutlook.imagining(view, knowledge, random, samples=TRIAL_SAMPLES)


def _steps(decisions: Sequence[Decision]) -> list[Step]:
    return [decision.action for decision in decisions if not isinstance(decision.action, EndTurn)]


def _verdict(stretch: Sequence[Decision], rest: Sequence[Decision], knowledge: Knowledge) -> Verdict:
    first = stretch[0]
    outlook, trial = _outlooks(first.view, first.known, knowledge)
    advice = advice_on(outlook, trial)
    for step in _steps(stretch):
        outlook, trial = outlook.after(step), trial.after(step)
    # What came after a surprise is judged by itself, so here the turn is taken to go on as well as it could.
    scenes = trial.imagined if stretch[-1].action == EndTurn() else advice_on(outlook, trial).scenes
    advised, played = calibrated().judge(advice.scenes), calibrated().judge(scenes)
    best, noise = float(max(advised.mean(), played.mean())), float((advised - played).std() / len(played) ** 0.5)
    return Verdict(first, best, best - float(played.mean()), noise, advice, Advice(_steps([*stretch, *rest]), scenes))
