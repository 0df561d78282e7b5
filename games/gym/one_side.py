"""The Gymnasium environment: one side, against any computer player."""

from random import Random
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from games.bots import Player, player_class
from games.engine import SIDES, Rules, Side, other
from games.gym.actions import ACTIONS, action_of, mask_of, numbers_of
from games.gym.episode import RENDER_MODES, Episode, check_options, observation_space
from games.gym.observations import Observation


class OneSideEnv(gymnasium.Env[Observation, np.int64]):
    """`opponent` is named as in the arena. Without a `side`, each match draws one."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}

    def __init__(
        self,
        opponent: str = "easy",
        size: str = "small",
        *,
        side: Side | None = None,
        shaped: bool = False,
        render_mode: str | None = None,
        rules: Rules | None = None,
    ) -> None:
        check_options(size, render_mode, rules)
        if side not in (None, *SIDES):
            raise ValueError(f"side must be 'red', 'blue' or None, not {side!r}.")
        self.size, self.shaped, self.render_mode, self.rules = size, shaped, render_mode, rules
        self._sides, self._opponents_class = [side] if side else SIDES, player_class(opponent)
        self.observation_space = cast(spaces.Space[Observation], observation_space(size))
        self.action_space = spaces.Discrete(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        random = Random(self.np_random.bytes(16))
        self._episode, self.side = (
            Episode(self.size, random, shaped=self.shaped, rules=self.rules),
            random.choice(self._sides),
        )
        self._opponent = self._opponents_class(random.getrandbits(64))
        self._let_opponent_play()
        return self._episode.observe(self.side), {"side": self.side}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Many libraries know no masks, so a forbidden action is no error here: it ends the turn, or retreats."""
        episode = self._episode
        view, before = episode.view(self.side), episode.worth(self.side)
        if view.outcome:
            raise ValueError("The match is over. Call reset() to begin another.")
        mask = mask_of(view)
        is_allowed = 0 <= action < len(ACTIONS) and mask[action]
        episode.play(action_of(int(action) if is_allowed else mask.rindex(1), view))
        self._let_opponent_play()
        outcome = episode.state.outcome
        info = {"side": self.side, "forbidden": not is_allowed, **({"result": outcome.to_json()} if outcome else {})}
        return episode.observe(self.side), episode.worth(self.side) - before, outcome is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask, under the name that sb3-contrib looks for."""
        return np.frombuffer(mask_of(self._episode.view(self.side)), np.bool_)

    def advice(self, teacher: Player) -> list[int]:
        """What that player would do now in your place, to imitate. Give each match a new one."""
        view = self._episode.view(self.side)
        return numbers_of(teacher.choose(view, self._episode.events[self.side]), view)

    def render(self) -> Any:
        return self._episode.picture(self.side) if self.render_mode else None

    def record(self) -> dict[str, Any]:
        return self._episode.record()

    def _let_opponent_play(self) -> None:
        episode, side = self._episode, other(self.side)
        while episode.state.to_move == side and not episode.state.outcome:
            episode.play(self._opponent.choose(episode.view(side), episode.events[side]), is_checked=False)
