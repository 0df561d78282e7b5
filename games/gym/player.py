"""Makes a trained policy into a player, for the arena and for `stealtheflag bot`."""

from abc import abstractmethod
from collections.abc import Sequence

from games.bots import Player
from games.engine import Event, PlayerAction, View
from games.gym.actions import action_of, require_allowed
from games.gym.observations import Observation, Observer


class PolicyPlayer(Player):
    _observer: Observer | None = None

    @abstractmethod
    def act(self, observation: Observation) -> int:
        """The number of an action, for an observation like the environment's."""

    def choose(self, view: View, events: Sequence[Event]) -> PlayerAction:
        self._observer = self._observer or Observer(view.field, view.you, view.rules)
        observation = self._observer.observe(view, events)
        number = int(self.act(observation))
        require_allowed(number, observation["action_mask"].tolist())
        return action_of(number, view)
