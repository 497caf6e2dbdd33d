import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import startable
from startable.adapters import gymnasium, openspiel, pettingzoo
from startable.engine import extras
from startable.lab.report.notable_games import record_of
from startable.lab.spec import Run

GAMES = [*startable.game_ids(), "toy"]
SHORT = {"void": {"round_limit": 8}}


def wander(env, steps, seed=0):
    """Random steps, and all that was seen on the way."""
    chooser, seen = random.Random(seed), []
    for agent in env.agent_iter(steps):
        observation, reward, terminated, truncated, _ = env.last()
        seen.append((agent, observation["observation"].tobytes(), reward))
        env.step(None if terminated or truncated else chooser.choice(np.flatnonzero(observation["action_mask"])))
    return seen


@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")  # as it must be at the end
@pytest.mark.parametrize("game_id", GAMES)
def test_pettingzoos_own_api_and_seed_tests_pass(game_id, toy):
    api_test(pettingzoo.env(game_id, **SHORT.get(game_id, {})), num_cycles=1000)
    seed_test(lambda: pettingzoo.env(game_id), num_cycles=25)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_mask_is_the_legal_actions_of_the_lowest_seat_that_is_due(game_id, toy):
    env = pettingzoo.env(game_id, **({"clock": False} if game_id == "toy" else {}))
    env.reset(seed=2)
    twin, chooser = env.game.new(seed=2), random.Random(2)
    for _ in range(60):
        if twin.over:
            break
        seat = twin.to_act[0]
        assert env.agent_selection == f"player_{seat}"
        for other, agent in enumerate(env.agents):
            offered = {env.game.actions[number] for number in np.flatnonzero(env.observe(agent)["action_mask"])}
            assert offered == (set(twin.legal(seat)) if other == seat else set())
        action = chooser.choice(twin.legal(seat))
        twin.apply(seat, action)
        env.step(env.game.actions.index(action))
    assert env.game_state.to_json() == twin.to_json()


def test_an_illegal_action_is_refused_and_changes_nothing():
    env = pettingzoo.env("void", max_steps=1)
    env.reset(seed=0)
    before = env.game_state.to_json(), env.agent_selection
    for action in [env.game.actions.index("advance d4"), -1, len(env.game.actions), None, 1.0, "end", [0]]:
        with pytest.raises(startable.IllegalAction):
            env.step(action)
    assert (env.game_state.to_json(), env.agent_selection) == before
    assert not any(env.truncations.values())


def test_resets_without_a_seed_give_new_deals_which_an_earlier_seed_fixes():
    def deals(env, first):
        return [env.reset(seed=seed) or env.game_state.to_json() for seed in (first, None, None)]

    env = pettingzoo.env("void")
    clone = copy.deepcopy(env)
    assert len({*deals(env, None), *deals(clone, None), *deals(env, 0), *deals(env, 1)}) == 12
    assert deals(env, 7) == deals(clone, np.int64(7))


