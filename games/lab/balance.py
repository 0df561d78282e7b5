"""Measures the game, with the same player on both sides."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from games.engine import SIDES, Rules
from games.engine.defaults import default_rules
from games.lab.batch import play_all
from games.lab.match import Fixture, count_key
from games.lab.stats import Estimate, mean, rate

# A match has stalled if this many turns pass with no snatch, tag or catch.
STALL_TURNS = 30
OUT_OF_REACH = 1_000_000
BONUS_SIZE = "standard"


@dataclass(frozen=True, slots=True)
class SizeFigures:
    size: str
    head_start: int
    lengths: list[int]
    # Counts only the matches that had a winner.
    first_mover: Estimate
    stalls: int
    draws: int
    # Both sides together, on average in a match: see `Result.counts`.
    averages: dict[str, float]


@dataclass(frozen=True, slots=True)
class Trial:
    """The effect of giving one side a special price: its change in win rate, and its purchases in a match."""

    change: Estimate
    uses: float


@dataclass(frozen=True, slots=True)
class BonusFigures:
    bonus: str
    name: str
    cost: int
    matches: int
    free: Trial
    forbidden: Trial

    @property
    def worth_of_a_use(self) -> float | None:
        """The gain in win rate from always having the bonus instead of never, divided by its uses."""
        return (self.free.change.value - self.forbidden.change.value) / self.free.uses if self.free.uses else None


@dataclass(frozen=True, slots=True)
class Lab:
    player: str
    first_seed: int
    workers: int
    # These replace the default costs.
    costs: Mapping[str, int]
    # Takes each match's luck off its result, which halves the number of matches that a figure needs.
    less_luck: bool = False
    # The rule set, by size.
    rule_set: Callable[[str], Rules] = default_rules

    def rules(self, size: str) -> Rules:
        rules = self.rule_set(size)
        return replace(rules, costs={**rules.costs, **self.costs})

    def measure_size(self, size: str, head_start: int | None, matches: int) -> SizeFigures:
        rules = self.rules(size) if head_start is None else replace(self.rules(size), head_start=head_start)
        fixtures = [self._fixture(size, number, rules) for number in range(matches)]
        results = list(play_all(fixtures, workers=self.workers, label=f"{size}, head start {rules.head_start}"))
        winners = Counter(result.winner for result in results)
        reds = [result.score("red") for result in results if result.winner]
        totals: Counter[str] = sum((result.counts[side] for result in results for side in SIDES), Counter())
        return SizeFigures(
            size=size,
            head_start=rules.head_start,
            lengths=[result.turns for result in results],
            first_mover=mean(reds) if self.less_luck and len(reds) > 1 else rate(winners["red"], len(reds)),
            stalls=sum(result.longest_lull >= STALL_TURNS for result in results),
            draws=winners[None],
            averages={name: total / matches for name, total in sorted(totals.items())},
        )

    def measure_bonus(self, bonus: str, matches: int) -> BonusFigures:
        free, forbidden = (self._try_price(bonus, price, matches // 2) for price in (0, OUT_OF_REACH))
        rules = self.rules(BONUS_SIZE)
        return BonusFigures(bonus, str(rules.bonuses[bonus].name), rules.costs[bonus], matches, free, forbidden)

    def _fixture(self, size: str, number: int, rules: Rules) -> Fixture:
        return Fixture(self.player, self.player, size, self.first_seed + number, rules, with_luck=self.less_luck)

    def _try_price(self, bonus: str, price: int, pairs: int) -> Trial:
        """Gives the price to red, then to blue on the same field and dice. If it has no effect, they score 1-1."""
        rules = self.rules(BONUS_SIZE)
        fixtures = [
            replace(self._fixture(BONUS_SIZE, n, rules), own_price=(side, bonus, price))
            for n in range(pairs)
            for side in SIDES
        ]
        results = play_all(fixtures, workers=self.workers, label=f"{bonus} {'forbidden' if price else 'free'}")
        played = list(zip(results, SIDES * pairs, strict=True))
        scores = [result.score(side) for result, side in played]
        changes = [(red + blue) / 2 - 0.5 for red, blue in zip(scores[::2], scores[1::2], strict=True)]
        return Trial(mean(changes), sum(result.counts[side][count_key(bonus)] for result, side in played) / len(played))
