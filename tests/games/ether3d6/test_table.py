"""The game at a server's table, whose clock is a fake one."""

import msgspec
import pytest

from startable.engine import records
from startable.server.tables.meta import PACE_SECONDS
from tests.server.conftest import clock, http, open_server  # noqa: F401
from tests.serving import Table, eventually, on_one_database

# ruff: noqa: F811

REAL = {"clock": "real"}


def solo(http):
    table = Table(http, ["human"], "ether3d6", options=REAL, seed=1)
    table.play(0, "continue")
    return table


def wait_out_the_timer(table, clock):
    clock.time += table.look()["deadline"]
    eventually(lambda: table.look()["view"]["phase"] in ("read", "over"))


def placed(table):
    return sum(face > 0 for row in table.look()["view"]["intention"].values() for face in row)


@pytest.mark.parametrize("setback", [2, 5])
@pytest.mark.parametrize(("early", "status", "dice"), [(0.001, 200, 1), (0, 409, 0)])
def test_a_move_that_races_a_setback_is_applied_before_it_or_refused(http, clock, setback, early, status, dice):
    table = solo(http)
    for _ in range(setback - 2):
        wait_out_the_timer(table, clock)
        table.play(0, "continue")
    seen = table.look(0)
    clock.asleep = True  # the move arrives before the server's own timer has woken
    clock.time += seen["deadline"] - early
    reply = table.act(0, seen["legal"][0], seen["prompt"])
    assert reply.status_code == status
    assert status == 200 or "moved on" in reply.json()["detail"]
    clock.time += 1
    clock.asleep = False
    eventually(lambda: table.look(0)["legal"] == ["continue"])
    view = table.look()["view"]
    assert (view["clock"]["setback"], placed(table), len(view["hands"][0]["loose"])) == (setback, dice, 12 - dice)


def test_a_table_that_nobody_plays_is_lost_on_time_and_its_record_replays_exactly(http, clock):
    table = solo(http)
    for _ in range(4):
        clock.time += 7.25
        table.play(0, table.look(0)["legal"][0])
        wait_out_the_timer(table, clock)
        table.play(0, "continue")
    wait_out_the_timer(table, clock)
    record = msgspec.json.decode(http.get(f"{table.path}/record").content, type=records.Record)
    assert (record.result.ending, sum(step.seconds for step in record.steps)) == ("outcome3", pytest.approx(900))
    assert records.replay(record).to_json() == bytes(record.steps[-1].state).decode()


@on_one_database
def test_slow_paced_bots_never_make_a_person_wait_on_the_clock_and_follow_the_flag(http, monkeypatch):
    monkeypatch.setitem(PACE_SECONDS, "slow", 3600)
    table = Table(http, ["human", "greedy", "greedy"], "ether3d6", options=REAL, seed=1)
    table.command(0, "set", name="aim", value="housing a").raise_for_status()

    def my_turn():
        seen = table.look(0)
        return seen if seen["view"]["waiting"] == [0] else None

    while (seen := eventually(my_turn))["view"]["stage"] == 1:
        table.play(0, seen["legal"][0])
    table.command(0, "pace", pace="slow").raise_for_status()
    while (seen := eventually(my_turn))["view"]["round"] < 2:
        table.play(0, seen["legal"][-1])
    rows = seen["view"]["sheet"]["research"]["a"].values()
    assert sorted(seat for row in rows for seat in row["seats"]) == [1, 2]
