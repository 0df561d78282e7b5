"""Says in what way one turn is better than another.

Whatever is in sight is counted by the engine. Only what is hidden is estimated, from the imagined enemies.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from games.bots.ground import FAR
from games.bots.judge.features import Matchup
from games.bots.judge.scenes import Scenes
from games.bots.master.routes import is_searching
from games.bots.odds import reaches
from games.bots.position import Position
from games.bots.rehearsal import known_state, view_with
from games.bots.tables import NOBODY, number_of
from games.coach.advice import Advice, Step, states_along
from games.engine import BuyBonus, Move, State, View, other
from games.engine.state import Condition
from games.engine.threats import Odds, danger_at, odds_of

# Smaller differences explain nothing: in a chance, in throws, and in steps.
TELLING_CHANCE, TELLING_THROWS, TELLING_STEPS = 0.12, 4, 2


@dataclass(frozen=True, slots=True)
class Standing:
    """How things stand at the end of a turn."""

    has_won: bool
    has_flag: bool
    to_go: int
    # Of the enemies who were in sight when the choice was made: how many are out or caught, and their odds of
    # reaching our runner.
    out: int
    caught: int
    risk: Odds
    # The chances that their thief is tagged, that a hidden enemy can reach our runner next turn, and that we could
    # reach theirs after a usual throw of his.
    tagged: float
    danger: float
    cover: float
    bought: list[str]

    @classmethod
    def of(cls, start: View, end: State, scenes: Scenes, steps: Sequence[Step]) -> "Standing":
        view = view_with(end, (enemy.id for enemy in start.enemies))
        position, both = Position(view), Matchup(scenes)
        runner = position.thief or min(position.team, key=position.to_go, default=None)
        threat = danger_at(view, {}, runner.id, runner.at) if runner and runner.at else None
        spot = both.them.routes.straight_on(both.them.node, 7)
        is_hidden = ~np.isin(both.them.order // len(scenes), [number_of(enemy.id) for enemy in start.enemies])
        return cls(
            has_won=bool(end.outcome and end.outcome.winner == start.you),
            has_flag=bool(position.thief),
            to_go=position.to_go(runner) if runner else FAR,
            out=sum(enemy.state == "out" for enemy in view.enemies),
            caught=sum(enemy.state == "caught" for enemy in view.enemies),
            risk=threat.odds if threat else odds_of(view, position.foe, lambda points, double: False),
            tagged=float((scenes.them.thief == NOBODY).mean()),
            danger=float((both.they.reaches[:, 0] * is_hidden).max(axis=0).mean()),
            cover=float(np.take(reaches(), both.us.routes.distance[both.us.cells, spot]).max(axis=0).mean()),
            bought=[step.bonus for step in steps if isinstance(step, BuyBonus)],
        )


def _known_at_the_end(start: View, end: View) -> State:
    """An enemy who has been lost from sight is still where he was."""
    state, still = known_state(end), {enemy.id for enemy in end.enemies}
    for enemy in start.enemies:
        if enemy.id not in still:
            child = state.child(enemy.id)
            child.at, child.carrying, child.recovers_on = enemy.at, enemy.carrying, enemy.recovers_on
    return state


def _who_makes(condition: Condition, steps: Sequence[Step], states: Sequence[State]) -> str:
    """The first child whose walk leaves one more enemy in this condition."""
    foe = other(states[0].to_move)
    counts = [sum(enemy.condition == condition for enemy in state.teams[foe]) for state in states]
    changes = zip(steps, counts, counts[1:], strict=False)
    return next((step.child for step, before, after in changes if isinstance(step, Move) and after > before), "")


def _is_thief_to_stay(start: View, steps: Sequence[Step]) -> bool:
    thief = Position(start).thief
    return thief is not None and thief.id not in (step.child for step in steps if isinstance(step, Move))


def reason_for(start: View, advice: Advice, played: Advice, end: View) -> dict[str, Any]:
    """A `kind` and its figures, which games/display/coaching.py puts into words. The weightiest comes first.

    `played` has the steps that were really taken from `start` on, and `end` is the view after them.
    """
    states = states_along(start, advice.steps)
    better = Standing.of(start, states[-1], advice.scenes, advice.steps)
    worse = Standing.of(start, _known_at_the_end(start, end), played.scenes, played.steps)
    bonuses, walks = start.rules.bonuses, any(isinstance(step, Move) for step in advice.steps)
    missed = [bonus for bonus in better.bought if bonus not in worse.bought]
    is_safer = worse.risk.throws - better.risk.throws >= TELLING_THROWS
    risks = {"better": better.risk.throws, "played": worse.risk.throws, "out_of": worse.risk.out_of}

    if better.has_won:
        return {"kind": "win"}
    if told := next((bonus for bonus in missed if "reveal_thief" in bonuses[bonus].effects), None):
        return {"kind": "bonus", "bonus": told}
    if better.out > worse.out:
        return {"kind": "tag", "by": _who_makes("out", advice.steps, states)}
    if walks and is_searching(start) and end.stolen[start.you] and better.tagged - worse.tagged > TELLING_CHANCE:
        # No figure is given: the reader knows by now that the places which he tried were empty.
        return {"kind": "hunt"}
    if better.has_flag and worse.has_flag and is_safer:
        return {"kind": "danger", **risks, "stays": _is_thief_to_stay(start, advice.steps)}
    if better.has_flag > worse.has_flag:
        return {"kind": "snatch"}
    if better.caught > worse.caught:
        return {"kind": "catch", "by": _who_makes("caught", advice.steps, states)}
    if needed := next((bonus for bonus in missed if not bonuses[bonus].turns), None):
        return {"kind": "bonus", "bonus": needed}
    if worse.has_flag and not worse.risk.throws and worse.danger - better.danger > TELLING_CHANCE:
        return {"kind": "lurking", "stays": _is_thief_to_stay(start, advice.steps)}
    gain = worse.to_go - better.to_go if worse.to_go < FAR else 0
    # A raider who runs on also passes their runner, but that is not why he runs.
    if walks and better.cover - worse.cover > TELLING_CHANCE and (start.stolen[start.you] or gain < TELLING_STEPS):
        return {"kind": "guard"}
    if gain >= TELLING_STEPS:
        return {"kind": "pace", "steps": gain}
    if is_safer and not (better.has_flag or worse.has_flag):
        return {"kind": "exposed", **risks}
    if wasted := next((bonus for bonus in worse.bought if bonus not in better.bought), None):
        return {"kind": "saving", "bonus": wasted}
    return {"kind": "bonus", "bonus": missed[0]} if missed else {"kind": "placing"}
