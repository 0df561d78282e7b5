"""The environment's steps a second against the bare engine's, on the same random matches.

python -m tests.benchmarks.gym [matches]
"""

import random
import sys
import time

from games import gym
from games.engine import Dice, Field, Rules, apply, start, view_for
from games.engine.actions import parse_recorded_action


def random_match(env, seed):
    chance, numbers = random.Random(seed), []
    env.reset(seed=seed)
    while not (last := env.last())[2]:
        numbers.append(chance.choice(last[0]["action_mask"].nonzero()[0].tolist()))
        env.step(numbers[-1])
    return numbers, env.record()


def in_the_environment(env, seed, numbers):
    env.reset(seed=seed)
    began = time.process_time()
    for number in numbers:
        env.last()
        env.step(number)
    return time.process_time() - began


def in_the_engine(record, *, with_view):
    dice, actions = Dice(bytes.fromhex(record["dice"]["seed"]), "0", "0"), record["actions"]
    # A field of its own, so that it has to work out its lines of sight too.
    field = Field.from_json(record["field"])
    state = start(Field(field.rows, field.homes, field.posts), Rules.from_json(record["rules"]), dice.throw).state
    actions = [parse_recorded_action(action, "red") for action in actions]
    began = time.process_time()
    for action in actions:
        if with_view:
            view_for(state, state.to_move)
        state = apply(state, state.to_move, action, dice.throw).state
    return time.process_time() - began


def main(matches):
    plain, shaped = gym.env(), gym.env(shaped=True)
    steps, seconds = 0, dict.fromkeys(("apply alone", "view and apply", "environment", "with shaped rewards"), 0)
    for seed in range(matches):
        numbers, record = random_match(plain, seed)
        steps += len(numbers)
        seconds["apply alone"] += in_the_engine(record, with_view=False)
        seconds["view and apply"] += in_the_engine(record, with_view=True)
        seconds["environment"] += in_the_environment(plain, seed, numbers)
        seconds["with shaped rewards"] += in_the_environment(shaped, seed, numbers)
    for name, taken in seconds.items():
        shares = ", ".join(f"{seconds[bare] / taken:.2f} of {bare}" for bare in ("apply alone", "view and apply"))
        print(f"{name:<20} {steps / taken:>8,.0f} steps a second: {shares}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
