"""What one side may know. A view copies only what is listed here, so a new secret in the state stays out of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.engine.bonuses import Effect
from games.engine.dice import Throw
from games.engine.field import Field
from games.engine.hexes import Hex
from games.engine.rules import Rules, Side, other
from games.engine.state import Child, Condition, DueRetreat, Outcome, State


@dataclass(slots=True)
class ChildView:
    """A child as one side knows him. `at` is None while he is out."""

    id: str
    at: Hex | None
    state: Condition
    carrying: bool
    recovers_on: int | None
    # Known for your own children only, and zero for the enemy's.
    spent: int = 0
    points_left: int = 0
    done: bool = False


@dataclass(slots=True)
class View:
    """All that the side `you` may know at one moment. It is enough to decide which actions are legal."""

    you: Side
    field: Field
    rules: Rules
    turn: int
    to_move: Side
    dice: Throw
    points: int
    team: tuple[ChildView, ...]
    # Those in sight, and those who are out.
    enemies: tuple[ChildView, ...]
    # A set of the field's hexes: see `Field.index`.
    sight: int
    stolen: Mapping[Side, bool]
    command_points: Mapping[Side, int]
    bonuses: Mapping[Side, Mapping[str, int]]
    retreat: DueRetreat | None
    outcome: Outcome | None

    def has(self, side: Side, effect: Effect) -> bool:
        """Whether one of the side's bonuses in force gives this effect."""
        return bool(self.rules.strength(self.bonuses[side], effect))

    def next_throw(self, side: Side) -> tuple[bool, int]:
        """Whether the side's next throw has no ones, and the points that bonuses and a handicap add to it."""
        rules, held = self.rules, [bonus for bonus, last_turn in self.bonuses[side].items() if last_turn > self.turn]
        return bool(rules.strength(held, "no_ones")), rules.strength(held, "extra_point") + rules.steps_of(side)

    def own(self, child_id: str) -> ChildView | None:
        """Your child with this id, or None if he is not on your team."""
        for child in self.team:
            if child.id == child_id:
                return child
        return None


def view_for(state: State, side: Side) -> View:
    """What `side` may know: its own children, the enemies that it sees, and everything public.

    >>> from games.engine import Rules, generate_field, start, view_for
    >>> throw = lambda turn, lucky: (3, 4)
    >>> state = start(generate_field("small", seed=1), Rules(), throw).state
    >>> view = view_for(state, "red")
    >>> [child.points_left for child in view.team], view.enemies
    ([7, 7, 7], ())
    """
    seen = state.seen_by(side)
    return View(
        you=side,
        field=state.field,
        rules=state.rules,
        turn=state.turn,
        to_move=state.to_move,
        dice=state.dice,
        points=state.points,
        team=tuple(_own_child(state, side, child) for child in state.teams[side]),
        enemies=tuple(
            ChildView(child.id, child.at, child.condition, child.carrying, child.recovers_on)
            for child in state.teams[other(side)]
            if child.id in seen or child.at is None
        ),
        sight=state.sight_of(side),
        stolen={"red": state.is_stolen("red"), "blue": state.is_stolen("blue")},
        command_points=state.command_points.copy(),
        bonuses={owner: bonuses.copy() for owner, bonuses in state.bonuses.items()},
        retreat=state.retreat if side == state.to_move else None,
        outcome=state.outcome,
    )


def _own_child(state: State, side: Side, child: Child) -> ChildView:
    may_move = side == state.to_move and state.outcome is None and child.condition == "free" and not child.done
    left = _allowance(state, side, child) - child.spent if may_move else 0
    return ChildView(
        child.id, child.at, child.condition, child.carrying, child.recovers_on, child.spent, left, child.done
    )


def _allowance(state: State, side: Side, child: Child) -> int:
    """One child spends up to all the points, or two up to half each."""
    others = [mate.spent for mate in state.teams[side] if mate.spent and mate is not child]
    if not others:
        return state.points
    half = state.points // 2
    return half if len(others) == 1 and others[0] <= half else 0
