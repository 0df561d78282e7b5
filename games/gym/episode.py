"""One match of an environment. It keeps the whole truth, and hands out only one side's share of it."""

from dataclasses import replace
from io import BytesIO
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image

from games.bots.ground import ground_of
from games.display.pictures import field_png
from games.engine import (
    SIDES,
    SIZES,
    Abort,
    Action,
    Change,
    Dice,
    Event,
    Rules,
    Side,
    View,
    action_to_json,
    apply,
    generate_field,
    start,
    view_for,
)
from games.engine.defaults import default_rules
from games.engine.dice import SEED_BYTES
from games.engine.play import carry_out
from games.engine.record import write_record
from games.engine.rule_sets import check
from games.gym.actions import ACTIONS, BONUSES
from games.gym.observations import HIGHEST, PLANES, Observation, Observer

RENDER_MODES = ["rgb_array"]
# What shaped rewards give for running the whole way, and take while the enemy has one's own flag.
WHOLE_RUN, FLAG_LOST = 1.0, 0.5
# These move none of one's own children and neither flag, so the reward need not be worked out again.
NO_PROGRESS = {"seen", "lost", "throw", "end_turn", "bonus", "expired"}


def check_options(size: str, render_mode: str | None, rules: Rules | None) -> None:
    if rules:
        check(rules)
    if size not in SIZES:
        raise ValueError(f"size must be one of {', '.join(SIZES)}, not {size!r}.")
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}.")


def observation_space(size: str) -> spaces.Dict:
    width, height = SIZES[size]
    planes = spaces.Box(0, HIGHEST, (len(PLANES), height, width), np.uint8)
    return spaces.Dict({"observation": planes, "action_mask": spaces.Box(0, 1, (len(ACTIONS),), np.int8)})


class Episode:
    def __init__(self, size: str, random: Random, *, shaped: bool, rules: Rules | None = None) -> None:
        rules = rules or default_rules(size)
        # Only six bonuses have an action, so no other is offered to either side.
        rules = replace(rules, costs={key: cost for key, cost in rules.costs.items() if key in BONUSES})
        field = generate_field(size, random.getrandbits(64), rules.wood).with_sight(rules.sight)
        self.shaped, self._dice = shaped, Dice(random.randbytes(SEED_BYTES), "0", "0")
        self._observers = {side: Observer(field, side, rules) for side in SIDES}
        self._actions: list[Action] = []
        self._views: dict[Side, View] = {}
        self._worths: dict[Side, float] = {}
        self._ground = ground = ground_of(field)
        self._whole_run = {
            side: ground.to_go(side, ground.cell[field.posts[side][0]], carrying=False) for side in SIDES
        }
        self.events: dict[Side, list[Event]] = {side: [] for side in SIDES}
        self._take(start(field, rules, self._dice.throw))

    def play(self, action: Action, *, is_checked: bool = True) -> None:
        self._take((carry_out if is_checked else apply)(self.state, self.state.to_move, action, self._dice.throw))
        self._actions.append(action)

    def _take(self, change: Change) -> None:
        self.state = change.state
        for side in SIDES:
            # What a side does not perceive leaves its view as it was.
            if change.events[side]:
                self.events[side] += change.events[side]
                self._views.pop(side, None)
                if any(event["type"] not in NO_PROGRESS for event in change.events[side]):
                    self._worths.pop(side, None)

    def view(self, side: Side) -> View:
        if side not in self._views:
            self._views[side] = view_for(self.state, side)
        return self._views[side]

    def observe(self, side: Side) -> Observation:
        return self._observers[side].observe(self.view(side), self.events[side])

    def worth(self, side: Side) -> float:
        """A reward is the change in this. It reads only the side's view, so that no reward betrays a secret."""
        if side not in self._worths:
            self._worths[side] = self._worth_now(side)
        return self._worths[side]

    def _worth_now(self, side: Side) -> float:
        outcome = self.state.outcome
        result = (1.0 if outcome.winner == side else -1.0) if outcome and outcome.winner else 0.0
        if not self.shaped:
            return result
        view, ground, whole = self.view(side), self._ground, self._whole_run[side]
        to_go = [ground.to_go(side, ground.cell[child.at], child.carrying) for child in view.team if child.at]
        return result - WHOLE_RUN * min(to_go, default=whole) / whole - FLAG_LOST * view.stolen[side]

    def picture(self, side: Side) -> NDArray[np.uint8]:
        return np.array(Image.open(BytesIO(field_png(self.view(side)))).convert("RGB"))

    def record(self) -> dict[str, Any]:
        """The match as a record. A match that is not over is written as called off."""
        ending = [] if self.state.outcome else [Abort()]
        state = apply(self.state, "red", Abort(), self._dice.throw).state if ending else self.state
        throws = [tuple(event["dice"]) for event in self.events["red"] if event["type"] == "throw"]
        actions = map(action_to_json, [*self._actions, *ending])
        return write_record(state=state, dice=self._dice, throws=throws, actions=actions)
