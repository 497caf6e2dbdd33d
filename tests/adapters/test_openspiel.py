import copy
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import startable
from startable.adapters import openspiel, pettingzoo

GAMES = [*startable.game_ids(), "toy"]
SHORT = {"void": {"round_limit": 8}}


@pytest.fixture(autouse=True)
def registered(toy):
    assert openspiel.register() == [f"startable_{game_id}" for game_id in sorted(GAMES)]


def load(game_id, **parameters):
    return pyspiel.load_game(f"startable_{game_id}", parameters)


def dealt(game, seed=1):
    state = game.new_initial_state()
    for byte in seed.to_bytes(8, "big"):
        state.apply_action(byte)
    return state


def wander(state, steps, seed=0):
    chooser = random.Random(seed)
    for _ in range(steps):
        if not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
    return state


def knowledge(state, seat):
    return state.information_state_string(seat), state.observation_string(seat), state.observation_tensor(seat)


@pytest.mark.parametrize("game_id", GAMES)
def test_openspiels_own_random_simulation_passes_with_serialization(game_id):
    pyspiel.random_sim_test(load(game_id, **SHORT.get(game_id, {})), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("game_id", "parameters"),
    [
        ("void", {"players": 3, "max_steps": 12}),
        ("reynoldsworld", {"players": 1, "map": "sieve"}),
        ("ether3d6", {"clock": "real", "seconds_per_action": 60.0}),
    ],
)
def test_so_it_does_when_cut_short_alone_and_against_the_clock(game_id, parameters):
    pyspiel.random_sim_test(load(game_id, **parameters), num_sims=1, serialize=True, verbose=False)


class NoRollouts(mcts.RandomRolloutEvaluator):
    def evaluate(self, state):
        return state.returns()


@pytest.mark.parametrize("game_id", GAMES)
def test_openspiels_own_ismcts_bot_plays_a_game(game_id):
    game, rng = load(game_id, **({"round_limit": 3} if game_id == "void" else {})), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator if game_id in ("void", "toy") else NoRollouts  # the others take too long
    bot = ismcts.ISMCTSBot(game, evaluator(random_state=rng), 1.4, 20 if game_id == "toy" else 3, random_state=rng)
    sampler = pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler))
    state = dealt(game)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.game_state.over
    assert all(game.min_utility() <= value <= game.max_utility() for value in state.returns())


@pytest.mark.parametrize("game_id", GAMES)
def test_a_resampled_state_is_the_same_to_its_seat_and_keeps_nothing_else(game_id):
    game = load(game_id)
    state = wander(dealt(game), 9)
    for seat in range(game.num_players()):
        guess = state.resample_from_infostate(seat, random.Random(1).random)
        assert knowledge(guess, seat) == knowledge(state, seat)
        assert guess.current_player() == state.current_player()
        assert str(guess) != str(state)
        again = [origin.resample_from_infostate(seat, random.Random(2).random) for origin in (state, guess)]
        assert again[0].serialize() == again[1].serialize()


def test_an_information_state_recalls_its_own_past_and_not_a_rivals_secret_one():
    game = load("toy", doodles=1, clock=False)
    ends = [dealt(game), dealt(game)]
    for state, doodle in zip(ends, ("dot a", "ring b"), strict=True):
        for action in (doodle, "bid 1", "seal"):
            state.apply_action(state.string_to_action(action))
    assert ends[0].observation_string(0) == ends[1].observation_string(0)
    assert ends[0].information_state_string(0) != ends[1].information_state_string(0)
    assert knowledge(ends[0], 1) == knowledge(ends[1], 1)


def test_an_information_state_recalls_what_the_seat_saw_during_a_rivals_turn(tmp_path):
    """OpenSpiel's perfect recall: once two information states differ, so do all that follow them."""
    (tmp_path / "pack.toml").write_text('game = "void"\nformat = 1\nenergy.start = 9')
    game = load("void", pack=str(tmp_path / "pack.toml"))
    ends = [dealt(game), dealt(game)]
    watcher = 1 - ends[0].current_player()
    for state, cells in zip(ends, (("c3", "d3"), ("d3", "c3")), strict=True):
        for cell in cells:
            state.apply_action(state.string_to_action(f"survey {cell}"))
    assert ends[0].observation_string(watcher) == ends[1].observation_string(watcher)
    assert ends[0].information_state_string(watcher) != ends[1].information_state_string(watcher)


