"""Timers of hours and days. The Void's two seats take turns."""

import pytest
from fastapi.testclient import TestClient

from startable.server.app import create_app
from startable.server.clock import Clock
from startable.server.services import Services
from startable.server.tables import missed_turns, timers, waker
from startable.server.tables.uptime import downtime
from startable.store import wake_times
from startable.store.backup import back_up
from startable.store.restore import restore
from startable.store.rows import StoreError
from startable.store.store import Store
from tests.serving import Table, eventually

MINUTE, HOUR, DAY = 60, 3600, 86_400


@pytest.fixture(autouse=True)
def only_when_asked(monkeypatch):
    monkeypatch.setattr(waker, "POLL_SECONDS", HOUR)


@pytest.fixture(autouse=True)
def weak_stand_in(monkeypatch):
    """The usual one would win in five turns."""
    monkeypatch.setattr(missed_turns, "USUAL_BOT", "random")


def slow_table(http, timer=3 * DAY, players=2, **more):
    """The table, the seat whose turn it is, and the next."""
    table = Table(http, ["human", *["open"] * (players - 1)], seed=1, timer=timer, **more)
    for seat in range(1, players):
        table.claim(seat)
    return table, table.due(), (table.due() + 1) % players


def registry(http):
    return http.app.state.services.tables


def wait(http, clock, seconds):
    """Time passes with the server running. It has saved its uptime, so a stop after this loses none of it."""
    clock.time += seconds
    http.portal.call(registry(http).waker.run_due)


def wake_time(http, clock):
    """In seconds from now."""
    found = http.portal.call(http.app.state.services.store.read, wake_times.earliest, 1)
    return found[0].wakes_at - clock.wall_time() if found else None


def finish_turn(table, seat):
    while (seen := table.look(seat))["prompt"]:
        table.play(seat, seen["legal"][0])


def seat_of(table, seat):
    return table.http.portal.call(registry(table.http).open, table.id).position.meta.seats[seat]


def miss_a_turn(table, clock, late, other):
    wait(table.http, clock, table.look(late)["time_to_move"])
    eventually(lambda: table.look(other)["prompt"])
    eventually(lambda: not seat_of(table, late).bot_for_one_turn)  # giving the seat back is a step of its own


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(30, "30 seconds"), (90, "1 minute 30 seconds"), (DAY + 59, "1 day"), (2 * DAY + 3.5 * HOUR, "2 days 3 hours")],
)
def test_a_time_in_words(seconds, words):
    assert timers.in_words(seconds) == words


def test_downtime_is_the_long_gaps_between_all_servers_uptimes():
    uptimes = [(0, 1000), (500, 2000), (600, 700), (2299, 3000), (4000, 5000)]
    assert downtime(uptimes, 0, 5000) == 1000
    assert downtime(uptimes, 3600, 5400) == 400 + 400
    assert downtime([], 100, 900) == 800


def test_a_bot_plays_only_the_missed_turn(http, clock):
    table, late, other = slow_table(http)
    wait(http, clock, 3 * DAY - 1)
    assert table.look(late)["time_to_move"] == 1
    miss_a_turn(table, clock, late, other)
    assert table.look(other)["time_to_move"] == 3 * DAY
    assert table.command(late, "undo").status_code == 409, "the bot's moves stand"
    finish_turn(table, other)
    assert table.look(late)["time_to_move"] == 3 * DAY


def test_the_bot_stays_after_three_missed_turns_in_a_row_until_its_player_is_back(http, clock):
    table, late, other = slow_table(http)
    kept = []
    for turn in ("miss", "miss", "play", "miss", "miss", "miss"):
        finish_turn(table, other)
        miss_a_turn(table, clock, late, other) if turn == "miss" else finish_turn(table, late)
        kept.append(seat_of(table, late).bot is not None)
    assert kept == [False] * 5 + [True]
    assert (table.look(other)["time_to_move"], wake_time(http, clock)) == (None, None)
    table.command(late, "return").raise_for_status()
    finish_turn(table, other)
    miss_a_turn(table, clock, late, other)
    assert seat_of(table, late).bot is None


def test_a_table_that_everyone_has_left_comes_to_rest(http, clock):
    table, first, second = slow_table(http)
    for late, other in [(first, second), (second, first)] * 2 + [(first, second)]:
        miss_a_turn(table, clock, late, other)
    step = table.look()["step"]
    wait(http, clock, 100 * DAY)
    assert (table.look()["step"], table.look()["over"], wake_time(http, clock)) == (step, False, None)


def test_a_bot_that_its_player_asked_for_keeps_the_seat(http):
    table, away, other = slow_table(http)
    table.command(away, "hand-to-bot").raise_for_status()
    eventually(lambda: table.look(other)["prompt"])
    assert seat_of(table, away).bot


def test_it_leaves_memory_and_is_loaded_only_when_its_time_has_come(open_server, clock):
    with open_server() as http:
        table, _, other = slow_table(http)
        slow_table(http, 14 * DAY)
        http.portal.call(registry(http).release_idle, clock.now() + 1)
        assert len(registry(http)) == 0
    with open_server() as table.http:
        wait(table.http, clock, 3 * DAY - 1)
        assert len(registry(table.http)) == 0
        wait(table.http, clock, 1)
        assert len(registry(table.http)) == 1
        eventually(lambda: table.look(other)["prompt"])


