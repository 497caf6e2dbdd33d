"""What the numbers say, in every game and at every player count."""

import random

import numpy as np
import pytest

import startable
from startable.adapters import pettingzoo
from startable.adapters.task import Task
from startable.engine.registry import find_title

SETTINGS = [(game_id, {"players": n}) for game_id in startable.game_ids() for n in find_title(game_id).player_counts]
SETTINGS += [
    ("aristeia", {"scenario": "capture-the-flag", "teams": "random"}),
    ("aristeia", {"scenario": "human-target"}),
    ("aristeia", {"scenario": "conquest"}),
    ("ether3d6", {"clock": "real", "tempo": 2}),
    ("masseffect", {"mission": "campaign", "players": 2}),
    ("masseffect", {"mission": "loyalty-tali", "difficulty": "easy"}),
    ("reynoldsworld", {"map": "sieve", "players": 1}),
    ("toy", {"players": 3}),
]


def some_positions(task, count=12):
    state = task.game.new(seed=3)
    states, chooser = [state.copy()], random.Random(3)
    while not state.over:
        task.play(state, chooser.choice(task.legal(state, state.to_act[0])))
        states.append(state.copy())
    return [states[0], *chooser.sample(states, count), states[-1]]


def read(env, agent, name, *labels):
    """A number as it was before scaling."""
    segment = env.segments[name]
    place = tuple(axis.index(label) for axis, label in zip(segment.labels, labels, strict=True))
    return round(float((segment.of(env.observe(agent)["observation"]) * segment.scale)[place]), 3)


def play(env, *actions):
    for action in actions:
        env.step(env.game.actions.index(action))


@pytest.mark.parametrize(("game_id", "options"), SETTINGS, ids=str)
def test_observations_fit_their_scales_and_hold_no_secret(game_id, options, toy):
    task = Task(startable.load(game_id, **options), None, 1.0)
    seen = set()
    for number, state in enumerate(some_positions(task)):
        for seat in {number % task.game.players, *state.to_act[-1:]}:
            values = task.values(state, seat)
            assert [k for k, value in values.items() if None not in k and not 0 <= value <= task.layout.most(k)] == []
            vector = task.observe(state, seat)
            assert np.array_equal(vector, task.observe(state.resample(seat, number), seat))
            assert task.progress(state, seat) == task.progress(state.resample(seat, number), seat)
            seen.add(vector.tobytes())
    assert len(seen) >= 12


def test_a_survey_shows_the_card_to_the_surveyor_and_only_the_act_to_the_rival():
    env = pettingzoo.env("void")
    env.reset(seed=1)
    surveyor = env.agent_selection
    seat = env.possible_agents.index(surveyor)
    rival = env.possible_agents[1 - seat]
    play(env, "survey c5")
    view = env.game_state.view(seat)
    plane = f"card {view['board']['c5']['card']['kind']}"

    assert (read(env, surveyor, "board", plane, "c", 5), read(env, rival, "board", plane, "c", 5)) == (1, 0)
    assert read(env, surveyor, "board", "surveyed by me", "c", 5) == 1
    assert read(env, rival, "board", "surveyed by +1", "c", 5) == 1
    assert read(env, rival, "board", "surveyed by +1", "e", 3) == 0
    assert read(env, rival, "explorers", "+1", "energy") == view["explorers"][seat]["energy"]


def test_seats_are_counted_clockwise_from_the_observer():
    env = pettingzoo.env("void", players=4)
    env.reset(seed=1)
    corners = {"me": ("g", 7), "+1": ("g", 1), "+2": ("a", 1), "+3": ("a", 7)}
    assert [read(env, "player_2", "board", f"corner {who}", *cell) for who, cell in corners.items()] == [1] * 4


@pytest.mark.parametrize(
    ("game_id", "options"), [("reynoldsworld", {}), ("ether3d6", {}), ("aristeia", {"teams": "random"})]
)
def test_whoever_moves_later_in_a_secret_phase_cannot_tell_what_was_chosen(game_id, options):
    env = pettingzoo.env(game_id, **options)
    own, later = [], []
    for pick in (0, -1):
        env.reset(seed=5)
        assert env.game_state.to_act[:2] == [0, 1]
        while env.agent_selection == "player_0":
            play(env, env.game_state.legal(0)[pick])
        own.append(env.observe("player_0")["observation"])
        later.append(env.observe("player_1"))
    assert not np.array_equal(*own)
    assert all(np.array_equal(later[0][key], later[1][key]) for key in ("observation", "action_mask"))


def test_a_squadmate_stands_where_it_was_deployed():
    env = pettingzoo.env("masseffect")
    env.reset(seed=0)
    assert read(env, "player_0", "phase", "deploy") == read(env, "player_0", "subject", "squadmate shepard") == 1
    action = env.game_state.legal(0)[-1]
    play(env, action)
    cell = action.removeprefix("target ")
    assert read(env, "player_0", "map", "squadmate shepard", cell[0], int(cell[1:])) == 1
    assert read(env, "player_0", "map", "start", cell[0], int(cell[1:])) == 1


def test_a_pack_changes_the_labels_and_the_scales(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text('game = "void"\nformat = 1\n[cards.lava]\nname = "Lava"\ncount = 7\n[energy]\ncap = 40\n')
    env = pettingzoo.env("void", pack=pack)
    env.reset(seed=0)
    assert "card lava" in env.segments["board"].labels[0]
    assert read(env, "player_0", "unseen cards", "lava") + read(env, "player_0", "hand", "lava") == 7
    assert env.segments["explorers"].scale[0, env.segments["explorers"].labels[1].index("energy")] == 40


def test_segments_cover_the_observation_and_read_batches():
    env = pettingzoo.env("reynoldsworld", players=3)
    (size,) = env.observation_space("player_0")["observation"].shape
    batch = np.arange(2 * size).reshape(2, size)
    parts = [segment.of(batch) for segment in env.segments.values()]
    assert [part.shape for part in parts] == [(2, *map(len, segment.labels)) for segment in env.segments.values()]
    assert np.array_equal(np.hstack([part.reshape(2, -1) for part in parts]), batch)
