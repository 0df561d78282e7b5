"""The best way that can be found to finish a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.expert.outlook import Outlook, expected_view
from games.bots.expert.player import Expert
from games.bots.expert.walks import Walk, WalkList
from games.bots.judge.scenes import Scenes
from games.bots.judge.search import best_basket
from games.bots.position import Position
from games.engine import BuyBonus, Event, Move, Retreat, View
from games.engine.legality import bonus_refusal

Step = Move | Retreat | BuyBonus


@dataclass(frozen=True, slots=True)
class Advice:
    # Each is legal after those before it, unless one of them meets with a surprise.
    steps: list[Step]
    # Where they lead, against each of the imagined enemies.
    scenes: Scenes


def hint(view: View, events: Sequence[Event]) -> list[Step]:
    """The steps that the coach advises now. An empty list advises ending the turn."""
    outlook = Expert(0).outlook(view, events)
    return advice_on(outlook, outlook).steps


def advice_on(outlook: Outlook, trial: Outlook) -> Advice:
    """It chooses by `outlook`, and plays the choice out in `trial`, which imagines other enemies in the same view.

    The best of hundreds of turns is partly the luckiest, so its worth must be measured afresh.
    """
    steps: list[Step] = []
    if outlook.view.retreat:
        steps.append(retreat := outlook.best_retreat())
        outlook, trial = outlook.after(retreat), trial.after(retreat)
    if outlook.view.outcome:
        return Advice(steps, trial.imagined)
    if win := Position(outlook.view).winning_move():
        return Advice([*steps, win], trial.after(win).imagined)

    line, expected, tried = outlook.best_line(), outlook.imagined.copy(), trial.imagined.copy()
    line.play_on(expected)
    line.play_on(tried)
    basket = best_basket(expected, but=line.listed.position.view.bonuses[outlook.view.you])
    for bonus in basket:
        tried.buy_bonus(bonus, np.ones(len(tried), bool))

    steps += [BuyBonus(line.opener)] if line.opener else []
    if line.is_told:
        # What is best next depends on where the thief turns out to be.
        return Advice(steps, tried)
    view = line.listed.position.view
    for walk in line.walks:
        if move := _move_for(walk, view, outlook):
            steps.append(move)
            view = expected_view(view, move)
        if view.retreat:
            steps.append(retreat := Position(view).forward_retreat())
            view = expected_view(view, retreat)
    for bonus in basket:
        if not bonus_refusal(view, bonus):
            steps.append(purchase := BuyBonus(bonus))
            view = expected_view(view, purchase)
    return Advice(steps, tried)


def _move_for(walk: Walk, view: View, outlook: Outlook) -> Move | None:
    """The walk as a move, or None if the turn's first walk has blocked it."""
    listed = WalkList(Position(view), len(view.field.rows) * view.field.stride, outlook.random)
    same = (one for one in listed.walks if (one.child.id, one.cell) == (walk.child.id, walk.cell))
    return next(map(listed.move, same), None)
