"""The whole truth of a match at one moment. It never leaves the server: players get a view."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from games.engine.dice import Throw
from games.engine.field import Field
from games.engine.hexes import Hex, distance
from games.engine.rules import SIDES, Rules, Side, other

Condition = Literal["free", "caught", "out"]
Reason = Literal["flag", "resign", "timeout", "draw", "turn_limit", "abort"]
REASONS: tuple[str, ...] = get_args(Reason)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match ended. `reason` is one of `REASONS`, and `winner` is None after a draw or an abort."""

    winner: Side | None
    reason: str

    def to_json(self) -> dict[str, Any]:
        return {"winner": self.winner, "reason": self.reason}


@dataclass(slots=True)
class Child:
    """One of a side's three children. `at` is None while he is out, and `recovers_on` is set while he is caught."""

    id: str
    at: Hex | None
    carrying: bool = False
    recovers_on: int | None = None
    # These two hold for the current turn only. A child is done once he has caught or tagged.
    spent: int = 0
    done: bool = False

    @property
    def condition(self) -> Condition:
        return "out" if self.at is None else "free" if self.recovers_on is None else "caught"

    def copy(self) -> "Child":
        return Child(self.id, self.at, self.carrying, self.recovers_on, self.spent, self.done)


@dataclass(frozen=True, slots=True)
class DueRetreat:
    """A catcher who must retreat before his side does anything else."""

    child: str
    came_from: Hex


@dataclass(slots=True)
class State:
    """A match at one moment, secrets included. Get one from `start` or `apply`, and show it through `view_for`."""

    field: Field
    rules: Rules
    teams: dict[Side, list[Child]]
    command_points: dict[Side, int]
    # The last turn of each bonus in effect.
    bonuses: dict[Side, dict[str, int]]
    turn: int = 0
    dice: Throw = (0, 0)
    points: int = 0
    retreat: DueRetreat | None = None
    outcome: Outcome | None = None

    @property
    def to_move(self) -> Side:
        return "red" if self.turn % 2 else "blue"

    def child(self, child_id: str) -> Child:
        return self.teams["red" if child_id.startswith("red") else "blue"][int(child_id[-1]) - 1]

    def child_on(self, at: Hex, side: Side) -> Child | None:
        for child in self.teams[side]:
            if child.at == at:
                return child
        return None

    def is_stolen(self, flag: Side) -> bool:
        first, second, third = self.teams[other(flag)]
        return first.carrying or second.carrying or third.carrying

    def sight_of(self, side: Side) -> int:
        """The hexes to which one of the side's children has a clear line."""
        sight = 0
        for child in self.teams[side]:
            if child.at is not None:
                sight |= self.field.sight_from(child.at)
        return sight

    def seen_by(self, side: Side) -> dict[str, Hex]:
        """The enemies that the side sees now, and where."""
        field, enemy = self.field, other(side)
        sight, ours, theirs = self.sight_of(side), self.bonuses[side], self.bonuses[enemy]
        if not (ours and self.rules.strength(ours, "bush_sight")):
            sight &= ~field.bushes
        stealth = self.rules.strength(theirs, "stealth") if theirs else 0
        return {
            child.id: at
            for child in self.teams[enemy]
            if (at := child.at) is not None
            and (
                child.recovers_on is not None
                or (sight >> field.index(at) & 1 and (not stealth or self._sees_within(stealth, at, side)))
            )
        }

    def _sees_within(self, hexes: int, at: Hex, side: Side) -> bool:
        return any(
            child.at is not None
            and distance(child.at, at) <= hexes
            and self.field.sight_from(child.at) >> self.field.index(at) & 1
            for child in self.teams[side]
        )

    def copy(self) -> "State":
        return replace(
            self,
            teams={side: [child.copy() for child in team] for side, team in self.teams.items()},
            command_points=self.command_points.copy(),
            bonuses={side: bonuses.copy() for side, bonuses in self.bonuses.items()},
        )

    def to_json(self) -> dict[str, Any]:
        """All but the field and the rules, which never change and are stored apart."""
        return {
            "turn": self.turn,
            "dice": list(self.dice),
            "points": self.points,
            "teams": {side: [_child_to_json(child) for child in self.teams[side]] for side in SIDES},
            "command_points": dict(self.command_points),
            "bonuses": {side: dict(self.bonuses[side]) for side in SIDES},
            "retreat": self.retreat and {"child": self.retreat.child, "came_from": list(self.retreat.came_from)},
            "outcome": self.outcome and self.outcome.to_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], field: Field, rules: Rules) -> "State":
        """Reads what `to_json` wrote. It is not for data from outside."""
        retreat, outcome = data["retreat"], data["outcome"]
        return cls(
            field=field.with_sight(rules.sight),
            rules=rules,
            teams={side: [_child_from_json(child) for child in data["teams"][side]] for side in SIDES},
            command_points={side: data["command_points"][side] for side in SIDES},
            bonuses={side: dict(data["bonuses"][side]) for side in SIDES},
            turn=data["turn"],
            dice=tuple(data["dice"]),
            points=data["points"],
            retreat=retreat and DueRetreat(retreat["child"], tuple(retreat["came_from"])),
            outcome=outcome and Outcome(**outcome),
        )


def _child_to_json(child: Child) -> dict[str, Any]:
    return {
        "id": child.id,
        "at": child.at and list(child.at),
        "carrying": child.carrying,
        "recovers_on": child.recovers_on,
        "spent": child.spent,
        "done": child.done,
    }


def _child_from_json(data: dict[str, Any]) -> Child:
    return Child(**{**data, "at": data["at"] and tuple(data["at"])})
