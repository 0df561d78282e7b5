"""The best way that can be found to finish a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from games.bots.expert.outlook import Outlook
from games.bots.expert.walks import Walk
from games.bots.judge.scenes import Scenes
from games.bots.judge.search import best_basket
from games.bots.position import Position
from games.bots.rehearsal import known_state, rehearsed
from games.engine import BuyBonus, Move, Retreat, State, View
from games.engine.legality import bonus_refusal, check
from games.errors import Refusal

Step = Move | Retreat | BuyBonus


@dataclass(frozen=True, slots=True)
class Advice:
    # Each is legal after those before it, unless one of them meets with a surprise.
    steps: list[Step]
    # Where they lead, against each of the imagined enemies.
    scenes: Scenes


def states_along(view: View, steps: Sequence[Step]) -> list[State]:
    """What the side would know before each step, and after the last."""
    unhalted = [replace(step, halt=False) if isinstance(step, Move) else step for step in steps]
    return list(accumulate(unhalted, rehearsed, initial=known_state(view)))


def starts_of(view: View, steps: Sequence[Step]) -> list[list[int] | None]:
    """Where each walk begins. A step before it may have brought the child back, or made him retreat."""
    return [
        list(state.child(step.child).at or ()) if isinstance(step, Move) else None
        for step, state in zip(steps, states_along(view, steps), strict=False)
    ]


def advice_on(outlook: Outlook, trial: Outlook) -> Advice:
    """It chooses by `outlook`, and plays the choice out in `trial`, which imagines other enemies in the same view.

    The best of hundreds of turns is partly the luckiest, so its worth must be measured afresh.
    """
    steps: list[Step] = []

    def take(step: Step) -> None:
        nonlocal outlook, trial
        steps.append(step)
        outlook, trial = outlook.after(step), trial.after(step)
        if outlook.view.retreat:
            take(outlook.best_retreat())

    if outlook.view.retreat:
        take(outlook.best_retreat())
    if not outlook.view.outcome and (win := Position(outlook.view).winning_move()):
        take(win)
    if outlook.view.outcome:
        return Advice(steps, trial.imagined)

    line = outlook.best_line()
    if line.is_told:
        # What is best next depends on where the thief turns out to be.
        line.play_on(tried := trial.imagined.copy())
        return Advice([*steps, BuyBonus(line.opener)] if line.opener else steps, tried)
    if line.opener:
        take(BuyBonus(line.opener))
    for walk in line.walks:
        if move := _still_possible(line.listed.move(walk), walk, outlook.view):
            take(move)
    held = outlook.view.bonuses[outlook.view.you]
    for bonus in best_basket(outlook.imagined, but=held, network=outlook.network):
        if not outlook.view.outcome and not bonus_refusal(outlook.view, bonus):
            take(BuyBonus(bonus))
    return Advice(steps, trial.imagined)


def _still_possible(move: Move, walk: Walk, view: View) -> Move | None:
    """The move, or another to the same hex if the turn's first walk has blocked its way."""
    if view.outcome or not (child := view.own(move.child)):
        return None
    try:
        check(view, move)
    except Refusal:
        position = Position(view)
        return position.move(child, walk.cell) if position.walks(child).costs.get(walk.cell) else None
    return move
