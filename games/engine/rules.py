"""The fixed numbers of the game, and those that each match stores for itself."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from games.engine.bonuses import BONUSES, CLASSIC_COSTS, EFFECTS, LASTING_EFFECTS, SHIPPED, Bonus, Effect
from games.engine.bounds import BONUS_ID, BOUNDS, WOODS, strength_bound
from games.engine.shapes import as_choice, as_list, as_number, as_object
from games.errors import Malformed

Side = Literal["red", "blue"]
SIDES: tuple[Side, Side] = ("red", "blue")
TEAMS: dict[Side, tuple[str, ...]] = {"red": ("red1", "red2", "red3"), "blue": ("blue1", "blue2", "blue3")}
CHILD_IDS = TEAMS["red"] + TEAMS["blue"]

ZONE_RADIUS = 6
POSTS_PER_SIDE = 6
# Of the classic game.
SIGHT_RANGE, WOOD = 10, "light"
TURNS_CAUGHT = 3
SNATCH_REWARD = 2


def other(side: Side) -> Side:
    """The enemy of a side.

    >>> other("red")
    'blue'
    """
    return "blue" if side == "red" else "red"


@dataclass(frozen=True, slots=True)
class Handicap:
    """Help for one side: command points at the start, and `steps`, which are points added to each of its throws."""

    side: Side
    command_points: int = 0
    steps: int = 0


@dataclass(frozen=True, slots=True)
class Rules:
    """All that a rule set can vary. `head_start` is blue's first command points, and `costs` names what is on offer.

    A match keeps the rules that it began with. `games.engine.rule_sets.check` says whether a new one may have them.

    >>> Rules.from_json(Rules(turn_limit=50).to_json()).turn_limit
    50
    >>> Rules(turn_limit=50).version, Rules(sight=12).version
    (1, 2)
    """

    turn_limit: int = 200
    head_start: int = 0
    costs: Mapping[str, int] = field(default_factory=CLASSIC_COSTS.copy)
    # What each bonus on offer does. A shipped one that is left out here is filled in as it is shipped.
    bonuses: Mapping[str, Bonus] = field(default_factory=dict)
    sight: int = SIGHT_RANGE
    wood: str = WOOD
    handicap: Handicap | None = None

    def __post_init__(self) -> None:
        # The shipped ones first, then the owner's in their given order: PostgreSQL reorders the keys of `costs`.
        offer = {key: bonus for key, bonus in {**SHIPPED, **self.bonuses}.items() if key in self.costs}
        if len(offer) < len(self.costs):
            raise Malformed("rules.costs names a bonus that is neither shipped nor described in rules.bonuses.")
        object.__setattr__(self, "bonuses", offer)
        object.__setattr__(self, "costs", {key: self.costs[key] for key in offer})
        if self.handicap and not (self.handicap.command_points or self.handicap.steps):
            object.__setattr__(self, "handicap", None)

    @property
    def version(self) -> int:
        """1 if only the prices, the head start and the turn limit can differ from the classic game's."""
        return 1 if (self.bonuses, self.sight, self.wood, self.handicap) == (BONUSES, SIGHT_RANGE, WOOD, None) else 2

    def offers(self, effect: Effect) -> list[str]:
        """The bonuses on offer that have this effect, the cheapest first."""
        return sorted((key for key, one in self.bonuses.items() if effect in one.effects), key=self.costs.__getitem__)

    def cheapest(self, effect: Effect) -> str | None:
        return next(iter(self.offers(effect)), None)

    def cost_of(self, effect: Effect) -> float:
        """The least that this effect costs, which is infinite if no bonus on offer has it."""
        return self.costs[bonus] if (bonus := self.cheapest(effect)) else math.inf

    def strength(self, held: Iterable[str], effect: Effect) -> int:
        """The strongest that these bonuses give of an effect, or 0 if none has it. A shorter stealth is stronger."""
        best = 0
        # The engine asks this after every step, and a plain loop is the quickest.
        for key in held:
            if given := self.bonuses[key].effects.get(effect):
                best = min(best or given, given) if effect == "stealth" else max(best, given)
        return best

    def first_command_points(self) -> dict[Side, int]:
        points: dict[Side, int] = {"red": 0, "blue": self.head_start}
        if self.handicap:
            points[self.handicap.side] += self.handicap.command_points
        return points

    def steps_of(self, side: Side) -> int:
        """The points that a handicap adds to each throw of the side."""
        return self.handicap.steps if self.handicap and self.handicap.side == side else 0

    def with_sides_swapped(self) -> "Rules":
        """For a rematch, in which the handicap must stay with its player."""
        return replace(self, handicap=replace(self.handicap, side=other(self.handicap.side))) if self.handicap else self

    def to_json(self) -> dict[str, Any]:
        data = {
            "version": self.version,
            "turn_limit": self.turn_limit,
            "head_start": self.head_start,
            "costs": dict(self.costs),
        }
        if data["version"] == 1:
            return data
        return {
            **data,
            "bonuses": [_bonus_to_json(key, bonus) for key, bonus in self.bonuses.items()],
            "sight": self.sight,
            "wood": self.wood,
            "handicap": self.handicap and asdict(self.handicap),
        }

    @classmethod
    def from_json(cls, value: object) -> "Rules":
        """Holds all to its bounds but the prices, the head start and the turn limit, which records may set freely."""
        data = as_object(value, "rules")
        if (version := as_number(data.get("version"), "rules.version")) not in (1, 2):
            raise Malformed(f"rules.version is {version}, and this program knows versions 1 and 2.")
        costs = as_object(data.get("costs"), "rules.costs")
        more = _read_version_2(data) if version == 2 else {}
        offer = more["bonuses"] if more else [key for key in BONUSES if key in costs]
        return cls(
            turn_limit=as_number(data.get("turn_limit"), "rules.turn_limit", least=1),
            head_start=as_number(data.get("head_start"), "rules.head_start"),
            costs={key: as_number(costs.get(key), f"rules.costs.{key}") for key in offer},
            **more,
        )


