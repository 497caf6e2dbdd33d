"""One set of spaces for all of a game's maps, scenarios or missions."""

import random

import numpy as np
import pytest

import startable
from startable.adapters import actions, gymnasium, observe, pettingzoo
from startable.engine.options import describe_options
from startable.engine.registry import find_title

OPTIONS = [("reynoldsworld", "map"), ("aristeia", "scenario"), ("masseffect", "mission"), ("toy", "clock")]


def choices_of(game_id, option):
    return next(each.choices for each in describe_options(find_title(game_id)) if each.name == option)


def named(env, observation):
    """The numbers that are not 0, as they were before scaling, by their segment and labels."""
    return {
        (name, *(axis[n] for axis, n in zip(segment.labels, place, strict=True))): round(float(numbers[*place]), 3)
        for name, segment in env.segments.items()
        for numbers in [segment.of(observation) * segment.scale]
        for place in np.argwhere(numbers)
    }


@pytest.mark.parametrize(("game_id", "option"), OPTIONS)
def test_each_choice_keeps_all_that_its_own_environment_says_and_is_named(game_id, option, toy):
    shared, chooser = pettingzoo.env(game_id, across=option), random.Random(0)
    for choice in choices_of(game_id, option):
        own = pettingzoo.env(game_id, **{option: choice})
        own.reset(seed=1)
        shared.reset(seed=1, options={option: choice})
        for _ in range(3 if game_id == "toy" else 25):
            action = chooser.choice(own.game_state.legal(own.game_state.to_act[0]))
            own.step(own.actions.index(action))
            shared.step(shared.actions.index(action))
        seen = shared.last()[0]
        assert seen in shared.observation_space(shared.agent_selection)
        legal = own.game_state.legal(own.game_state.to_act[0])
        assert {shared.actions[number] for number in np.flatnonzero(seen["action_mask"])} == set(legal)
        flag = {(option if game_id in ("aristeia", "masseffect") else "choice", choice): 1}
        expected = named(own, own.last()[0]["observation"]) | ({} if choice in ("campaign", "random") else flag)
        assert named(shared, seen["observation"]) == expected


def test_games_draw_every_single_mission_or_only_those_named():
    def drawn(games, **options):
        env = gymnasium.env("masseffect", across="mission", **options)
        return {env.reset(seed=seed) and env.game.options["mission"] for seed in range(games)}

    assert drawn(120) == set(choices_of("masseffect", "mission")) - {"campaign"}
    assert drawn(20, mission=["1B", "campaign"]) == {"1b", "campaign"}
    assert drawn(3, mission="2a") == {"2a"}


@pytest.mark.parametrize(
    ("game_id", "option", "choice"), [("reynoldsworld", "map", "sieve"), ("masseffect", "mission", "campaign")]
)
def test_a_bot_in_a_plain_game_gets_the_spaces_that_it_was_trained_in(game_id, option, choice):
    env = gymnasium.env(game_id, seat=0, across=option)
    observation, info = env.reset(seed=2, options={option: choice})
    state = startable.load(game_id, **{option: choice}).new(2)
    seen = observe(state, 0, across=option)
    assert np.array_equal(seen["observation"], observation)
    assert np.array_equal(seen["action_mask"], info["action_mask"])
    assert actions(state.game, across=option) == env.actions


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: gymnasium.env("reynoldsworld", across="maps"), "Did you mean 'map'"),
        (lambda: gymnasium.env("reynoldsworld", across=["map"]), "Choose from: map"),
        (lambda: gymnasium.env("void", across="round_limit"), "none to choose from"),
        (lambda: gymnasium.env("reynoldsworld", across="map", map=[]), "is empty"),
        (lambda: gymnasium.env("reynoldsworld", across="map", map=["maze", "seive"]), "Did you mean 'sieve'"),
        (lambda: gymnasium.env("reynoldsworld", across="map").reset(options={"map": "mase"}), "Did you mean 'maze'"),
    ],
)
def test_bad_arguments_are_named(use, message):
    with pytest.raises(startable.BadInput, match=message):
        use()
