"""The fixed numbers of the game, and those that each match stores for itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from games.engine.errors import Malformed
from games.engine.shapes import as_number, as_object
from games.engine.wording import gettext_noop

Side = Literal["red", "blue"]
SIDES: tuple[Side, Side] = ("red", "blue")
TEAMS: dict[Side, tuple[str, ...]] = {"red": ("red1", "red2", "red3"), "blue": ("blue1", "blue2", "blue3")}
CHILD_IDS = TEAMS["red"] + TEAMS["blue"]

RULES_VERSION = 1
ZONE_RADIUS = 6
POSTS_PER_SIDE = 6
SIGHT_RANGE = 10
NINJA_RANGE = 8
TURNS_CAUGHT = 3
SNATCH_REWARD = 2


@dataclass(frozen=True, slots=True)
class Bonus:
    """Something that a side can buy with command points. Its cost is in the match's `Rules`."""

    name: str
    # Turns of both sides after the one in which it is bought; None if it acts at once.
    lasts: int | None


BONUSES: dict[str, Bonus] = {
    "rapid_runner": Bonus(gettext_noop("Rapid Runner"), lasts=2),
    "lucky_luke": Bonus(gettext_noop("Lucky Luke"), lasts=2),
    "ninja_master": Bonus(gettext_noop("Ninja Master"), lasts=6),
    "eagle_eye": Bonus(gettext_noop("Eagle Eye"), lasts=2),
    "second_wind": Bonus(gettext_noop("Second Wind"), lasts=None),
    "rescue": Bonus(gettext_noop("Rescue"), lasts=None),
}

FIRST_COSTS = {"rapid_runner": 1, "lucky_luke": 1, "ninja_master": 2, "eagle_eye": 1, "second_wind": 2, "rescue": 3}


def other(side: Side) -> Side:
    """The enemy of a side.

    >>> other("red")
    'blue'
    """
    return "blue" if side == "red" else "red"


@dataclass(frozen=True, slots=True)
class Rules:
    """The turn limit, blue's first command points (`head_start`), and the cost of each bonus.

    A match keeps the rules that it began with. New matches take theirs from `games.engine.defaults`.

    >>> Rules.from_json(Rules(turn_limit=50).to_json()).turn_limit
    50
    """

    turn_limit: int = 200
    head_start: int = 0
    costs: Mapping[str, int] = field(default_factory=FIRST_COSTS.copy)

    def to_json(self) -> dict[str, Any]:
        return {
            "version": RULES_VERSION,
            "turn_limit": self.turn_limit,
            "head_start": self.head_start,
            "costs": dict(self.costs),
        }

    @classmethod
    def from_json(cls, value: object) -> "Rules":
        data = as_object(value, "rules")
        if as_number(data.get("version"), "rules.version") != RULES_VERSION:
            raise Malformed(f"rules.version is {data['version']}, and this program knows version {RULES_VERSION}.")
        costs = as_object(data.get("costs"), "rules.costs")
        return cls(
            turn_limit=as_number(data.get("turn_limit"), "rules.turn_limit", least=1),
            head_start=as_number(data.get("head_start"), "rules.head_start"),
            costs={bonus: as_number(costs.get(bonus), f"rules.costs.{bonus}") for bonus in BONUSES},
        )
