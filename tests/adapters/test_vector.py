"""The vector environment, held against Gymnasium's own `SyncVectorEnv` over single ones."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import startable
from startable.adapters import gymnasium
from startable.adapters.task import Task
from startable.engine.hooks.observation.writer import Encoder


def sample(envs, masks):
    return envs.action_space.sample(tuple(masks.astype(np.int8)))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("game_id", "options"),
    [
        ("void", {"round_limit": 1, "reward": "shaped"}),
        ("reynoldsworld", {"across": "map", "max_steps": 25}),
        ("toy", {}),
    ],
    ids=["terminated", "truncated", "outside"],
)
def test_it_gives_what_gymnasiums_own_would(game_id, options, mode, toy):
    ours = gymnasium.vector_env(game_id, 3, opponents="random", autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: gymnasium.env(game_id, opponents="random", **options)] * 3, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.metadata == theirs.metadata
    assert data_equivalence(ours.reset(seed=7), theirs.reset(seed=7), exact=True)
    ours.action_space.seed(0)
    games = 0
    while games < 7:
        assert np.array_equal(ours.action_masks(), theirs.call("action_masks"))
        actions = sample(ours, ours.action_masks())
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        ended = step[2] | step[3]
        games += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(startable.IllegalAction, match="reset"):
                ours.step(actions)
            assert np.array_equal(*(envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs)))


def test_make_vec_makes_ours_and_gymnasiums_statistics_count_its_games():
    envs = gym.make_vec("startable/void-v0", 2, opponents="random", max_steps=4)
    assert type(envs) is type(gymnasium.vector_env("void", 1))
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    envs = gym.wrappers.vector.RecordEpisodeStatistics(envs)
    info = envs.reset(seed=[3, 3])[1]
    assert len({state.to_json() for state in envs.unwrapped.game_states}) == 1
    for _ in range(4):
        info = envs.step(info["action_mask"].argmax(axis=1))[-1]
    assert envs.episode_count >= 2


def test_only_the_learners_steps_cost_an_observation(monkeypatch):
    written = []

    class Counting(Encoder):
        def write(self, world, seat, out):
            written.append(seat)

    monkeypatch.setattr(Task, "encoder", property(lambda task: Counting(task.layout)))
    envs = gymnasium.vector_env("aristeia", 2, opponents="random", skip_forced=True)
    info = envs.reset(seed=0)[1]
    for _ in range(30):
        info = envs.step(info["action_mask"].argmax(axis=1))[-1]
    assert len(written) == 2 * 31


@pytest.mark.parametrize("copy", [True, False])
def test_observations_are_overwritten_only_on_request(copy):
    envs = gymnasium.vector_env("void", 2, copy=copy)
    first, info = envs.reset(seed=0)
    second, *_, later = envs.step(info["action_mask"].argmax(axis=1))
    assert np.shares_memory(first, second) != copy
    assert not np.shares_memory(info["action_mask"], later["action_mask"])


def test_a_refused_step_changes_no_game():
    envs = gymnasium.vector_env("void", 2, illegal="raise")
    with pytest.raises(gym.error.ResetNeeded):
        envs.step([0, 0])
    masks = envs.reset(seed=0)[1]["action_mask"]
    before, legal = [state.to_json() for state in envs.game_states], masks[0].argmax()
    for actions in ([legal, masks[1].argmin()], [legal, -1], [legal], [legal, 0.5], legal):
        with pytest.raises(startable.IllegalAction):
            envs.step(actions)
    assert [state.to_json() for state in envs.game_states] == before


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: gymnasium.vector_env("void", 0), "num_envs is from 1"),
        (lambda: gymnasium.vector_env("void", 1, autoreset_mode="same"), "NextStep, SameStep, Disabled"),
        (lambda: gymnasium.vector_env("void", 2).reset(seed=[1]), "each environment: 2, not 1"),
        (lambda: gymnasium.vector_env("void", 2).reset(options={"reset_mask": [0, 1]}), "2 booleans"),
    ],
)
def test_bad_arguments_are_named(use, message):
    with pytest.raises(startable.BadInput, match=message):
        use()