def test_an_information_state_does_not_count_a_rivals_secret_actions():
    state = dealt(load("toy", doodles=2, clock=False))
    before = state.information_state_string(1)
    state.apply_action(state.string_to_action("dot a"))
    assert state.information_state_string(1) == before


@pytest.mark.parametrize("game_id", GAMES)
def test_no_information_state_tensor_is_claimed_and_learners_get_the_observation(game_id):
    game = load(game_id)
    assert not game.get_type().provides_information_state_tensor
    assert observation.make_observation(game, observation.INFO_STATE_OBS_TYPE).tensor is None
    with pytest.raises(startable.BadInput, match="observation_tensor"):
        dealt(game).information_state_tensor(0)
    env = rl_environment.Environment(game, seed=1)
    assert env.reset().observations["info_state"][0] == env.get_state.observation_tensor(0)


def test_recall_does_not_depend_on_when_it_is_asked_for():
    asked, unasked = dealt(load("toy")), dealt(load("toy"))
    for seed in range(9):
        wander(asked, 1, seed).information_state_string(0)
        wander(unasked.clone(), 2).information_state_string(1)
        wander(unasked, 1, seed)
    assert [knowledge(asked, seat) for seat in (0, 1)] == [knowledge(unasked, seat) for seat in (0, 1)]


def test_chance_draws_the_seed_and_the_tensor_is_pettingzoos():
    game, env = load("void"), pettingzoo.env("void")
    state = dealt(game, seed=258)
    env.reset(seed=258)
    assert str(state) == startable.load("void").new(seed=258).to_json()
    assert state.observation_tensor(1) == env.observe("player_1")["observation"].tolist()
    assert list(game.segments) == list(env.segments)


def test_an_observer_takes_numpys_integers():
    game = pyspiel.load_game("startable_void")
    state, observer = game.new_initial_state(), observation.make_observation(game)
    while state.is_chance_node():
        state.apply_action(0)
    observer.set_from(state, np.int64(1))
    assert observer.tensor.tolist() == state.observation_tensor(1)
    assert observer.string_from(state, np.int64(1)) == state.observation_string(1)


def test_the_public_observation_is_a_spectators():
    game = load("void")
    state = dealt(game)
    kind = pyspiel.IIGObservationType(perfect_recall=False, public_info=True, private_info=pyspiel.PrivateInfoType.NONE)
    public = observation.make_observation(game, kind)
    public.set_from(state, 1)
    assert json.loads(public.string_from(state, 1))["view"] == state.game_state.view(None)
    assert public.dict["board"].any()
    assert not public.dict["hand"].any()


def test_an_illegal_action_changes_nothing():
    game = load("void")
    for state in (game.new_initial_state(), wander(dealt(game), 1)):
        before = str(state), state.history(), state.clone().information_state_string(0)
        for action in (game.game.actions.index("jump g7"), game.num_distinct_actions()):
            with pytest.raises(startable.IllegalAction):
                state.apply_action(action)
        assert (str(state), state.history(), state.information_state_string(0)) == before


@pytest.mark.parametrize(
    ("game_id", "parameters"),
    [
        ("ether3d6", {"transfer": 12, "tempo": 2.0, "clock": "real"}),
        ("masseffect", {"squad": "garrus,liara,wrex", "mission": "2a"}),
    ],
)
def test_options_survive_the_game_string(game_id, parameters):
    again = pyspiel.load_game(str(load(game_id, players=2, **parameters)))
    assert again.game.options == startable.load(game_id, **parameters).options
    assert again.num_players() == 2
    assert again.get_type().utility == pyspiel.GameType.Utility.IDENTICAL


@pytest.mark.parametrize("name", ["odd (1), a=b 5%.toml", "12"])
def test_a_pack_survives_the_game_string(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / name if "." in name else tmp_path / name / "pack.toml"
    file.parent.mkdir(exist_ok=True)
    file.write_text('game = "void"\nformat = 1\n[cards.lava]\nname = "Lava"\ncount = 7\n')
    assert "place lava" in pyspiel.load_game(str(load("void", pack=name))).game.actions


def test_a_state_copies_and_unpickles_in_a_process_that_has_registered_nothing():
    state = wander(dealt(load("void", players=3)), 20)
    assert knowledge(copy.deepcopy(state), 0) == knowledge(state, 0)
    script = "import pickle, sys; s = pickle.load(sys.stdin.buffer); print(s.history(), s.information_state_string(0))"
    told = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, check=True)
    assert told.stdout.decode().strip() == f"{state.history()} {state.information_state_string(0)}"
