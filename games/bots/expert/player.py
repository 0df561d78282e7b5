"""The Expert level's choice of action."""

from collections.abc import Sequence

import numpy as np

from games.bots.belief import Believer
from games.bots.expert.outlook import Outlook
from games.bots.judge.search import best_basket, haste_after
from games.bots.memory import lull_of
from games.bots.position import Position
from games.bots.shopping import is_for_next_turn
from games.engine import BuyBonus, EndTurn, Event, PlayerAction, View


class Expert(Believer):
    """It plans the whole turn, takes the first step of the plan, and plans again with what that showed."""

    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        if view.retreat:
            return self.outlook(view, events).best_retreat()
        if win := Position(view).winning_move():
            return win
        outlook = self.outlook(view, events)
        if _may_walk(view, events[-1]) and (action := outlook.best_line().first_action):
            return action
        basket = best_basket(outlook.imagined, but=view.bonuses[view.you], network=outlook.network)
        return next(map(BuyBonus, basket), EndTurn())

    def outlook(self, view: View, events: Sequence[Event]) -> Outlook:
        random = np.random.default_rng(self.random(len(events)).getrandbits(128))
        haste = float(haste_after(lull_of(view, events)))
        return Outlook.of(view, self.belief_after(view, events), haste, random)


def _may_walk(view: View, last: Event) -> bool:
    if is_for_next_turn(last, view.rules):
        return False
    return any(child.points_left or child.state != "free" for child in view.team)
