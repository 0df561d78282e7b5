"""On what terms a match is played. They travel as one value, from a form, a tournament or the match before."""

from dataclasses import dataclass
from typing import Any, TypedDict

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy

from games.engine import SIDES, SIZES, Rules
from games.engine.shapes import as_choice
from games.errors import Malformed
from games.models.rule_sets import RuleSet
from games.wording import gettext_noop

DAY = 86400
LIVE_CLOCK = 120
DEFAULT_CLOCK = 3 * DAY
# The seconds that a turn may be given.
CLOCKS = {
    30: gettext_lazy("30 seconds"),
    LIVE_CLOCK: gettext_lazy("2 minutes"),
    DAY: gettext_lazy("1 day"),
    3 * DAY: gettext_lazy("3 days"),
    7 * DAY: gettext_lazy("7 days"),
}
SLOW_CLOCKS = tuple(seconds for seconds in CLOCKS if seconds >= DAY)
BANKS = range(60, 3601)
INCREMENTS = range(121)


@dataclass(frozen=True)
class Clock:
    # The time for each turn, or None for no clock. With an increment, it is each side's bank for the whole match.
    seconds: int | None = DEFAULT_CLOCK
    # Added to a side's bank after each of its turns.
    increment: int | None = None

    def __bool__(self) -> bool:
        return self.seconds is not None

    @property
    def is_live(self) -> bool:
        """Whether a turn has under a day, so that the players are expected to stay at the board."""
        return self.seconds is not None and self.seconds < DAY

    @property
    def is_slow(self) -> bool:
        """Whether this is a correspondence clock, with a day or more for a turn."""
        return self.seconds is not None and self.seconds >= DAY

    def check(self) -> None:
        if self.increment is not None:
            if self.seconds not in BANKS or self.increment not in INCREMENTS:
                raise Malformed(
                    f"With an increment, of {INCREMENTS[0]} to {INCREMENTS[-1]} seconds, "
                    f"clock is a bank of {BANKS[0]} to {BANKS[-1]} seconds."
                )
        elif self and self.seconds not in CLOCKS:
            raise Malformed(f"clock must be one of {', '.join(map(str, CLOCKS))} seconds.")

    def columns(self) -> dict[str, Any]:
        """The clock as field values for a `Match` or a `Tournament`."""
        return {"clock_seconds": self.seconds, "increment_seconds": self.increment}


NO_CLOCK = Clock(None)


def on_a_live_clock(path: str = "") -> Q:
    """`Clock.is_live` as a condition. `path` leads from the filtered model to a match or a tournament."""
    return Q(**{f"{path}clock_seconds__lt": DAY})


class MatchKind(models.TextChoices):
    PEOPLE = "people", "Between two players"
    COMPUTER = "computer", "Against the computer"
    # Practice has hints and take-backs, and counts for nothing.
    PRACTICE = "practice", "Practice"
    # One account holds both seats.
    ONE_DEVICE = "one_device", "Two on one device"


AGAINST_THE_COMPUTER = (MatchKind.COMPUTER, MatchKind.PRACTICE)


class Origin(models.TextChoices):
    """How the two sides came together."""

    ALONE = "alone", "Started by one player"
    NAME = "name", "A challenge by name"
    LINK = "link", "A private link"
    LOBBY = "lobby", "A challenge in the lobby"
    QUICK = "quick", "Quick pairing"
    REMATCH = "rematch", "A rematch"
    FRIENDS = "friends", "A rematch between friends"
    LEADER = "leader", "Paired by a club's leader"
    TOURNAMENT = "tournament", "A tournament"
    LEAGUE = "league", "A league"


FROM_THE_LOBBY = (Origin.LOBBY, Origin.QUICK)
# Whoever has the address of such a challenge may accept it.
BY_INVITATION = (Origin.LINK, *FROM_THE_LOBBY)
BETWEEN_FRIENDS = (Origin.LINK, Origin.FRIENDS)


class OtherRules(TypedDict):
    """Which set a match or a tournament was made from, unless it is plain classic. Its name is a copy too."""

    id: str
    name: str
    # Whether house rules or a handicap were put over the set.
    changed: bool


@dataclass(frozen=True)
class Terms:
    size: str = "standard"
    clock: Clock = Clock()
    rated: bool = False
    aids: bool = True
    kind: str = MatchKind.PEOPLE
    # None stands for today's classic rules.
    rules: Rules | None = None
    ruleset: OtherRules | None = None

    def __post_init__(self) -> None:
        as_choice(self.size, "size", SIZES)
        self.clock.check()
        if self.rated and self.ruleset:
            raise Malformed(gettext_noop("Only a match with the classic rules and no handicap can be rated."))
        if self.kind != MatchKind.PEOPLE:
            if self.rated:
                raise Malformed(gettext_noop("A match against the computer cannot be rated."))
            # Only a match between two players keeps anyone waiting, so any other gets no clock, whatever was asked for.
            object.__setattr__(self, "clock", NO_CLOCK)
        elif self.rated and not self.clock:
            raise Malformed(gettext_noop("A rated match needs a clock, or a player could put off his loss for ever."))

    def columns(self) -> dict[str, Any]:
        """The terms as field values for a new `Match`."""
        return {
            **{name: getattr(self, name) for name in ("size", "rated", "aids", "kind", "ruleset")},
            **self.clock.columns(),
            "banks": None if self.clock.increment is None else dict.fromkeys(SIDES, self.clock.seconds),
            "rules": (self.rules or RuleSet.classic_rules(self.size)).to_json(),
        }
