"""Trains sb3-contrib's MaskablePPO on a game, and measures what it learned on deals that it never saw.

    python3 run.py install ppo
    .venv/bin/python examples/train.py

ppo_bot.py, beside this file, seats the saved model in the lab or at a table.
"""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from scipy import stats
from stable_baselines3.common.env_util import make_vec_env

import startable
from startable.adapters import gymnasium

FIRST_TEST_DEAL = 2**32
"""Above any seed that Stable-Baselines3 takes."""
SETTINGS: dict[str, Any] = {
    # With a discount below the environment's gamma of 1, progress pays by itself. That learns sooner than winning does.
    "gamma": 0.85,
    "gae_lambda": 0.8,
    "learning_rate": 0.002,
    "ent_coef": 0.005,
    "n_steps": 32,
    "batch_size": 512,
    "n_epochs": 2,
    "policy_kwargs": {"net_arch": {"pi": [128], "vf": [32]}, "activation_fn": torch.nn.ReLU},
}

Player = Callable[[Any, NDArray[np.float32]], int]
"""Takes the environment and its observation, and returns an action's number."""


def model_player(model: MaskablePPO) -> Player:
    return lambda env, observation: int(model.predict(observation, action_masks=env.action_masks())[0])


def bot_player(name: str) -> Player:
    bot = startable.bot(name, seed=0)
    return lambda env, _: env.actions.index(bot.choose(env.game_state, env.seat))


def evaluate(env: Any, player: Player, deals: int) -> NDArray[np.float64]:
    """A row for each deal: the reward for the outcome, the progress at the last decision, and the score."""
    rows = []
    for deal in range(deals):
        observation, info = env.reset(seed=FIRST_TEST_DEAL + deal)
        rewards, terminated, truncated = [], False, False
        while not (terminated or truncated):
            observation, reward, terminated, truncated, info = env.step(player(env, observation))
            rewards.append(reward)
        # The last step takes back all that shaping has added.
        rows.append([sum(rewards), sum(rewards[:-1]), info["result"].scores[env.seat]])
    return np.array(rows)


def report(name: str, rows: NDArray[np.float64]) -> None:
    """Prints each column's mean, with its 95% interval."""
    margins = stats.t.ppf(0.975, len(rows) - 1) * stats.sem(rows)
    cells = (f"{mean:z.2f} ± {margin:.2f}" for mean, margin in zip(rows.mean(axis=0), margins, strict=True))
    print(f"{name:<12}", *(f"{cell:>14}" for cell in cells), flush=True)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--game", default="void", choices=startable.game_ids(), help="default: %(default)s")
    parser.add_argument("--opponents", default="random", help="the bot in the other seats; default: %(default)s")
    parser.add_argument("--steps", type=int, default=400_000, help="decisions to train on; default: %(default)s")
    parser.add_argument("--envs", type=int, default=64, help="games side by side; default: %(default)s")
    parser.add_argument("--deals", type=int, default=100, help="fresh deals to test on; default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="of the training; default: %(default)s")
    parser.add_argument("--out", help="the model's file; default: ppo-GAME.zip")
    given = parser.parse_args()
    if given.deals < 2 or given.envs < 1:
        parser.error("--deals is at least 2, and --envs at least 1")
    return given


def main() -> None:
    given = arguments()
    torch.set_num_threads(1)  # so that a seed's result does not depend on the number of cores
    torch.distributions.Distribution.set_default_validate_args(False)
    make_env = partial(gymnasium.env, given.game, opponents=given.opponents, reward="shaped", skip_forced=True)
    envs = make_vec_env(make_env, given.envs)
    model = MaskablePPO("MlpPolicy", envs, seed=given.seed, device="cpu", **SETTINGS)
    test = partial(evaluate, make_env(), deals=given.deals)

    print(f"{given.game} with {given.opponents} in any other seat: {given.deals} fresh deals, 95% intervals")
    print(" " * 12, *(f"{column:>14}" for column in ("Reward", "Progress", "Score")))
    for name in ("random", "greedy"):
        report(name, test(bot_player(name)))
    report("untrained", untrained := test(model_player(model)))

    model.learn(given.steps, progress_bar=True)
    model.save(out := given.out or f"ppo-{given.game}.zip")

    report("trained", trained := test(model_player(model)))
    report("paired gain", trained - untrained)
    print(f"Saved {out}. As a bot it is examples/ppo_bot.py:model={out}")


if __name__ == "__main__":
    main()
