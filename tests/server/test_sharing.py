"""Two servers on one PostgreSQL."""

import asyncio
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

import startable
from startable.engine import internal
from startable.server.bots import Bots
from startable.server.lab_runs.runner import Runs
from startable.server.tables import registry
from startable.server.tables.registry import TableRegistry
from startable.store import postgres, queries
from startable.store.rows import StoreError
from startable.store.store import Store
from tests.databases import sql
from tests.serving import Server, Table, closing_code, eventually

pytestmark = pytest.mark.parametrize("place", ["postgres"], indirect=True)

GAMES = [game_id for game_id in startable.game_ids() if game_id != "toy"]


@pytest.fixture(autouse=True)
def quick_sweeps(monkeypatch):
    monkeypatch.setattr(postgres, "SWEEP_SECONDS", 0.05)


@pytest.fixture
def second(http, open_server):
    with open_server() as client:
        yield client


def steps(place, table):
    return sql(place, "SELECT count(*) FROM steps WHERE table_id = :id", id=table.id)[0][0]


@pytest.mark.parametrize("game_id", GAMES)
def test_any_server_serves_any_move_and_pushes_every_step(http, second, game_id):
    game, chooser = startable.load(game_id), random.Random(1)
    table, state = Table(http, ["human"] * game.players, game_id, seed=1), game.new(1)
    with table.at(second).socket() as socket:
        assert socket.receive_json()["step"] == 0
        for step in range(1, 16):
            seat = state.to_act[0]
            action, prompt = chooser.choice(state.legal(seat)), table.look(seat)["prompt"]
            state.apply(seat, action)
            assert table.at(chooser.choice([http, second])).act(seat, action, prompt).json()["legal"] == state.legal(
                seat
            )
            assert socket.receive_json()["step"] == step


def test_simultaneous_moves_through_two_servers_are_all_kept_and_a_repeat_is_not(http, second, place):
    table = Table(http, game="toy", options={"doodles": 15, "clock": False})

    def doodle(seat):
        mine, other = table.at([http, second][seat]), table.at([second, http][seat])
        for _ in range(15):
            prompt = mine.look(seat)["prompt"]
            assert [server.act(seat, "dot a", prompt).status_code for server in (mine, other)] == [200, 200]

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(doodle, (0, 1)))
    assert steps(place, table) == 1 + 2 * 15


def test_one_server_thinks_for_each_bot_move(http, second, place, monkeypatch):
    thoughts, move = Counter(), Bots.move

    async def counted(self, table_id, setup, position, seat, *more):
        thoughts[position.meta.prompts[seat]] += 1
        return await move(self, table_id, setup, position, seat, *more)

    monkeypatch.setattr(Bots, "move", counted)
    table = Table(http, ["human", "random"], "toy", options={"doodles": 10})
    with table.at(second).socket():
        for server in [second, http] * 5:
            table.at(server).play(0, "dot a")
        # The deal, the person's doodles, and the bot's with its bid and its seal.
        eventually(lambda: steps(place, table) >= 1 + 10 + 12)
    assert set(thoughts.values()) == {1}


