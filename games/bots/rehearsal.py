"""Plays actions out in the engine, on a field that holds only what one side can see."""

from collections.abc import Iterable
from dataclasses import replace

from games.engine import BuyBonus, PlayerAction, State, View, apply, other, view_for
from games.engine.play import carry_out
from games.engine.rules import TEAMS
from games.engine.state import Child


def known_state(view: View) -> State:
    """The enemies who are out of sight are left off the field."""
    foe, known = other(view.you), {enemy.id: enemy for enemy in view.enemies}
    teams = {
        view.you: [Child(c.id, c.at, c.carrying, c.recovers_on, c.spent, c.done) for c in view.team],
        foe: [Child(n, c.at, c.carrying, c.recovers_on) if (c := known.get(n)) else Child(n, None) for n in TEAMS[foe]],
    }
    bonuses = {side: dict(bought) for side, bought in view.bonuses.items()}
    purses = dict(view.command_points)
    return State(view.field, view.rules, teams, purses, bonuses, view.turn, view.dice, view.points, view.retreat)


def rehearsed(state: State, action: PlayerAction) -> State:
    """A known state after an action of the mover's that meets with no surprise."""
    # Such a state has no unseen thief, so it would refuse a bonus that reveals him.
    play = carry_out if isinstance(action, BuyBonus) else apply
    return play(state, state.to_move, action, lambda turn, lucky: state.dice).state


def expected_view(view: View, action: PlayerAction) -> View:
    """The view after an action that meets with no surprise."""
    after, known = view_for(rehearsed(known_state(view), action), view.you), {enemy.id for enemy in view.enemies}
    enemies = tuple(enemy for enemy in after.enemies if enemy.id in known)
    return replace(after, enemies=enemies, stolen={**after.stolen, view.you: view.stolen[view.you]})


def view_with(state: State, enemies: Iterable[str]) -> View:
    """The mover's view with just these enemies. They cannot move in his turn, even if he loses sight of them."""
    side, known = state.to_move, set(enemies)
    theirs = view_for(state, other(side)).team
    return replace(view_for(state, side), enemies=tuple(one for one in theirs if one.id in known))
