"""The Hard level's choice of action."""

from collections.abc import Sequence

import numpy as np

from games.bots import shopping
from games.bots.belief import Believer
from games.bots.hard.plans import Planner
from games.bots.hard.search import Round, Search
from games.bots.judge.scenes import Scenes
from games.bots.judge.search import SAMPLES_FOR_A_PURCHASE, best_basket
from games.bots.judgement import Judgement
from games.bots.memory import Memory, lull_of
from games.bots.normal import best_retreat
from games.bots.position import Position
from games.bots.tables import Floats
from games.engine import BuyBonus, EndTurn, Event, Move, PlayerAction, View

# A look for the thief is bought when it adds this much to the chance of finding him.
WORTH_A_LOOK = 0.12
# Against a careful enemy the safest plan is to wait, and a match in which both sides wait is no fun. So its haste
# grows with each turn of the match, and faster with each turn in which neither flag changes hands.
HASTE_BY_TURN = 0.0002
HASTE_BY_LULL = 0.0003


class Hard(Believer):
    # The fixed amount of work for one choice. No clock is read, so a seed gives the same play on a slower machine.
    rounds: Sequence[Round] = (Round(200, 36, 6), Round(6, 72, 8))

    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        position = Position(view)
        memory = Memory(position, events)
        if view.retreat:
            return best_retreat(Judgement(position, memory))
        return (
            position.winning_move()
            or memory.tagging_move()
            or shopping.before_moving(position, memory)
            or self._planned(position, memory, events)
            or self._last_purchase(view, events)
            or EndTurn()
        )

    def _last_purchase(self, view: View, events: Sequence[Event]) -> BuyBonus | None:
        if not view.command_points[view.you] and all(view.rules.costs.values()):
            return None
        random = np.random.default_rng(self.random("basket", len(events)).getrandbits(128))
        scenes = Scenes.imagined(view, *self.belief_after(view, events).sample(SAMPLES_FOR_A_PURCHASE, random))
        return next(map(BuyBonus, best_basket(scenes, but=view.bonuses[view.you])), None)

    def _planned(self, position: Position, memory: Memory, events: Sequence[Event]) -> Move | BuyBonus | None:
        view = position.view
        if not position.movers or _has_played_its_plan(position, events):
            return None
        belief = self.belief_after(view, events)
        thief_chances = belief.thief_chances()
        if look := _reveal(position, thief_chances) or _look_into_bushes(position, thief_chances):
            return look
        random = self.random(len(events))
        plans = Planner(Judgement(position, memory), thief_chances, random).plans()
        haste = HASTE_BY_TURN * view.turn + HASTE_BY_LULL * lull_of(view, events)
        plan = Search(position, belief, haste, np.random.default_rng(random.getrandbits(128))).best(plans, self.rounds)
        return Move(plan[0].child, tuple(position.ground.hexes[cell] for cell in plan[0].path)) if plan else None


def _has_played_its_plan(position: Position, events: Sequence[Event]) -> bool:
    """Whether the walking is over: a bonus was bought, or the only child who can move chose to stop."""
    view, last = position.view, events[-1]
    if shopping.is_for_next_turn(last, view.rules):
        return True
    searching = view.stolen[view.you] and not any(enemy.carrying for enemy in view.enemies)
    return last["type"] == "step" and not searching and all(child.id == last["child"] for child in position.movers)


def _reveal(position: Position, thief_chances: Floats) -> BuyBonus | None:
    """The purchase pays when the thief may be on many cells within reach, of which a walk would show about half."""
    if not (purchase := shopping.offer(position.view, "reveal_thief")):
        return None
    chances = thief_chances[sorted({cell for child in position.movers for cell in position.walks(child).costs})]
    return purchase if (chances.sum() - chances.max(initial=0)) / 2 >= WORTH_A_LOOK else None


def _look_into_bushes(position: Position, thief_chances: Floats) -> BuyBonus | None:
    """The purchase pays when the thief may be in several bushes within reach. A single bush can just be entered."""
    reached = {cell for child in position.movers for cell in position.walks(child).costs}
    chances = thief_chances[sorted(reached & position.ground.bushes)]
    if chances.sum() - 0.85 * chances.max(initial=0) < WORTH_A_LOOK:
        return None
    return shopping.offer(position.view, "bush_sight")