def test_when_a_server_stops_the_other_runs_its_clock_on_time_and_once(http, open_server, place, clock):
    # A step that may be older than the server pauses the clock, and one slow read is enough for that in a new server.
    http.app.state.services.tables.started_at -= 3600
    with ExitStack() as stack:
        table = Table(stack.enter_context(open_server()), game="toy").at(http)
        table.look()
    eventually(lambda: http.app.state.services.tables.running == 1)
    for second in range(3, 33, 3):
        clock.time += 3
        eventually(lambda second=second: steps(place, table) > second // 3)
    eventually(lambda: table.look(0)["legal"] == ["cash in", "pass"])
    assert table.look()["view"]["round"] == 1
    assert sum(seconds for (seconds,) in sql(place, "SELECT seconds FROM steps")) == pytest.approx(30)


def test_when_a_server_is_killed_the_other_plays_its_bots_with_nobody_looking(http, place, tmp_path):
    with Server(tmp_path / "unused.db", place=place) as doomed:
        table = Table(doomed.http, ["random", "random"], options={"round_limit": 0}, pace="fast")
        eventually(lambda: steps(place, table) > 2)
        assert not http.app.state.services.tables
    before = steps(place, table)
    eventually(lambda: steps(place, table) > before + 2)


def test_a_deletion_a_fault_and_a_rematch_reach_the_other_server(table, http, second, monkeypatch):
    with table.at(second).socket() as socket:
        socket.receive_json()
        with monkeypatch.context() as patch:
            patch.setattr(internal, "play", lambda *_: 1 / 0)
            table.move()
        assert socket.receive_json()["fault"]
        table.command(0, "resign")
        assert len({table.at(server).command(0, "rematch").json()["rematch"] for server in (second, http)}) == 1
        http.delete(table.path, headers=table.headers(0))
        assert closing_code(socket) == 4404


def test_steps_made_while_a_server_could_not_listen_are_pushed_when_it_can(table, second, place):
    with table.at(second).socket() as socket:
        socket.receive_json()
        listeners = "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'"
        eventually(lambda: len(sql(place, "SELECT pid FROM pg_locks WHERE locktype = 'advisory'")) == 2)
        sql(place, listeners)
        table.move()
        assert socket.receive_json()["step"] == 1


@pytest.fixture
def reads(monkeypatch):
    """Reads of a table's latest steps, each of which waits after reading while `held` has an entry for its server."""
    reading, state = Store.read, SimpleNamespace(held={}, waiting=0)

    async def read(self, query, *arguments):
        found = await reading(self, query, *arguments)
        if query is queries.latest and self in state.held:
            state.waiting += 1
            await state.held[self]()
        return found

    monkeypatch.setattr(Store, "read", read)
    return state


def test_a_slow_look_does_not_stop_a_clock_that_started_meanwhile(open_server, reads, monkeypatch):
    monkeypatch.setattr(TableRegistry, "_on_assigned", lambda *_: None)  # the next sweep would mend it
    with open_server() as http, ThreadPoolExecutor(1) as thread:
        table, services, resumed = Table(http, game="toy"), http.app.state.services, asyncio.Event()
        table.command(0, "pause")
        reads.held[services.store] = resumed.wait
        looking = thread.submit(table.look)
        eventually(lambda: reads.waiting)
        reads.held.clear()
        table.command(0, "resume")
        http.portal.call(resumed.set)
        assert not looking.result()["paused"]
        assert services.tables.running == 1


def test_a_step_is_pushed_even_if_the_first_try_to_read_it_fails(table, second, reads, monkeypatch):
    async def fail_once():
        reads.held.clear()
        raise StoreError("planted")

    monkeypatch.setattr(registry, "REREAD_SECONDS", 0.01)
    with table.at(second).socket() as socket:
        socket.receive_json()
        reads.held[second.app.state.services.store] = fail_once
        table.move()
        assert socket.receive_json()["step"] == 1


def test_a_server_that_falls_behind_reads_a_table_once_and_not_once_for_each_step(table, second, reads):
    with table.at(second).socket() as socket:
        socket.receive_json()
        reads.held[second.app.state.services.store] = (caught_up := asyncio.Event()).wait
        for _ in range(10):
            table.command(0, "say", text="hello")
        second.portal.call(caught_up.set)
        assert [socket.receive_json()["step"] for _ in range(10)] == list(range(1, 11))
    assert reads.waiting <= 3


def test_a_server_that_is_stopping_takes_up_no_table_again(open_server, monkeypatch):
    monkeypatch.setattr(Runs, "close", lambda _: asyncio.sleep(6 * postgres.SWEEP_SECONDS))
    with open_server() as http:
        Table(http, game="toy")
    assert not http.app.state.services.tables