def test_everyone_is_told_of_the_end():
    env = pettingzoo.env("void", players=3, round_limit=2)
    env.reset(seed=0)
    while not env.game_state.over:
        seat = env.game_state.to_act[0]
        idles = seat != 1 and "end" in env.game_state.legal(seat)
        env.step(env.game.actions.index("end" if idles else startable.bot("greedy", 0).choose(env.game_state, seat)))
    last = {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        last[agent] = (reward, terminated, truncated, info["result"].winners)
        env.step(None)
    assert last == {f"player_{seat}": (reward, True, False, [1]) for seat, reward in enumerate([-0.5, 1, -0.5])}


def test_a_game_that_is_cut_short_is_truncated_without_reward():
    env = pettingzoo.env("void", round_limit=0, max_steps=5)
    env.reset(seed=0)
    wander(env, 4)
    assert not any(env.truncations.values())
    wander(env, 1)
    assert all(env.truncations.values())
    assert not any(env.terminations.values())
    assert env.last()[0]["action_mask"].any()
    assert [reward for *_, reward in wander(env, 10)] == [0, 0]


def test_actions_take_time_on_a_real_clock():
    env = pettingzoo.env("ether3d6", clock="real", seconds_per_action=2.5)
    env.reset(seed=0)
    while env.game_state.deadline is None:
        wander(env, 1)
    before = env.game_state.deadline
    wander(env, 4)
    assert env.game_state.deadline == before - 10


def test_a_real_clock_runs_as_it_does_in_the_lab():
    env = pettingzoo.env("ether3d6", clock="real")
    run = Run(env.game, ("random",), games=1, seed=1)
    env.reset(seed=run.seed_of(0))
    moves, bot = [], startable.bot("greedy", seed=1)
    while env.game_state.deadline is None or env.game_state.deadline > 290:  # the first setback comes after 300
        seat = env.game_state.to_act[0]
        moves.append((seat, bot.choose(env.game_state, seat)))
        env.step(env.game.actions.index(moves[-1][1]))
    assert bytes(record_of(run, 0, moves, "").steps[-1].state).decode() == env.game_state.to_json()


@pytest.mark.parametrize("game_id", GAMES)
def test_a_pickled_environment_goes_on_alike(game_id, toy):
    env = pettingzoo.env(game_id)
    env.reset(seed=4)
    wander(env, 5)
    twin = pickle.loads(pickle.dumps(env))
    assert wander(twin, 10) == wander(env, 10)
    env.reset()
    twin.reset()
    assert twin.game_state.to_json() == env.game_state.to_json()


@pytest.mark.parametrize("game_id", GAMES)
def test_the_text_shows_the_moving_seats_choices_and_no_secret(game_id, toy, capsys):
    env = pettingzoo.env(game_id, render_mode="human")
    env.reset(seed=4)
    wander(env, 3)
    seat = env.game_state.to_act[0]
    env.unwrapped.render_mode = "ansi"
    text = env.render()
    assert capsys.readouterr().out.endswith(text + "\n\n")
    assert f"legal: {env.game_state.legal(seat)[0]}" in text
    env.unwrapped.game_state = env.game_state.resample(seat, 1)
    assert env.render() == text


@pytest.mark.parametrize("game_id", GAMES)
def test_the_picture_keeps_its_size_follows_the_game_and_shows_no_secret(game_id, toy):
    env = pettingzoo.env(game_id, render_mode="rgb_array")
    env.reset(seed=4)
    first = env.render()
    wander(env, 5)
    later = env.render()
    assert (first.shape, first.dtype) == (later.shape, later.dtype) == ((720, 1280, 3), np.uint8)
    assert not np.array_equal(first, later)
    env.unwrapped.game_state = env.game_state.resample(env.game_state.to_act[0], 1)
    assert np.array_equal(env.render(), later)


def test_a_survey_changes_its_own_cell_of_the_pictures_board_and_no_other():
    env = pettingzoo.env("void", render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    env.step(env.game.actions.index("survey a7"))
    board = np.s_[75:660, :840]
    rows, columns = np.nonzero((before[board] != env.render()[board]).any(axis=2))
    assert max(rows.max(), columns.max()) < 840 / 7  # the top left of seven by seven


def test_the_state_is_every_seats_observation():
    env = pettingzoo.env("void", players=3)
    env.reset(seed=1)
    wander(env, 5)
    assert env.state() in env.state_space
    assert np.array_equal(env.state().reshape(3, -1), [env.observe(agent)["observation"] for agent in env.agents])


def test_the_text_draws_the_board_as_it_lies():
    env = pettingzoo.env("void", render_mode="ansi")
    env.reset(seed=1)
    env.step(env.game.actions.index("survey b5"))
    assert "  5 # ? # # # # #\n  4 # # # * # # #\n" in env.render()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"render_mode": "video"}, "ansi, human, rgb_array"),
        ({"max_steps": 0}, "max_steps is from 1"),
        ({"seconds_per_action": float("nan")}, "seconds_per_action is a number"),
        ({"round_limt": 3}, "round_limit"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(startable.BadInput, match=message):
        pettingzoo.env("void", **options)


@pytest.mark.parametrize(
    ("missing", "use"),
    [
        ("pettingzoo", lambda: pettingzoo.env("void")),
        ("gymnasium", lambda: gymnasium.env("void")),
        ("pyspiel", openspiel.register),
    ],
)
def test_a_missing_extra_gets_the_command_that_installs_it(missing, use, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == missing else name)
    with pytest.raises(ImportError, match=rf"{missing} is missing.*run: .*install.*rl"):
        use()


def test_the_adapters_import_without_the_extra_and_pettingzoo_needs_no_openspiel():
    script = """
import sys
sys.modules["pyspiel"] = sys.modules["open_spiel"] = None
from startable.adapters import openspiel, pettingzoo
assert not {"numpy", "pettingzoo", "gymnasium"} & set(sys.modules)
pettingzoo.env("void").reset()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
