"""The PettingZoo environment."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from games.engine import SIDES, Rules, Side
from games.gym.actions import ACTIONS, action_of, mask_of, require_allowed
from games.gym.episode import RENDER_MODES, Episode, check_options, observation_space
from games.gym.observations import Observation


class TwoSidesEnv(AECEnv[Side, Observation, int]):  # type: ignore[misc]
    """An agent stays selected until it ends its turn."""

    metadata = {"name": "steal_the_flag_v0", "render_modes": RENDER_MODES, "render_fps": 4, "is_parallelizable": False}

    def __init__(
        self, size: str = "small", *, shaped: bool = False, render_mode: str | None = None, rules: Rules | None = None
    ) -> None:
        super().__init__()
        check_options(size, render_mode, rules)
        self.size, self.shaped, self.render_mode, self.rules = size, shaped, render_mode, rules
        self.possible_agents = list(SIDES)
        self.observation_spaces = {side: observation_space(size) for side in SIDES}
        self.action_spaces = {side: spaces.Discrete(len(ACTIONS)) for side in SIDES}
        self._random = Random()
        # The mask that the side to move was last shown, if nothing has happened since.
        self._mask: bytes | None = None

    def observation_space(self, agent: Side) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        self._episode, self._mask = Episode(self.size, self._random, shaped=self.shaped, rules=self.rules), None
        self.agents, self.agent_selection = list(SIDES), self._episode.state.to_move
        self._worth = {side: self._episode.worth(side) for side in SIDES}
        self.rewards, self._cumulative_rewards = dict.fromkeys(SIDES, 0.0), dict.fromkeys(SIDES, 0.0)
        self.terminations, self.truncations = dict.fromkeys(SIDES, False), dict.fromkeys(SIDES, False)
        self.infos: dict[Side, dict[str, Any]] = {side: {} for side in SIDES}

    def observe(self, agent: Side) -> Observation:
        observation = self._episode.observe(agent)
        if agent == self.agent_selection:
            self._mask = observation["action_mask"].tobytes()
        return observation

    def step(self, action: int | None) -> None:
        side, episode = self.agent_selection, self._episode
        if self.terminations[side] or self.truncations[side]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"The match is not over, so {side} must choose an action.")
        view, number = episode.view(side), int(action)
        require_allowed(number, self._mask or mask_of(view))
        episode.play(action_of(number, view))
        self.agent_selection, self._mask, self._cumulative_rewards[side] = episode.state.to_move, None, 0.0
        if outcome := episode.state.outcome:
            self.terminations = dict.fromkeys(SIDES, True)
            self.infos = {one: {"result": outcome.to_json()} for one in SIDES}
        if outcome or self.shaped:
            before, self._worth = self._worth, {one: episode.worth(one) for one in SIDES}
            self.rewards = {one: self._worth[one] - before[one] for one in SIDES}
            self._accumulate_rewards()

    def render(self) -> NDArray[np.uint8] | None:
        """The field as the side to move sees it."""
        return self._episode.picture(self._episode.state.to_move) if self.render_mode else None

    def record(self) -> dict[str, Any]:
        """The match so far, for `stealtheflag verify` and `review`. It has both sides' secrets."""
        return self._episode.record()

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for it of whatever renders."""
