"""Bots at a table: the levels, the operator's own, and what happens when one fails."""

import asyncio
import fcntl
import multiprocessing
import subprocess
import sys
from contextlib import suppress

import pytest

from startable.server import bots
from startable.server.workers.pool import Pool, WorkerFailed
from tests.replays.sittings import record_of, text_of
from tests.serving import Server, Table, eventually, on_one_database

FLAKY = """
import os, pathlib, time
from startable.server.workers import child
class Bot:
    def __init__(self, seed, bid):
        self.bid = f"bid {bid}"

    def choose(self, state, seat):
        if self.bid not in state.legal(seat):
            return state.legal(seat)[0]
        fault = pathlib.Path(__file__).with_suffix(".fault")
        if fault.exists():
            code = fault.read_text()
            fault.unlink()
            return eval(code)
        return self.bid
"""

STUCK = """
import fcntl, re

class Bot:
    def __init__(self, seed): ...

    def choose(self, state, seat):
        lock = open(__file__)
        fcntl.flock(lock, fcntl.LOCK_EX)
        {work}
"""


def play_on(table):
    """Plays seat 0 to the end, and gives the bids of seat 1."""
    while not (seen := eventually(lambda: (now := table.look(0))["prompt" if not now["over"] else "over"] and now))[
        "over"
    ]:
        table.act(0, seen["legal"][0], seen["prompt"])
    steps = table.http.get(f"{table.path}/record").json()["steps"]
    return [step["text"] for step in steps if step.get("seat") == 1 and step["text"].startswith("bid")]


def aiming_at_three(http, bot):
    """A table at which greedy bids 3 whatever it rolls."""
    table = Table(http, ["human", "open"], "toy")
    table.command(0, "set", name="aim", value="3").raise_for_status()
    table.command(0, "hand-to-bot", seat=1, bot=bot).raise_for_status()
    return table


@pytest.fixture
def flaky(tmp_path):
    (tmp_path / "flaky.py").write_text(FLAKY)
    return tmp_path / "flaky.py"


def test_every_level_and_every_name_of_the_contract_plays_without_help(http, caplog):
    levels = ["easy", "normal", "hard"]
    for seats in (levels, ["expert", "random"], ["greedy", "search:iterations=4", "search:seconds=0.01:iterations=9"]):
        assert Table(http, seats, "toy").finished()["result"]["ending"] == "rounds"
    assert not caplog.records


def test_no_worker_starts_until_a_bot_must_think(http):
    Table(http, ["random", "random"], "toy").finished()
    assert not multiprocessing.active_children()


def test_a_pause_lets_a_thought_finish_because_cancelling_it_would_end_its_worker(http, monkeypatch):
    thoughts, enough = [], asyncio.Event()

    async def move(self, table_id, setup, position, seat, *_):
        thoughts.append("begun")
        await enough.wait()
        thoughts.append("finished")
        return bots.BotMove(position.state.legal(seat)[0])

    monkeypatch.setattr(bots.Bots, "move", move)
    table = Table(http, ["human", "normal"], "toy")
    eventually(lambda: thoughts)
    table.command(0, "pause")
    http.portal.call(enough.set)
    assert (table.look()["step"], thoughts) == (1, ["begun", "finished"])
    table.command(0, "resume")
    eventually(lambda: table.look()["step"] == 4)  # the bot's bid and its seal


