from pathlib import Path

import msgspec
import pytest

import startable
from startable.adapters.task import Task
from startable.engine import internal, records
from tests.playing import play_out

RECORDS = Path(__file__).parents[1] / "games" / "records"


def rewards(state):
    task = Task(state.game, None, 1.0)
    least, most = task.reward_range()
    assert all(least <= reward <= most for reward in task.rewards(state))
    return task.rewards(state)


@pytest.mark.parametrize(
    ("players", "winners", "expected"),
    [
        (2, [1], [-1, 1]),
        (2, [0, 1], [0, 0]),
        (2, [], [0, 0]),
        (3, [0], [1, -1 / 2, -1 / 2]),
        (4, [1, 3], [-1 / 3, 1 / 3, -1 / 3, 1 / 3]),
    ],
)
def test_rivals_rewards_add_up_to_nothing(players, winners, expected):
    state = startable.load("void", players=players).new(seed=0)
    assert rewards(state) == [0] * players
    internal.world(state).finish("limit", winners)
    assert rewards(state) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ("ether3d6-outcome1", 1),
        ("ether3d6-outcome2", 0.5),
        ("ether3d6-outcome3", 0),
        ("masseffect-renegade", 1),
        ("masseffect-time", 0),
    ],
)
def test_a_team_shares_the_reward_of_its_outcome(record, expected):
    state = records.replay(msgspec.json.decode((RECORDS / f"{record}.json").read_bytes(), type=records.Record))
    assert set(rewards(state)) == {expected}


def test_a_solo_captain_is_rewarded_for_points_and_not_for_winning():
    state = startable.load("reynoldsworld", players=1).new(seed=1)
    (score,) = play_out(state, ["greedy"]).scores
    assert score not in (0, 100)
    assert rewards(state) == [score / 100]