def test_a_move_writes_only_its_step_and_an_early_waking_none(http, clock, monkeypatch):
    table, first, second = slow_table(http)
    clock.time += DAY
    writes, add_step = [], Store.add_step
    monkeypatch.setattr(Store, "add_step", lambda *given: writes.append(given[3:]) or add_step(*given))
    finish_turn(table, first)
    assert writes and all(write == (None, []) for write in writes)
    step = table.look()["step"]
    wait(http, clock, 2 * DAY)
    assert (table.look()["step"], table.look(second)["time_to_move"], wake_time(http, clock)) == (step, DAY, DAY)


def test_the_wake_time_follows_a_pause_a_new_timer_and_the_end(http, clock):
    table, _, _ = slow_table(http)
    orders = [("pause", None), ("resume", 3 * DAY), ("timer", 4 * HOUR), ("timer", 60), ("timer", 14 * DAY)]
    for command, seconds in [*orders, ("resign", None)]:
        table.command(0, command, **({"seconds": seconds} if command == "timer" else {})).raise_for_status()
        assert wake_time(http, clock) == (None if seconds == 60 else seconds)


def test_deploys_do_not_renew_it(open_server, clock):
    with open_server() as http:
        table, late, other = slow_table(http)
    for hours_left in (72, 48, 24):
        with open_server() as table.http:
            assert table.look(late)["time_to_move"] == hours_left * HOUR
            wait(table.http, clock, DAY - MINUTE)
        clock.time += MINUTE
    with open_server() as table.http:
        wait(table.http, clock, waker.GRACE_SECONDS - 1)
        assert table.look(late)["prompt"], "it ran out during the last deploy, when they may have tried to move"
        wait(table.http, clock, 1)
        eventually(lambda: table.look(other)["prompt"])


def test_the_time_for_which_the_server_was_stopped_is_given_back_once(open_server, clock):
    with open_server() as http:
        table, late, other = slow_table(http)
        wait(http, clock, DAY)
    clock.time += 10 * DAY
    with open_server() as table.http:
        wait(table.http, clock, 0)
        assert table.look(late)["time_to_move"] == 2 * DAY
        wait(table.http, clock, DAY)
    clock.time += 6 * HOUR
    with open_server() as table.http:
        wait(table.http, clock, 18 * HOUR)
        assert table.look(late)["time_to_move"] == 6 * HOUR
        miss_a_turn(table, clock, late, other)


def test_a_server_that_sleeps_gives_back_that_time_and_no_more(open_server, clock):
    with open_server() as http:
        table, late, _ = slow_table(http)
        wait(http, clock, DAY)
        clock.longest_silence = Clock.longest_silence
        wait(http, clock, 5 * DAY)
        assert table.look(late)["time_to_move"] == 2 * DAY


def test_a_database_that_refuses_a_move_does_not_renew_it(http, clock, monkeypatch):
    async def refuse(*_):
        raise StoreError("The disk is full.")

    table, late, _ = slow_table(http)
    clock.time += DAY
    with monkeypatch.context() as full_disk:
        full_disk.setattr(Store, "add_step", refuse)
        assert table.move().status_code == 503
    assert table.command(late, "say", text="Again").json()["time_to_move"] == 2 * DAY


@pytest.mark.parametrize("place", ["postgres"], indirect=True)
def test_of_two_servers_one_wakes_it_and_a_stopped_one_is_no_outage(open_server, clock):
    with open_server() as one, open_server() as two:
        with open_server() as http:
            table, late, other = slow_table(http)
            wait(http, clock, HOUR)
        clock.time += 3 * DAY - HOUR
        for waking in [each.portal.start_task_soon(registry(each).waker.run_due) for each in (one, two)]:
            waking.result()
        assert len(registry(one)) + len(registry(two)) == 1
        table.http = two
        eventually(lambda: table.look(other)["time_to_move"] == 3 * DAY)
        assert len(seat_of(table, late).missed_turns) == 1


def test_a_restored_table_wakes_and_has_lost_no_time(open_server, clock, place, tmp_path):
    with open_server() as http:
        table, late, other = slow_table(http)
        wait(http, clock, DAY)
    back_up(place, tmp_path / "backup")
    restore(tmp_path / "backup", elsewhere := str(tmp_path / "elsewhere.db"))
    clock.time += 30 * DAY
    with TestClient(create_app(Services(Store(elsewhere), clock=clock)), base_url="http://127.0.0.1") as table.http:
        wait(table.http, clock, 0)
        assert table.look(late)["time_to_move"] == 2 * DAY
        miss_a_turn(table, clock, late, other)


def test_of_those_late_in_a_simultaneous_phase_the_last_is_left_to_play(http, clock):
    table, _, _ = slow_table(http, players=3, game="reynoldsworld")
    wait(http, clock, 3 * DAY)
    eventually(lambda: table.look(2)["time_to_move"] and not any(seat_of(table, seat).bot for seat in range(3)))
    assert (len(seat_of(table, 0).missed_turns), len(seat_of(table, 2).missed_turns)) == (1, 0)


def test_ether3d6_takes_the_paced_clock(http):
    wanted = {"game": "ether3d6", "seats": ["human", "open"], "options": {"clock": "real"}}
    refused = http.post("/api/tables", json=wanted | {"timer": HOUR + 1})
    assert (refused.status_code, "whose clock is paced" in refused.text) == (422, True)
    real = Table(http, game="ether3d6", options={"clock": "real"}, timer=HOUR)
    assert real.command(0, "timer", seconds=DAY).status_code == 422
    assert Table(http, game="ether3d6", timer=DAY).look(0)["time_to_move"] == DAY


def test_another_game_with_a_real_clock_is_refused_too(http):
    wanted = {"game": "toy", "seats": ["human", "open"], "timer": DAY}
    assert http.post("/api/tables", json=wanted).status_code == 422
    assert http.post("/api/tables", json=wanted | {"options": {"clock": False}}).status_code == 200
