"""A real `startable serve` on 127.0.0.1, and a client for one table."""

import asyncio
import copy
import math
import re
import subprocess
import time
from contextlib import contextmanager

import httpx2
import pytest

from tests import seeded

PATIENCE = 60

on_one_database = pytest.mark.parametrize("place", ["sqlite"], indirect=True)
"""For a slow test of something that the database has no part in."""


def eventually(check):
    """Polls until `check` gives something true, and returns that."""
    give_up = time.monotonic() + PATIENCE
    while not (value := check()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.02)
    return value


def closing_code(socket):
    """Reads an in-process socket to its end."""
    while (message := socket.receive())["type"] != "websocket.close":
        pass
    return message["code"]


class FakeClock:
    """Time that passes only when a test sets `time`. With `asleep`, the server's timers are late as well."""

    def __init__(self):
        self.time = 1000.0
        self.asleep = False
        self.longest_silence = math.inf

    def wall_time(self):
        return 1.7e9 + self.time

    def now(self):
        return self.time

    async def sleep(self, seconds):
        until = self.time + seconds
        while self.asleep or self.time < until:
            await asyncio.sleep(0.002)


class Server:
    def __init__(self, database, *flags, command=seeded.COMMAND, cwd=None, place=None):
        """`place` is a database to use instead of that file, beside which the log is still kept."""
        self.database = database
        self.errors = database.with_name("server-errors.txt")
        self._command = [*command, "serve", "--no-browser", "--db", place or str(database), *flags]
        self._cwd = cwd or database.parent
        self._port = 0
        self._checked = 0

    def start(self):
        with self.errors.open("a") as errors:
            self._process = subprocess.Popen(
                [*self._command, "--port", str(self._port)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                cwd=self._cwd,
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self._process.stdout.readline())
        assert found, self.errors.read_text()
        self.key = next(line for line in self._process.stdout if "operator's key" in line).split()[-1]
        self.url, self._port = found[0], int(found[1])
        self.http = httpx2.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        assert self.http.get("/healthz").status_code == 200

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.http.close()
        self.kill()
        self.assert_no_traceback()

    def assert_no_traceback(self):
        """In what it has logged since this was last asked."""
        log = self.errors.read_text()
        news, self._checked = log[self._checked :], len(log)
        assert "Traceback" not in news, news[-3000:]


class Table:
    def __init__(self, http, seats=("human", "human"), game="void", **more):
        response = http.post("/api/tables", json={"game": game, "seats": list(seats), "pace": "instant", **more})
        assert response.status_code == 200, response.text
        self.http = http
        self.id, self.tokens = response.json()["id"], response.json()["tokens"]
        self.path = f"/api/tables/{self.id}"

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def look(self, seat=None):
        return self.http.get(self.path, headers=self.headers(seat)).raise_for_status().json()

    def post(self, seat, route, body):
        return self.http.post(f"{self.path}/{route}", json=body, headers=self.headers(seat))

    def act(self, seat, action, prompt=None):
        return self.post(seat, "actions", {"action": action, "prompt": prompt or self.look(seat)["prompt"]})

    def play(self, seat, *actions):
        return [self.act(seat, action).raise_for_status().json() for action in actions][-1]

    def command(self, sender, command, **more):
        return self.post(sender, "commands", {"command": command, **more})

    def claim(self, seat, name="Guest"):
        response = self.post(None, f"seats/{seat}", {"name": name})
        if response.status_code == 200:
            self.tokens[seat] = response.json()["token"]
        return response

    def due(self):
        """The first seat of ours that has a prompt."""
        return next(seat for seat, token in enumerate(self.tokens) if token and self.look(seat)["prompt"])

    def move(self):
        """Plays the first legal action of the first seat that is due."""
        seat = self.due()
        return self.act(seat, self.look(seat)["legal"][0])

    def at(self, http):
        """The same table through another server."""
        other = copy.copy(self)
        other.http = http
        return other

    @contextmanager
    def socket(self, seat=None, page=False):
        path = f"/ui/tables/{self.id}/frames" if page else f"{self.path}/live"
        with self.http.websocket_connect(f"ws://127.0.0.1{path}") as socket:
            socket.send_json({"token": None if seat is None else self.tokens[seat]})
            yield socket

    def finished(self):
        return eventually(lambda: (seen := self.look())["over"] and seen)
