"""`observe`, and the manual's policy as a bot in the lab and at a table."""

import json

import numpy as np
import pytest

import startable
from startable.adapters import actions, observe, pettingzoo
from tests.lab.conftest import coin, lab
from tests.server.conftest import clock, open_server
from tests.serving import Table, on_one_database
from tests.test_docs import ROOT, fenced

__all__ = ["clock", "coin", "lab", "open_server"]


@pytest.fixture
def policy(tmp_path):
    """The manual's bot for solo Reynoldsworld, with weights that prefer the action with the highest number."""
    (source,) = [block for block in fenced(ROOT / "docs" / "learning.md", "python") if block.startswith("# policy.py")]
    assert len([line for line in source.splitlines() if line and not line.startswith("#")]) <= 10
    (tmp_path / "policy.py").write_text(source)
    seen = observe(startable.load("reynoldsworld", 1).new(0), 0)
    ranks = np.arange(len(seen["action_mask"]), dtype=np.float32)
    np.save(tmp_path / "weights.npy", np.outer(ranks, np.ones_like(seen["observation"])))
    return tmp_path / "policy.py"


def assert_the_policy_played(record):
    game = startable.load("reynoldsworld", 1)
    state = game.new(int(record["seed"]))
    for step in record["steps"]:
        if step["kind"] == "action":
            assert step["text"] == max(state.legal(0), key=game.actions.index)
            state.apply(0, step["text"])
    assert state.over


def test_a_policy_plays_in_the_lab(policy, lab, tmp_path):
    assert (
        lab("simulate reynoldsworld --players 1 --bots policy.py --games 2 --skill-games 0 --records kept").status == 0
    )
    assert_the_policy_played(json.loads(next(tmp_path.rglob("longest.json")).read_text()))


@on_one_database
def test_a_policy_plays_at_a_table(policy, open_server):
    with open_server(bots=[str(policy)]) as http:
        table = Table(http, ["policy.py"], "reynoldsworld")
        table.finished()
        assert_the_policy_played(http.get(f"{table.path}/record").json())


@pytest.mark.parametrize("game_id", [*startable.game_ids(), "toy"])
def test_observe_gives_what_the_environment_does(game_id, toy):
    env = pettingzoo.env(game_id)
    env.reset(seed=1)
    state = startable.load(game_id).new(1)
    seen, expected = observe(state, state.to_act[0]), env.last()[0]
    assert seen.keys() == expected.keys()
    assert all(np.array_equal(seen[key], expected[key]) and seen[key].dtype == expected[key].dtype for key in seen)
    assert actions(state.game) == state.game.actions


def test_a_seat_that_is_due_beside_a_lower_one_has_its_mask():
    state = startable.load("reynoldsworld").new(1)
    assert state.to_act == [0, 1]
    assert {state.game.actions[n] for n in np.flatnonzero(observe(state, 1)["action_mask"])} == set(state.legal(1))


@pytest.mark.parametrize("seat", [-1, 2, None, "0"])
def test_observe_refuses_a_seat_that_is_not_there(seat):
    with pytest.raises(startable.BadInput, match="seat"):
        observe(startable.load("void").new(1), seat)
