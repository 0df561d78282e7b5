"""The bounds of all that a rule set can vary. They may widen but never narrow, since stored rules are read by them."""

from typing import NamedTuple

from games.engine.bonuses import Effect
from games.engine.shapes import as_number


class Bound(NamedTuple):
    least: int
    most: int

    def read(self, value: object, name: str) -> int:
        """Returns the value if it is a whole number within the bound, and raises `Malformed` otherwise."""
        return as_number(value, name, self.least, self.most)


BOUNDS = {
    "turn_limit": Bound(2, 400),
    "head_start": Bound(0, 20),
    "sight": Bound(4, 14),
    # How many are on offer.
    "bonuses": Bound(0, 10),
    # Of one bonus. `turns` is 0 instead if it has no lasting effect.
    "cost": Bound(0, 20),
    "turns": Bound(1, 5),
    "effects": Bound(1, 3),
    "name_length": Bound(1, 24),
    # The strengths of the effects that have one.
    "extra_point": Bound(1, 3),
    "stealth": Bound(1, 13),
    "hand_over": Bound(1, 10),
    "handicap_command_points": Bound(0, 10),
    "handicap_steps": Bound(0, 2),
}
WOODS = ("open", "light", "thick", "fenced")
BONUS_ID = "[a-z][a-z0-9_]{1,23}"
MOST_EXTRA_POINTS = BOUNDS["extra_point"].most + BOUNDS["handicap_steps"].most


def strength_bound(effect: Effect) -> Bound | None:
    """None for an effect that has no strength."""
    return BOUNDS.get(effect)
