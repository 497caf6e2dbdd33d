"""The single environment: Gymnasium's contract, seats, opponents, masks and shaped rewards."""

import pickle
import random
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import startable
from startable.adapters import gymnasium, observe, pettingzoo

GAMES = [*startable.game_ids(), "toy"]
SHORT = {"void": {"round_limit": 4}}


def play(env, seed=0, limit=100_000):
    """Random steps until the game ends. Each is its observation, reward, flags and info."""
    chooser, steps = random.Random(seed), []
    while len(steps) < limit and not (steps and any(steps[-1][2:4])):
        steps.append(env.step(chooser.choice(np.flatnonzero(env.action_masks()))))
    return steps


def first_legal(seen):
    return seen["action_mask"].argmax()


@pytest.mark.filterwarnings("error", "ignore:An illegal action lost the game")  # check_env knows no masks
@pytest.mark.parametrize("game_id", GAMES)
def test_gymnasiums_own_check_passes(game_id, toy):
    assert f"startable/{game_id}-v0" in gymnasium.register()
    check_env(gym.make(f"startable/{game_id}-v0", reward="shaped").unwrapped)


def test_an_id_with_its_module_needs_no_import_and_neither_other_library():
    script = """
import sys
sys.modules["pyspiel"] = sys.modules["pettingzoo"] = None
import gymnasium
env = gymnasium.make("startable.adapters.gymnasium:startable/void-v0", players=3, render_mode="ansi_list")
env.reset(seed=0)
assert env.unwrapped.game.players == 3 and len(env.render()) == 1
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_learner_sees_what_pettingzoo_shows_its_seat(game_id, toy):
    env, twin = gymnasium.env(game_id, opponents=first_legal), pettingzoo.env(game_id)
    observation, info = env.reset(seed=3)
    twin.reset(seed=3)
    for _ in range(12):
        while twin.agent_selection != f"player_{info['seat']}" and not twin.game_state.over:
            twin.step(first_legal(twin.last()[0]))
        assert env.game_state.to_json() == twin.game_state.to_json()
        if twin.game_state.over:
            break
        seen = twin.last()[0]
        assert np.array_equal(observation, seen["observation"])
        assert np.array_equal(info["action_mask"], seen["action_mask"])
        assert np.array_equal(env.action_masks(), seen["action_mask"])
        assert (info["action_mask"].dtype, env.action_masks().dtype) == (np.int8, bool)
        action = np.flatnonzero(seen["action_mask"])[-1]
        twin.step(action)
        observation, *_, info = env.step(action)


def test_a_seed_fixes_the_seats_the_bots_and_the_later_deals():
    def games(seed):
        env = gymnasium.env("void", opponents="random", players=3, round_limit=1)
        return [
            (env.reset(seed=given)[1]["seat"], len(play(env)), env.game_state.to_json())
            for given in (seed, *[None] * 29)
        ]

    first = games(5)
    assert first == games(np.int64(5))
    assert len({*first, *games(6)}) == 60
    assert {seat for seat, *_ in first} == {0, 1, 2}


def test_numpys_integers_serve_as_any_others():
    def first_step(whole):
        env = gymnasium.env("void", whole(2), "random", players=whole(3), max_steps=whole(50))
        env.reset(seed=whole(1))
        seen = env.step(whole(env.action_masks().argmax()))[0]
        return env.seat, seen.tobytes(), env.log(whole(2))

    assert first_step(np.int64) == first_step(int)


def test_a_pickled_environment_goes_on_alike():
    env = gymnasium.env("reynoldsworld", across="map", opponents="random", reward="shaped")
    env.reset(seed=1)
    play(env, limit=3)
    twin = pickle.loads(pickle.dumps(env))
    assert [step[0].tobytes() for step in play(twin, limit=20)] == [step[0].tobytes() for step in play(env, limit=20)]
    assert np.array_equal(twin.reset()[0], env.reset()[0])


def test_listed_opponents_sit_clockwise_from_the_learner_and_a_bot_gets_no_secret():
    asked = set()

    class Spy:
        def choose(self, state, seat):
            asked.add(("bot", seat))
            assert state.view(seat) == env.game_state.view(seat)
            assert state.to_json() != env.game_state.to_json()
            return state.legal(seat)[0]

    def policy(seen):
        (seat,) = env.game_state.to_act
        asked.add(("policy", seat))
        assert np.array_equal(seen["observation"], observe(env.game_state, seat)["observation"])
        return first_legal(seen)

    env = gymnasium.env("void", seat=2, opponents=[Spy(), policy, "random"], players=4, round_limit=1)
    env.reset(seed=0)
    play(env)
    assert asked == {("bot", 3), ("policy", 0)}


def test_an_opponents_illegal_action_is_an_error_and_no_loss_of_the_learners():
    env = gymnasium.env("void", seat=1, opponents=lambda seen: seen["action_mask"].argmin())
    with pytest.raises(startable.IllegalAction, match="The opponent in seat 0"):
        env.reset(seed=1)


def test_an_idle_learner_loses_to_greedy_and_the_last_info_says_so():
    env = gymnasium.env("void", seat=0, round_limit=4)
    info = env.reset(seed=0)[1]
    rewards = []
    while "result" not in info:
        legal = env.game_state.legal(0)
        _, reward, terminated, truncated, info = env.step(env.actions.index("end" if "end" in legal else legal[0]))
        rewards.append(reward)
    assert (rewards[-1], any(rewards[:-1]), terminated, truncated) == (-1, False, True, False)
    assert (info["result"].winners, info["illegal_action"]) == ([1], False)
    assert info["steps"] > len(rewards)
    assert np.flatnonzero(info["action_mask"]).tolist() == [0]
    with pytest.raises(startable.IllegalAction, match="reset"):
        env.step(0)


@pytest.mark.parametrize(
    ("game_id", "players", "lowest"), [("void", 2, -1), ("void", 3, -0.5), ("masseffect", 1, 0)], ids=str
)
def test_an_illegal_action_loses_with_a_warning(game_id, players, lowest):
    env = gymnasium.env(game_id, players=players)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="action_masks"):
        _, reward, terminated, _, info = env.step(env.action_masks().argmin())
    assert (reward, terminated, info["illegal_action"]) == (lowest, True, True)


def test_an_action_that_is_refused_changes_nothing():
    env = gymnasium.env("void", illegal="raise")
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    before = env.game_state.to_json()
    for action in (env.action_masks().argmin(), -1, len(env.actions), None, 1.0, "end"):
        with pytest.raises(startable.IllegalAction):
            env.step(action)
    assert env.game_state.to_json() == before


def test_skipping_forced_steps_plays_the_same_game_with_only_the_real_choices():
    def game(skip_forced):
        env = gymnasium.env("aristeia", opponents="random", skip_forced=skip_forced)
        info, chooser, choices = env.reset(seed=2)[1], random.Random(2), []
        while "result" not in info:
            legal = np.flatnonzero(info["action_mask"])
            choices.append(len(legal))
            info = env.step(chooser.choice(legal) if len(legal) > 1 else legal[0])[-1]
        return choices, env.game_state.to_json()

    (every, ending), (skipping, same_ending) = game(False), game(True)
    assert 1 in every
    assert (skipping, same_ending) == ([count for count in every if count > 1], ending)


def test_the_limit_counts_every_seat_and_may_fall_before_the_learners_first_decision():
    env = gymnasium.env("void", seat=1, opponents="random", max_steps=1)
    env.reset(seed=1)
    assert env.game_state.to_act == [0]
    ((_, reward, terminated, truncated, info),) = play(env)
    assert (reward, terminated, truncated, info["steps"], "result" in info) == (0, False, True, 1, False)


@pytest.mark.parametrize("gamma", [1, 0.99])
@pytest.mark.parametrize("game_id", GAMES)
def test_shaping_adds_nothing_to_a_games_return(game_id, gamma, toy):
    def discounted(reward):
        env = gymnasium.env(game_id, opponents="random", reward=reward, gamma=gamma, **SHORT.get(game_id, {}))
        env.reset(seed=1)
        return sum(step[1] * gamma**number for number, step in enumerate(play(env)))

    assert discounted("shaped") == pytest.approx(discounted("outcome"), abs=1e-9)


def test_each_step_toward_the_voids_centre_earns_a_seventh():
    def idle(seen):
        end = env.actions.index("end")
        return end if seen["action_mask"][end] else first_legal(seen)

    env = gymnasium.env("void", seat=0, opponents=idle, reward="shaped")
    env.reset(seed=0)
    greedy, total = startable.bot("greedy", 0), 0
    while env.game_state.view(0)["explorers"][0]["cell"] == "outside":
        assert total == 0
        total += env.step(env.actions.index(greedy.choose(env.game_state, 0)))[1]
    assert total == pytest.approx(1 / 7)


def test_in_mass_effect_random_play_gets_rewards_on_the_way_and_better_play_gets_more():
    def earned(bot):
        env = gymnasium.env("masseffect", reward="shaped")
        env.reset(seed=1)
        rewards = []
        while not env.game_state.over:
            rewards.append(env.step(env.actions.index(bot.choose(env.game_state, 0)))[1])
        return rewards[:-1]

    aimless, greedy = earned(startable.bot("random", 1)), earned(startable.bot("greedy", 1))
    assert min(aimless) < 0 < max(aimless)
    assert sum(greedy) > max(0, sum(aimless))


def test_the_log_shows_a_seats_secrets_only_to_those_who_ask_and_follows_a_real_clock():
    env = gymnasium.env("void", seat=0)
    env.reset(seed=1)
    env.step(env.actions.index("survey c3"))
    assert ["sees at c3" in env.log(seat) for seat in (None, 1, 0, "all")] == [False, False, True, True]
    timed = gymnasium.env("ether3d6", opponents="random", clock="real", seconds_per_action=100)
    timed.reset(seed=0)
    assert play(timed)[-1][-1]["result"].ending == "outcome3"
    assert "setback 5" in timed.log().lower()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seat": 2}, "the seats are 0 to 1"),
        ({"opponents": "gredy"}, "Did you mean 'greedy'"),
        ({"opponents": ["random", "random"]}, "each other seat: 1, not 2"),
        ({"opponents": None}, "a bot's name, a bot or a function"),
        ({"reward": "shape"}, "Did you mean 'shaped'"),
        ({"gamma": 99}, "up to 1"),
        ({"skip_forced": "no"}, "True or False"),
        ({"illegal": "ignore"}, "lose, raise"),
        ({"render_mode": "video"}, "ansi, human, rgb_array"),
        ({"round_limt": 3}, "round_limit"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(startable.BadInput, match=message):
        gymnasium.env("void", **options)
