"""The real clock, driven by a fake one. A round of the toy game lasts 30 seconds."""

import msgspec
import pytest

from startable.engine import records
from startable.server.clock import Clock
from tests.serving import Table, eventually


@pytest.fixture
def table(http):
    return Table(http, game="toy")


def test_the_clock_fires_when_nobody_is_moving_or_connected(table, clock):
    clock.time += 29
    assert (table.look()["deadline"], table.look(0)["legal"]) == (1, ["bid 1", "bid 2", "bid 3"])
    clock.time += 1
    eventually(lambda: table.look(0)["legal"] == ["cash in", "pass"])
    assert table.look()["deadline"] is None


def test_the_clock_waits_until_every_seat_is_taken(http, clock):
    table = Table(http, ["human", "open"], "toy")
    clock.time += 100
    assert table.look()["deadline"] is None
    table.claim(1)
    assert table.look()["deadline"] == 30


@pytest.mark.parametrize(("seconds", "status", "points"), [(29.999, 200, [1, 0]), (30, 409, [0, 0])])
def test_a_move_that_races_the_clock_is_wholly_before_it_or_refused(table, clock, seconds, status, points):
    prompt = table.play(0, "bid 1")["prompt"]
    clock.asleep = True  # the move arrives before the server's own timer has woken
    clock.time += seconds
    reply = table.act(0, "seal", prompt)
    assert reply.status_code == status
    assert status == 200 or "moved on" in reply.json()["detail"]
    clock.time += 1
    clock.asleep = False
    eventually(lambda: table.look(0)["legal"] == ["cash in", "pass"])
    assert table.look()["view"]["points"] == points


def test_passing_time_spoils_no_prompt_and_undo_gives_none_back(table, clock):
    prompt = table.play(0, "bid 1")["prompt"]
    clock.time += 10
    eventually(lambda: table.look()["step"] == 2)
    assert table.look(0)["prompt"] == prompt
    clock.time += 1
    undone = table.command(0, "undo").json()
    assert (undone["view"]["bid"], undone["deadline"]) == (0, 19)


def test_a_pause_stops_the_clock_and_all_moves(table, clock):
    prompt = table.look(0)["prompt"]
    clock.time += 1.5
    assert table.command(1, "pause").json()["paused"]
    clock.time += 500
    assert table.act(0, "bid 1", prompt).json()["detail"] == "The game is paused."
    assert table.command(0, "pause").status_code == 409
    assert table.command(0, "resume").json()["deadline"] == 28.5
    assert table.act(0, "bid 1", prompt).json()["view"]["bid"] == 1


def test_after_a_restart_the_table_is_paused_with_the_time_that_it_had(open_server, clock):
    with open_server() as http:
        table = Table(http, game="toy")
        clock.time += 12
        eventually(lambda: table.look()["step"] == 1)
        clock.time += 1  # this second is not stored, so it is given back
    clock.time += 3600
    with open_server() as table.http:
        assert table.look()["paused"]
        assert table.command(0, "resume").json()["deadline"] == 18


def test_a_record_holds_the_time_so_that_it_replays_exactly(table, http, clock):
    for seconds in (0.1, 7.3, 0.7):
        clock.time += seconds
        table.play(1, "bid 1", "reroll", "seal")
        clock.time += 30
        eventually(lambda: table.look()["deadline"] is None)
        table.play(1, "pass")
    record = msgspec.json.decode(http.get(f"{table.path}/record").content, type=records.Record)
    assert sum(step.seconds for step in record.steps) == pytest.approx(90)
    assert records.replay(record).to_json() == bytes(record.steps[-1].state).decode()


def test_a_server_that_was_suspended_pauses_the_clock_where_it_stood(open_server, clock):
    clock.longest_silence = Clock.longest_silence
    with open_server() as http:
        table = Table(http, game="toy")
        clock.time += 60
        eventually(lambda: table.look()["paused"])
        assert table.command(0, "resume").json()["deadline"] == 30


def test_a_computer_that_slept_pauses_the_clock_although_its_monotonic_time_stood_still(open_server, clock):
    clock.longest_silence = Clock.longest_silence
    with open_server() as http:
        table = Table(http, game="toy")
        woken = clock.wall_time() + 60
        clock.wall_time = lambda: woken
        eventually(lambda: table.look()["paused"])
        assert table.command(0, "resume").json()["deadline"] == 30


def notices_of(table, seat):
    with table.socket(seat, page=True) as page:
        return "".join(page.receive_json()["regions"]["notices"]["changed"].values())


def test_the_clock_stands_while_a_seat_is_free_and_anyone_resumes_once_it_is_taken(http, clock):
    table = Table(http, ["human", "open"], "toy")
    table.claim(1)
    clock.time += 1
    assert table.command(0, "free-seat", seat=1).json()["paused"]
    clock.time += 500
    assert table.command(0, "resume").json()["detail"] == "The clock waits until every seat is taken."
    assert "The clock waits" in notices_of(table, 0)
    table.claim(1)
    assert 'data-command="resume"' in notices_of(table, 1)
    assert table.command(1, "resume").json()["deadline"] == 29


def test_a_clock_that_starts_while_a_seat_is_free_waits_for_it(http, clock):
    table = Table(http, ["human", "open"], "toy")
    table.claim(1)
    clock.time += 30
    eventually(lambda: table.look(0)["legal"] == ["cash in", "pass"])
    assert not table.command(0, "free-seat", seat=1).json()["paused"]
    assert table.play(0, "pass")["paused"]


def test_a_paused_table_offers_resume_beside_a_free_seat_and_a_bot_that_stands_in(http):
    table = Table(http, ["human", "open"])
    table.claim(1)
    table.command(0, "pause")
    table.command(0, "free-seat", seat=1)
    table.command(0, "hand-to-bot")
    shown = notices_of(table, 0)
    assert all(way in shown for way in ("Invite your friends", 'data-command="resume"', 'data-command="return"'))