@on_one_database
def test_a_bot_that_fails_in_any_way_costs_one_greedy_move(open_server, flaky, monkeypatch, caplog):
    monkeypatch.setattr(bots, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(bots, "FALLBACK_SECONDS", 60)
    late = "(child.allow(0.1), time.sleep(99))"  # it shortens its own limit, so no honest move can be late
    faults = {"1 / 0": "line 15: ZeroDivision", "'bid 9'": "'bid 9'", "os._exit(1)": "died", late: "time"}
    with open_server(bots=[f"{flaky}:bid=1"]) as http:
        for fault, logged in faults.items():
            caplog.clear()
            flaky.with_suffix(".fault").write_text(fault)
            assert play_on(aiming_at_three(http, "flaky.py:bid=1")) == ["bid 3", "bid 1", "bid 1"]
            assert [logged in record.message for record in caplog.records] == [True]
    assert not any(name.startswith("startable_bot_") and "flaky" in repr(sys.modules[name]) for name in sys.modules)


def test_a_table_goes_on_with_greedy_when_its_bot_is_no_longer_offered(open_server, flaky):
    with open_server(bots=[f"{flaky}:bid=1"]) as http:
        assert "Bot: flaky.py:bid=1" in http.get("/games/toy/new").text
        assert str(flaky.parent) not in http.get("/games/toy/new").text
        assert http.post("/api/tables", json={"game": "toy", "seats": ["human", f"{flaky}:bid=1"]}).status_code == 422
        table = aiming_at_three(http, "flaky.py:bid=1")
        eventually(lambda: table.look()["step"] == 4)  # the setting, the bot, its bid and its seal
    with open_server() as table.http:
        table.command(0, "resume").raise_for_status()
        assert play_on(table) == ["bid 1", "bid 3", "bid 3"]
        assert "The bot in seat 2 failed on" in table.look()["disclosures"][0]


@on_one_database
def test_the_table_and_the_record_tell_of_each_move_that_was_made_for_a_bot(open_server, flaky):
    flaky.with_suffix(".fault").write_text("1 / 0")
    with open_server(bots=[f"{flaky}:bid=1"]) as http:
        play_on(table := aiming_at_three(http, "flaky.py:bid=1"))
        told = "The bot in seat 2 failed on 1 move, which another bot made for it."
        assert table.look()["disclosures"] == [told]
        with table.socket(page=True) as page:
            assert told in text_of("".join(page.receive_json()["regions"]["notices"]["changed"].values()))
        record = record_of(table)
    notice = {"words": [1, "'s bot gave no move, so greedy makes this one."]}
    assert [step["text"] for step in record["steps"] if notice in step.get("lines", [])] == ["bid 3"]
    assert record["note"] == told


def test_when_every_worker_fails_the_server_does_no_thinking_itself(http, monkeypatch):
    async def ended(*_):
        raise WorkerFailed("it took too long")

    thoughts = []
    monkeypatch.setattr(Pool, "run", ended)
    monkeypatch.setattr(bots.bot_jobs, "move", lambda *given: thoughts.append(given))
    monkeypatch.setattr(bots.bot_jobs, "hint", lambda *given: thoughts.append(given))
    table = Table(http, ["human", "normal"], "toy", seed=1)
    assert table.post(0, "hint", None).status_code == 503
    assert len(play_on(table)) == 3
    assert "so random makes this one" in str(record_of(table))
    assert not thoughts


@pytest.mark.parametrize("work", ["while True: pass", "re.match('(a+)+b', 'a' * 99)"], ids=["python", "holds-the-gil"])
def test_a_thinking_worker_holds_up_no_move_and_goes_when_the_server_is_killed(tmp_path, work):
    def thinking_now():
        with bot.open() as lock, suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return True

    bot = tmp_path / "stuck.py"
    bot.write_text(STUCK.format(work=work))
    with Server(tmp_path / "tables.db", "--bot", str(bot)) as server:
        other = Table(server.http)
        Table(server.http, ["stuck.py", "stuck.py"])
        eventually(thinking_now)
        assert other.play(other.due(), "end")["step"] == 1
        assert thinking_now()
        server.kill()
        eventually(lambda: not thinking_now())


def test_serve_refuses_a_bot_that_does_not_load(tmp_path):
    (tmp_path / "bot.py").write_text("import os\nclass Bot(Missing): ...")
    command = [sys.executable, "-m", "startable", "serve", "--port", "0", "--db", "t.db", "--bot", "bot.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "bot.py, line 2: NameError" in done.stderr
