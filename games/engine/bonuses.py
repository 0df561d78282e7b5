"""What bonuses are made of, and those that come with the game. Other code asks which effects are in force."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Literal, get_args

from games.wording import gettext_noop

# docs/rules.md defines each effect. When two bonuses give one at once, only the stronger counts.
Effect = Literal[
    "extra_point", "no_ones", "stealth", "bush_sight", "recover", "bring_back", "hand_over", "reveal_thief"
]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
DICE_EFFECTS: Set[Effect] = {"extra_point", "no_ones"}
SIGHT_EFFECTS: Set[Effect] = {"stealth", "bush_sight"}
LASTING_EFFECTS = DICE_EFFECTS | SIGHT_EFFECTS
# The other effects act once, at the purchase.
TEAM_EFFECTS: Set[Effect] = {"recover", "bring_back"}
FLAG_EFFECTS: Set[Effect] = {"hand_over", "reveal_thief"}
# The API and the dice log name each effect on a throw after the bonus that first had it.
THROW_FLAGS: dict[str, Effect] = {"lucky_luke": "no_ones", "rapid_runner": "extra_point"}


@dataclass(frozen=True, slots=True)
class Bonus:
    """Something that a side can buy with command points. Its price is in the match's `Rules.costs`."""

    name: str
    # Each effect with its strength, which is 1 for those that have none. The first is the chief one.
    effects: Mapping[Effect, int]
    # For how many of the buyer's later turns its lasting effects hold, or 0 if it has none.
    turns: int = 0

    @property
    def lasts(self) -> int | None:
        """The turns of both sides for which it stays after that of the purchase, or None if it does not stay.

        One with a flag effect stays for that turn at least, or a free one could be bought without end.
        """
        return 2 * self.turns if self.turns or self.has_any(FLAG_EFFECTS) else None

    @property
    def is_used_by_a_throw(self) -> bool:
        """A bonus that changes sight is not: it stays until its `expired` event, which trackers rely on."""
        return not self.has_any(SIGHT_EFFECTS)

    def has_any(self, effects: Set[Effect]) -> bool:
        return not effects.isdisjoint(self.effects)


# The six of the classic game. Rules of version 1 name them by id alone, so no row may ever change.
BONUSES = {
    "rapid_runner": Bonus(gettext_noop("Rapid Runner"), {"extra_point": 1}, turns=1),
    "lucky_luke": Bonus(gettext_noop("Lucky Luke"), {"no_ones": 1}, turns=1),
    "ninja_master": Bonus(gettext_noop("Ninja Master"), {"stealth": 8}, turns=3),
    "eagle_eye": Bonus(gettext_noop("Eagle Eye"), {"bush_sight": 1}, turns=1),
    "second_wind": Bonus(gettext_noop("Second Wind"), {"recover": 1}),
    "rescue": Bonus(gettext_noop("Rescue"), {"bring_back": 1}),
}
# For new matches. A match stores its own.
CLASSIC_COSTS = {"rapid_runner": 1, "lucky_luke": 1, "ninja_master": 1, "eagle_eye": 1, "second_wind": 3, "rescue": 3}
# Every bonus that has a translated name and an icon of its own, in the order of the shop.
SHIPPED = {
    **BONUSES,
    "false_trail": Bonus(gettext_noop("False Trail"), {"hand_over": 8}),
    "smoke_screen": Bonus(gettext_noop("Smoke Screen"), {"stealth": 2}, turns=2),
    "whistle": Bonus(gettext_noop("Whistle"), {"reveal_thief": 1}),
}
