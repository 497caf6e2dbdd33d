"""The environments under Stable-Baselines3, the training example and its bot. They need the ppo extra."""

import os
import re
import runpy
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import numpy as np
import pytest

import startable
from startable.adapters import gymnasium
from tests.test_docs import ROOT, fenced

# PyTorch takes seconds to import, so each test imports it, and collecting them does not.
pytestmark = pytest.mark.skipif(
    not find_spec("sb3_contrib") and not os.environ.get("CI"), reason="It needs PyTorch: python3 run.py install ppo"
)

EXAMPLES = ROOT / "examples"


@pytest.fixture
def example():
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / "train.py")))


@pytest.mark.filterwarnings("error::UserWarning", "ignore:An illegal action lost")  # the checker ignores masks
@pytest.mark.parametrize("game_id", startable.game_ids())
def test_maskable_ppo_trains_through_the_ends_of_games_with_legal_actions_only(game_id):
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_checker import check_env
    from stable_baselines3.common.env_util import make_vec_env

    check_env(gymnasium.env(game_id, opponents="random"))
    options = {"opponents": "random", "illegal": "raise", "max_steps": 16}
    envs = make_vec_env(f"startable/{game_id}-v0", 2, env_kwargs=options)
    model = MaskablePPO("MlpPolicy", envs, n_steps=32, n_epochs=1, seed=0, device="cpu").learn(64)
    assert len(model.ep_info_buffer) >= 4  # each of the two has had 32 steps, and a game has at most 16


@pytest.mark.filterwarnings("ignore:rich is experimental")
def test_the_example_saves_a_model_that_its_bot_plays_alike(example, tmp_path, monkeypatch, capsys):
    import torch
    from sb3_contrib import MaskablePPO

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["train.py", "--game=ether3d6", "--steps=512", "--envs=16", "--deals=2"])
    example.main()
    said = capsys.readouterr().out
    rows = dict(re.findall(r"^([a-z ]+?) +\S+ ± \S+ +(\S+) ±", said, re.M))
    assert list(rows) == ["random", "greedy", "untrained", "trained", "paired gain"]
    assert float(rows["paired gain"]) == pytest.approx(float(rows["trained"]) - float(rows["untrained"]), abs=0.016)

    model = MaskablePPO.load("ppo-ether3d6.zip", device="cpu")
    assert model.num_timesteps == 512
    name = said.split()[-1].replace("examples", str(EXAMPLES))
    env = gymnasium.env("ether3d6", opponents="random")
    observation, _ = env.reset(seed=1)
    for seed in range(30):
        chosen = startable.bot(name, 2**127 + seed).choose(env.game_state, env.seat)
        torch.manual_seed(seed)  # the bot's draw again, from the low bits of a seed as large as a table's
        number = example.model_player(model)(env, observation)
        assert env.actions[number] == chosen
        observation, *_ = env.step(number)


def test_the_example_reports_the_outcome_without_shaping_and_the_progress_before_it(example):
    """The Void is won by a step from the sixth card onto the seventh. A rival who only passes stays outside."""
    passes = SimpleNamespace(choose=lambda state, seat: "end" if "end" in (legal := state.legal(seat)) else legal[0])
    env = gymnasium.env("void", opponents=passes, reward="shaped")
    assert example.evaluate(env, example.bot_player("greedy"), 2) == pytest.approx(np.array([[1, 6 / 7, 7]] * 2))


def test_the_examples_interval_is_students(example, capsys):
    example.report("four", np.array([[1.0], [1.0], [1.0], [5.0]]))  # a standard error of 1, and 3 degrees of freedom
    assert capsys.readouterr().out.split() == ["four", "2.00", "±", "3.18"]


def test_the_manuals_snippet_trains():
    (snippet,) = fenced(ROOT / "docs" / "training.md", "py")
    names = {}
    exec(snippet.replace("10_000", "1").replace("n_steps=256", "n_steps=16"), names)
    assert names["model"].num_timesteps == 64
