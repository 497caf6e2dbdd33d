"""An undo wins no time from the move timer."""

import pytest

from tests.server.test_timers import table
from tests.serving import on_one_database

__all__ = ["table"]
pytestmark = on_one_database


def test_the_time_for_a_move_runs_on_however_often_it_is_taken_back(table, clock):
    for left in (8, 6, 4):
        table.play(0, "bid 1")
        clock.time += 2
        assert table.command(0, "undo").json()["time_to_move"] == left
    assert table.look(1)["time_to_move"] == 4
    prompt = table.play(0, "bid 1")["prompt"]
    clock.time += 2
    refusal = table.command(0, "undo")
    assert (refusal.status_code, refusal.json()["detail"]) == (409, "The time for that move is up, so it stands.")
    assert (table.look(0)["prompt"], table.look(0)["time_to_move"]) == (prompt, 8)


def test_taking_back_a_seats_last_move_gives_no_time_either(table, clock):
    assert table.play(0, "bid 1", "seal")["time_to_move"] is None
    clock.time += 6
    assert table.command(0, "undo").json()["time_to_move"] == 4


@pytest.mark.parametrize("commands", [["pause", "resume"], ["timer"]])
def test_a_move_made_before_the_timer_started_again_gets_the_full_time_once(table, clock, commands):
    table.play(0, "bid 1")
    clock.time += 9
    for command in commands:
        table.command(0, command, seconds=10).raise_for_status()
    clock.time += 2
    assert table.command(0, "undo").json()["time_to_move"] == 10
    table.play(0, "bid 1")
    clock.time += 2
    assert table.command(0, "undo").json()["time_to_move"] == 8
