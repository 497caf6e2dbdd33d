import pytest

from startable.server.clock import Clock
from startable.store.rows import StoreError
from startable.store.store import Store
from tests.serving import Table, eventually


@pytest.fixture
def table(http):
    """Both seats of the toy bid at once. Its own clock lasts 30 seconds."""
    table = Table(http, ["human", "open"], game="toy", timer=10)
    table.claim(1)
    return table


def stood_in(table, seat):
    return table.look(seat)["time_to_move"] is None and table.look(seat)["prompt"] is None


def test_each_move_has_the_full_time_and_a_rivals_move_or_talk_gives_none_back(table, clock):
    clock.time += 4
    assert table.act(0, "bid 1").json()["time_to_move"] == 10
    table.command(1, "say", text="Wait for me")
    assert [table.look(seat)["time_to_move"] for seat in (0, 1, None)] == [10, 6, None]


def test_people_at_one_screen_lose_no_time_while_the_other_moves(http, clock):
    table = Table(http, game="toy", timer=10)
    clock.time += 4
    table.play(0, "bid 1")
    assert table.look(1)["time_to_move"] == 10


def test_a_bot_stands_in_for_the_late_player_who_can_come_back(table, clock):
    clock.time += 4
    table.play(0, "bid 1")
    clock.time += 6
    eventually(lambda: stood_in(table, 1))
    assert table.look(0)["prompt"] is not None
    assert table.look(0)["time_to_move"] is None, "nobody is waiting for the last person"
    assert table.command(1, "return").status_code == 200
    assert table.look(0)["time_to_move"] == 10


def test_of_two_who_have_left_one_keeps_the_table_waiting(table, clock):
    clock.time += 10
    eventually(lambda: stood_in(table, 0) or stood_in(table, 1))
    clock.time += 11
    assert sorted(table.look(seat)["prompt"] is None for seat in (0, 1)) == [False, True]


def test_a_pause_stops_it_and_only_the_host_sets_it(http, clock):
    table = Table(http, ["human", "open"])
    table.command(0, "timer", seconds=30)
    assert table.look(0)["time_to_move"] is None
    table.claim(1)
    assert table.command(1, "timer").status_code == 403
    assert [table.command(0, "timer", seconds=wrong).status_code for wrong in (9, 14 * 86_400 + 1, "x")] == [422] * 3
    table.command(0, "pause")
    clock.time += 500
    table.command(0, "resume")
    assert {table.look(seat)["time_to_move"] for seat in (0, 1)} == {30, None}
    table.command(0, "timer")
    assert {table.look(seat)["time_to_move"] for seat in (0, 1)} == {None}


@pytest.mark.parametrize("away", [20, 3600])
def test_nobody_loses_time_while_the_server_is_away(open_server, clock, away):
    with open_server() as http:
        table = Table(http)
        table.command(0, "timer", seconds=30)
        due = table.due()
    clock.time += away
    with open_server() as table.http:
        eventually(lambda: table.look(due)["time_to_move"] == 30)
        clock.time += 30
        eventually(lambda: stood_in(table, due))


@pytest.mark.parametrize("away", [60, 121], ids=["within the time", "just past it"])
def test_nobody_loses_time_while_the_server_is_suspended(open_server, clock, away):
    clock.longest_silence = Clock.longest_silence
    with open_server() as http:
        table = Table(http, timer=120)
        due = table.due()
        clock.time += away
        eventually(lambda: table.look(due)["time_to_move"] == 120)
        assert table.look(due)["prompt"]


def test_nobody_loses_time_while_the_database_refuses_their_move(http, clock, monkeypatch):
    async def refuse(*_):
        raise StoreError("The disk is full.")

    table = Table(http, timer=120)
    due = table.due()
    with monkeypatch.context() as full_disk:
        full_disk.setattr(Store, "add_step", refuse)
        assert table.move().status_code == 503
    clock.time += 121
    eventually(lambda: table.look(due)["time_to_move"] == 120)
