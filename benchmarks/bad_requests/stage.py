"""A server of its own, and the tables that no bad request may change."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa

import startable
from startable.store import database, schema

from .wire import HOST, PATIENCE, Request, send

PASSWORD = "open sesame"
KEY = "the-key-of-this-benchmark"


@dataclass(frozen=True)
class Table:
    """Seat 0 is the host, and seat 1 a guest, unless it is still free."""

    id: str
    game: str
    tokens: list[str]
    mover: int = 0
    prompt: str = ""
    legal: tuple[str, ...] = ()
    stale: tuple[str, ...] = ()
    """Prompts that have been answered."""


class Stage:
    def __init__(self, port: int, place: str, alert_service: str) -> None:
        self.port, self._place, self.alert_service = port, place, alert_service
        self.playing = [self.in_play(game_id) for game_id in startable.game_ids()]
        self.lobby = self.new_table("void")
        self.paused, self.finished = self.in_play("void"), self.in_play("void")
        for table, command in ((self.paused, "pause"), (self.finished, "resign")):
            self.call("POST", f"/api/tables/{table.id}/commands", table.tokens[0], {"command": command})
        self.run_id = "0" * 24
        self.player_key = self.new_player()
        """Of a player who has no seat."""
        self.drafter_key = self.new_player()
        wanted = {"game": "reynoldsworld", "password": PASSWORD}
        self.draft_id = self.call("POST", "/ui/drafts", self.drafter_key, wanted)["id"]

    def call(self, method: str, target: str, token: str | None = None, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        status, reply = send(self.port, Request(method, target, headers, json.dumps(body).encode()))
        assert status == 200, (target, status, reply)
        return json.loads(reply)

    def new_player(self) -> str:
        key: str = self.call("POST", "/api/players", body={})["key"]
        return key

    def new_table(self, game_id: str) -> Table:
        wanted = {"game": game_id, "seats": ["human", "open"], "seed": 1, "password": PASSWORD}
        made = self.call("POST", "/api/tables", body=wanted)
        return Table(made["id"], game_id, made["tokens"][:1])

    def in_play(self, game_id: str) -> Table:
        table = self.new_table(game_id)
        path = f"/api/tables/{table.id}"
        tokens = [*table.tokens, self.call("POST", f"{path}/seats/1", body={})["token"]]
        stale: list[str] = []
        while True:
            looks = ((seat, self.call("GET", path, token)) for seat, token in enumerate(tokens))
            mover, seen = next((seat, seen) for seat, seen in looks if seen["prompt"])
            if len(stale) == 2:
                return Table(table.id, game_id, tokens, mover, seen["prompt"], tuple(seen["legal"]), tuple(stale))
            self.call("POST", f"{path}/actions", tokens[mover], {"action": seen["legal"][0], "prompt": seen["prompt"]})
            stale.append(seen["prompt"])

    def finish_a_run(self) -> None:
        """So that the lab's routes have files to give, and to keep back."""
        wanted = {"game": "reynoldsworld", "players": 1, "bots": ["random"], "games": 10}
        self.run_id = self.call("POST", "/ui/lab/runs", KEY, wanted)["id"]
        while self.call("GET", f"/ui/lab/runs/{self.run_id}")["going"]:
            time.sleep(0.5)

    def stored(self) -> dict[str, list[object]]:
        """By table, its row and all its steps; and the draft's row."""
        engine = database.engine_at(self._place)
        with engine.connect() as connection:
            rows: dict[str, list[object]] = {row.id: [row] for row in connection.execute(sa.select(schema.tables))}
            for step in connection.execute(sa.select(schema.steps).order_by(schema.steps.c.step)):
                rows[step.table_id].append(step)
            rows["of drafts"] = [*connection.execute(schema.drafts.select().where(schema.drafts.c.id == self.draft_id))]
        engine.dispose()
        return rows


@contextmanager
def staged(place: str, log: Path) -> Iterator[Stage]:
    command = [sys.executable, "-m", "startable", "serve", "--no-browser", "--host", HOST, "--port", "0", "--db", place]
    unused = socket.create_server((HOST, 0))  # the address of channels for alerts, whose players never have a seat
    service = f"http://{HOST}:{unused.getsockname()[1]}"
    environment = os.environ | {"STARTABLE_PASSWORD": PASSWORD, "STARTABLE_KEY": KEY}
    environment["STARTABLE_ALERT_SERVICES"] = f"push={service} ntfy={service}"
    with (
        unused,
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment) as server,
    ):
        try:
            found = re.search(r":(\d+)/", server.stdout.readline() if server.stdout else "")
            assert found, log.read_text()
            yield Stage(int(found[1]), place, service)
        finally:
            server.terminate()
            try:
                server.wait(PATIENCE)
            finally:
                server.kill()
