"""Steal the Flag for reinforcement learning. It needs the extra `rl`, and no database. See docs/training.md."""

try:
    from games.gym.one_side import OneSideEnv
    from games.gym.two_sides import TwoSidesEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}. games.gym needs: pip install 'stealtheflag[rl]'", name=error.name) from None
from games.gym.actions import ACTIONS
from games.gym.observations import PLANES
from games.gym.player import PolicyPlayer

# The names by which PettingZoo's own environments are made.
env = raw_env = TwoSidesEnv

__all__ = ["ACTIONS", "PLANES", "OneSideEnv", "PolicyPlayer", "env", "raw_env"]
