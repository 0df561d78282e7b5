"""Plays one seeded match between two computer players."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any

from games.bots.player import Player
from games.bots.roster import player_class
from games.coach.luck import luck_of_throws
from games.engine import (
    SIDES,
    Action,
    BuyBonus,
    Change,
    Dice,
    EndTurn,
    Event,
    Field,
    Move,
    Resign,
    Retreat,
    Rules,
    Side,
    State,
    action_to_json,
    apply,
    generate_field,
    start,
    view_for,
)
from games.engine.record import write_record
from games.engine.rules import SNATCH_REWARD
from games.errors import Refusal


class PlayerFault(Exception):
    """A player failed or broke the rules. The message names the player, the match and the cause."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """The seed decides the field and the dice, whoever plays."""

    red: str
    blue: str
    size: str
    seed: int
    rules: Rules
    # A special price for one side only: the side, the bonus and its cost.
    own_price: tuple[Side, str, int] | None = None
    keep_record: bool = False
    # Without one, the seed's own field is played.
    field: Field | None = None
    with_luck: bool = False

    def secret(self, purpose: str) -> bytes:
        return hashlib.sha256(f"{self.seed}:{purpose}".encode()).digest()

    def name(self, side: Side) -> str:
        return self.red if side == "red" else self.blue


@dataclass(frozen=True, slots=True)
class Result:
    fixture: Fixture
    winner: Side | None
    ending: str
    turns: int
    # The most turns that went by without a snatch, a tag or a catch.
    longest_lull: int
    # For each side: snatch, tag, catch, earned, spent, turns, and each bonus by its `count_key`.
    counts: Mapping[Side, Counter[str]]
    # Processor time that each side spent choosing.
    seconds: Mapping[Side, float]
    record: dict[str, Any] | None
    # What all the throws did to red's chance, by the judge, if the fixture asked for that. On average it is nought.
    luck: float = 0

    def score(self, side: Side) -> float:
        """One for a win and a half for a draw, less the side's luck."""
        red = (0.5 if self.winner is None else self.winner == "red") - self.luck
        return red if side == "red" else 1 - red


_player_class = cache(player_class)


class Table:
    """A match under way, with what each side has perceived."""

    def __init__(self, fixture: Fixture) -> None:
        self.fixture, self.dice = fixture, Dice(fixture.secret("dice"), "0", "0")
        self.players: dict[Side, Player] = {
            side: _player_class(fixture.name(side))(int.from_bytes(fixture.secret(side)[:8])) for side in SIDES
        }
        self.events: dict[Side, list[Event]] = {side: [] for side in SIDES}
        self.seconds = dict.fromkeys(SIDES, 0.0)
        # Each turn as it stood just before it was ended.
        self.endings: list[State] = []
        self.rules = dict.fromkeys(SIDES, fixture.rules)
        if fixture.own_price:
            side, bonus, cost = fixture.own_price
            self.rules[side] = replace(fixture.rules, costs={**fixture.rules.costs, bonus: cost})
        field = fixture.field or generate_field(fixture.size, fixture.seed, fixture.rules.wood)
        self._take(start(field, fixture.rules, self.dice.throw))

    def play(self) -> Iterator[Action]:
        """Yields each action once it has been taken."""
        while not self.state.outcome:
            side = self.state.to_move
            began = time.process_time()
            try:
                action = self.players[side].choose(view_for(self.state, side), self.events[side])
            except Exception as error:
                raise self._fault(f"raised {type(error).__name__}: {error}") from error
            self.seconds[side] += time.process_time() - began
            if not isinstance(action, Move | Retreat | BuyBonus | EndTurn) and action != Resign(side):
                raise self._fault(f"returned {action!r}, which is not an action of its own")
            try:
                change = apply(self.state, side, action, self.dice.throw)
            except Refusal as refusal:
                raise self._fault(f"chose {action}, which was refused: {refusal.code}: {refusal}") from None
            self.endings += [self.state] if change.throw else []
            self._take(change)
            yield action

    def _take(self, change: Change) -> None:
        self.state = change.state
        self.state.rules = self.rules[self.state.to_move]
        for side in SIDES:
            self.events[side] += change.events[side]

    def _fault(self, what: str) -> PlayerFault:
        side = self.state.to_move
        where = f"{side}, seed {self.fixture.seed}, turn {self.state.turn}"
        return PlayerFault(f"{self.fixture.name(side)} ({where}) {what}")


def play_match(fixture: Fixture) -> Result:
    table = Table(fixture)
    actions = list(table.play())
    state, events = table.state, table.events["red"]
    assert state.outcome is not None
    record, throws = None, [tuple(event["dice"]) for event in events if event["type"] == "throw"]
    fortunes = luck_of_throws(table.endings, throws, state) if fixture.with_luck else []
    luck = sum(one.luck for one in fortunes[::2]) - sum(one.luck for one in fortunes[1::2])
    if fixture.keep_record:
        record = write_record(state=state, dice=table.dice, throws=throws, actions=map(action_to_json, actions))
    busy = [0, *(event["turn"] for event in events if event["type"] in ("snatch", "tag", "catch", "over"))]
    lull = max(later - earlier for earlier, later in pairwise(busy))
    winner, ending = state.outcome.winner, state.outcome.reason
    return Result(fixture, winner, ending, state.turn, lull, _count(events), table.seconds, record, luck)


def count_key(bonus: str) -> str:
    """The bonus's id, unless an owner has chosen one that `Result.counts` uses for something else."""
    return f"{bonus} (bonus)" if bonus in ("snatch", "tag", "catch", "earned", "spent", "turns") else bonus


def _count(events: list[Event]) -> dict[Side, Counter[str]]:
    """Everything that is counted is public, so the events of either side are enough."""
    counts: dict[Side, Counter[str]] = {side: Counter() for side in SIDES}
    for event in events:
        match event["type"]:
            case "throw":
                counts[event["side"]].update(turns=1, earned=int(event["double"]))
            case "snatch":
                counts[event["side"]].update(snatch=1, earned=SNATCH_REWARD)
            case "tag" | "catch" as kind:
                counts[event["side"]][kind] += 1
            case "bonus":
                counts[event["side"]].update({count_key(event["bonus"]): 1, "spent": event["cost"]})
    return counts
