"""Trains a small policy by imitating Normal, improves it with Stable-Baselines3's masked PPO, and plays it.

python train_bot.py [STEPS]
stealtheflag arena train_bot.py:Trained easy --matches 200
"""

import sys
from functools import cache
from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from games.bots import player_class
from games.engine.hexes import DIRECTIONS
from games.gym import PLANES, OneSideEnv, PolicyPlayer

MODEL = Path(__file__).with_name("trained_bot.zip")
PLANE = {name: number for number, name in enumerate(PLANES)}
WAYS = np.array([(0, 0), *DIRECTIONS])
FEATURES = 3 * (9 + 6 * 6) + 4
# The network is so small that more threads only slow it down.
torch.set_num_threads(1)


def hexes_of(plane: np.ndarray) -> np.ndarray:
    rows, columns = plane.nonzero()
    return np.stack([columns - rows // 2, rows], axis=1)


def distances(hexes: np.ndarray, plane: np.ndarray) -> np.ndarray:
    """From each hex to the nearest that the plane marks."""
    apart = hexes[:, None] - hexes_of(plane)
    return ((np.abs(apart).sum(axis=2) + np.abs(apart.sum(axis=2))) // 2).min(axis=1, initial=40)


def features_of(observation: dict[str, np.ndarray]) -> np.ndarray:
    """What each child would gain by each step. A small network learns from this far sooner than from the planes."""
    planes, mask = observation["observation"], observation["action_mask"]
    numbers, free_enemies = planes[:, 0, 0], planes[PLANE["enemy_in_sight"]] > planes[PLANE["enemy_caught"]]
    flag_to_home = planes[PLANE["way_home"]][planes[PLANE["enemy_home"]] > 0].astype(int)
    children, to_go = np.zeros((3, 9 + 6 * 6)), np.full(3, 99.0)
    for child in range(3):
        for at in hexes_of(planes[PLANE[f"child_{child + 1}"]]):
            around = at + WAYS
            rows = around[:, 1].clip(0, planes.shape[1] - 1)
            here = planes[:, rows, (around[:, 0] + rows // 2).clip(0, planes.shape[2] - 1)].astype(int)
            is_thief, may_step = here[PLANE["own_thief"], 0], mask[6 * child : 6 * child + 6]
            way = here[PLANE["way_home"]] if is_thief else here[PLANE["way_to_flag"]] + flag_to_home
            chase, threat = distances(around, planes[PLANE["enemy_thief"]]), distances(around, free_enemies)
            home = distances(around, planes[PLANE["own_home"]])
            left, to_go[child] = numbers[PLANE[f"points_left_{child + 1}"]], way[0]
            steps = [
                np.sign(way[0] - way[1:]),
                *(far[0] - far[1:] for far in (chase, threat, home)),
                *here[[PLANE["enemy_in_sight"], PLANE["bush"]], 1:],
            ]
            facts = [0, is_thief, here[PLANE["bush"], 0], left / 12, way[0] / 60, chase[0] <= left]
            facts += [far[0] / 40 for far in (chase, threat, home)]
            children[child] = [*facts, *(np.array(steps) * may_step).ravel()]
    children[to_go.argmin(), 0] = 1
    match = numbers[[PLANE[name] for name in ("own_flag_stolen", "enemy_flag_stolen", "own_command_points", "throw")]]
    return np.concatenate([children.ravel(), match / (1, 1, 6, 12)]).astype(np.float32)


def make_env() -> gymnasium.Env:
    space = gymnasium.spaces.Box(-np.inf, np.inf, (FEATURES,), np.float32)
    return gymnasium.wrappers.TransformObservation(OneSideEnv("easy", "standard", shaped=True), features_of, space)


def lessons(matches: int) -> list[torch.Tensor]:
    """The features, the mask and Normal's choice at each step of its matches against Easy."""
    env, steps = OneSideEnv("easy", "standard"), []
    for seed in range(matches):
        observation, teacher, is_over = env.reset(seed=seed)[0], player_class("normal")(seed), False
        while not is_over:
            for number in env.advice(teacher):
                # A walk may have run into someone.
                if is_over or not observation["action_mask"][number]:
                    break
                steps.append((features_of(observation), observation["action_mask"], number))
                observation, _, is_over, _, _ = env.step(number)
    return [torch.as_tensor(np.array(column)) for column in zip(*steps, strict=True)]


def imitate(policy: torch.nn.Module, matches: int) -> None:
    features, masks, choices = lessons(matches)
    optimizer = torch.optim.Adam(policy.parameters(), lr=2e-3)
    for _ in range(20):
        for batch in torch.randperm(len(choices)).split(256):
            likelihoods = policy.evaluate_actions(features[batch], choices[batch], masks[batch].bool())[1]
            optimizer.zero_grad()
            (-likelihoods.mean()).backward()
            optimizer.step()


def train(steps: int) -> None:
    envs = make_vec_env(make_env, n_envs=16, seed=1000)
    # Small steps, so that it does not forget its lessons.
    pace = {"learning_rate": 1e-4, "n_steps": 256, "batch_size": 512, "n_epochs": 4, "gae_lambda": 0.9}
    learner = MaskablePPO("MlpPolicy", envs, policy_kwargs={"net_arch": [128, 128]}, seed=1, verbose=1, **pace)
    imitate(learner.policy, matches=600)
    learner.learn(steps).save(MODEL)


@cache
def model() -> MaskablePPO:
    return MaskablePPO.load(MODEL, device="cpu")


class Trained(PolicyPlayer):
    def act(self, observation: dict[str, np.ndarray]) -> int:
        masks = observation["action_mask"].astype(bool)
        return int(model().predict(features_of(observation), action_masks=masks, deterministic=True)[0])


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 600_000)