def _bonus_to_json(key: str, bonus: Bonus) -> dict[str, Any]:
    effects = [
        {"effect": effect, "strength": strength} if strength_bound(effect) or strength != 1 else {"effect": effect}
        for effect, strength in bonus.effects.items()
    ]
    return {"id": key, "name": str(bonus.name), "effects": effects, "turns": bonus.turns}


def _read_version_2(data: Mapping[str, Any]) -> dict[str, Any]:
    listed = as_list(data.get("bonuses"), "rules.bonuses")
    BOUNDS["bonuses"].read(len(listed), "The number of rules.bonuses")
    if len(bonuses := dict(map(_read_bonus, listed))) < len(listed):
        raise Malformed("Two of rules.bonuses have the same id.")
    return {
        "bonuses": bonuses,
        "sight": BOUNDS["sight"].read(data.get("sight"), "rules.sight"),
        "wood": as_choice(data.get("wood"), "rules.wood", WOODS),
        "handicap": None if data.get("handicap") is None else _read_handicap(data["handicap"]),
    }


def _read_handicap(value: object) -> Handicap:
    data = as_object(value, "rules.handicap")
    points, steps = (
        BOUNDS[f"handicap_{key}"].read(data.get(key, 0), f"rules.handicap.{key}") for key in ("command_points", "steps")
    )
    return Handicap(as_choice(data.get("side"), "rules.handicap.side", SIDES), points, steps)


def _read_bonus(value: object) -> tuple[str, Bonus]:
    data = as_object(value, "Each of rules.bonuses")
    if not isinstance(key := data.get("id"), str) or not re.fullmatch(BONUS_ID, key):
        raise Malformed("The id of a bonus must be 2 to 24 of a-z, 0-9 and _, and begin with a letter.")
    where = f"rules.bonuses.{key}"
    name: object = SHIPPED[key].name if key in SHIPPED else data.get("name")
    if not isinstance(name, str) or not name.isprintable() or name != name.strip():
        raise Malformed(f"{where}.name must be one line of text, with no space at either end.")
    BOUNDS["name_length"].read(len(name), f"The length of {where}.name")
    effects = _read_effects(data.get("effects"), f"{where}.effects")
    if not LASTING_EFFECTS.isdisjoint(effects):
        return key, Bonus(name, effects, BOUNDS["turns"].read(data.get("turns"), f"{where}.turns"))
    if data.get("turns", 0) != 0:
        raise Malformed(f"{where}.turns must be 0, because all its effects act at once.")
    return key, Bonus(name, effects)


def _read_effects(value: object, where: str) -> dict[Effect, int]:
    listed, effects = as_list(value, where), dict[Effect, int]()
    BOUNDS["effects"].read(len(listed), f"The number of {where}")
    for data in (as_object(one, f"Each of {where}") for one in listed):
        effect = as_choice(data.get("effect"), f"Each effect of {where}", EFFECTS)
        if effect in effects:
            raise Malformed(f"{where} has {effect} twice.")
        if (bound := strength_bound(effect)) is None and data.get("strength", 1) != 1:
            raise Malformed(f"{where}.{effect} has no strength to set.")
        effects[effect] = bound.read(data.get("strength"), f"The strength of {where}.{effect}") if bound else 1
    return effects
