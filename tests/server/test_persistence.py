"""Tables outlive the server's memory, its process and its packs."""

import math
import random
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, suppress

import httpx2

from tests.databases import sql
from tests.serving import PATIENCE, Table, eventually


def test_after_sigkill_every_acknowledged_move_is_there_and_the_bots_go_on(server):
    table = Table(server.http, ["human", "random", "random"], options={"round_limit": 8})
    acknowledged = {}
    chooser = random.Random(1)

    def play():
        with suppress(httpx2.TransportError):
            while not (seen := table.look(0))["over"]:
                if seen["prompt"]:
                    action = chooser.choice(seen["legal"])
                    acknowledged[table.act(0, action, seen["prompt"]).json()["step"]] = action

    for moves in (3, 10, 20):
        player = threading.Thread(target=play)
        player.start()
        eventually(lambda moves=moves: len(acknowledged) >= moves)
        server.kill()
        player.join()
        server.start()
        assert table.look()["step"] >= max(acknowledged)
    play()

    steps = server.http.get(f"{table.path}/record").json()["steps"]
    assert {number: (steps[number]["seat"], steps[number]["text"]) for number in acknowledged} == {
        number: (0, action) for number, action in acknowledged.items()
    }
    assert {step.get("seat") for step in steps[-40:]} == {0, 1, 2}


def test_after_a_restart_bots_go_on_with_nobody_looking(server):
    def stored_steps():
        with closing(sqlite3.connect(server.database)) as connection:
            return connection.execute("SELECT count(*) FROM steps").fetchone()[0]

    Table(server.http, ["greedy", "greedy"], pace="fast")
    eventually(lambda: stored_steps() > 2)
    server.kill()
    before = stored_steps()
    server.start()
    assert eventually(lambda: stored_steps() > before + 2)


def test_prompts_repeats_and_undo_survive_a_restart(open_server):
    with open_server() as http:
        table = Table(http)
        seat = table.due()
        start = table.look(seat)
        before = table.play(seat, "end", "lay c3")
    with open_server() as table.http:
        assert table.look(seat) == before
        assert table.act(seat, "end", start["prompt"]).json() == before
        table.command(seat, "undo")
        assert table.command(seat, "undo").json()["view"] == start["view"]


def test_an_idle_table_leaves_memory_and_comes_back(table, http):
    seat = table.due()
    before = table.play(seat, "survey c3")
    http.app.state.services.tables.release_idle(math.inf)
    assert not http.app.state.services.tables
    assert table.look(seat) == before


def test_a_second_server_on_the_same_file_is_refused_until_the_first_has_died(server, tmp_path):
    table, link = Table(server.http, game="ether3d6"), tmp_path / "link.db"
    link.symlink_to(server.database)
    command = [sys.executable, "-m", "startable", "serve", "--no-browser", "--port", "0", "--db", str(link)]
    second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (second.returncode, second.stdout) == (2, "")
    assert "another startable is using it" in " ".join(second.stderr.split())
    step = table.move().json()["step"]
    server.kill()
    server.start()
    assert table.look()["step"] >= step


def test_a_table_keeps_the_content_that_it_began_with(open_server, tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text('game = "void"\nformat = 1\nhand.size = 5')
    with open_server([pack]) as http:
        table = Table(http)
        pack.write_text('game = "void"\nformat = 1\nhand.size = 2')
        assert len(Table(http).look(0)["view"]["hand"]) == 2
    with open_server() as table.http:
        assert len(table.look(0)["view"]["hand"]) == 5


def test_a_damaged_table_is_named_and_the_others_open(table, http, place):
    other = Table(http)
    sql(place, "UPDATE steps SET state = :junk WHERE table_id = :id", junk=b"\0", id=table.id)
    http.app.state.services.tables.release_idle(math.inf)
    assert http.get(table.path).status_code == 503
    assert other.look()["step"] == 0
