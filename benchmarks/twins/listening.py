"""Plays one twin at a table, and writes down all that its viewer and a spectator are sent."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, zip_longest
from typing import Any
from unittest.mock import patch

from fastapi.testclient import TestClient
from starlette.testclient import WebSocketTestSession

from startable.bots import levels
from startable.engine import internal
from startable.engine.journal import Journal
from startable.engine.state import State
from startable.server.workers import bot_jobs
from startable.server.workers.pool import Pool

from .games import SECRETS
from .pairs import Move, Pair

Transcript = list[tuple[str, str]]
"""Each message's channel and its text. Only the table's id and dates are masked: steps and prompts must agree too."""
_DATE = re.compile(r'"date":[\d.]+(.*)\(.content-length., .\d+.\)')
_DAY = re.compile(r"<time .*?</time>")


def create_at(http: TestClient, state: State) -> dict[str, Any]:
    """A table of people that begins at `state`. It has a secret seed of its own, as any other."""
    game = state.game
    request = {"game": game.id, "options": game.options, "seats": ["human"] * game.players, "pace": "instant"}
    with patch.object(internal, "deal", lambda *_: (state.copy(), Journal())):
        created: dict[str, Any] = http.post("/api/tables", json=request).raise_for_status().json()
    return created


@contextmanager
def brief_hints(iterations: int) -> Iterator[None]:
    """Hints come from a shorter search in this process, so that no time limit can make two of them differ."""
    make, run_in_a_worker = levels.make, Pool.run

    async def run(pool: Pool, owner: str, job: "partial[object]", seconds: float, *more: Any) -> object:
        thinks = job.func in (bot_jobs.hint, bot_jobs.move)
        return await (asyncio.to_thread(job) if thinks else run_in_a_worker(pool, owner, job, seconds, *more))

    def shorter(name: str, *more: Any) -> object:
        return make(f"search:iterations={iterations}" if name == "search" else name, *more)

    with patch.object(Pool, "run", run), patch.object(levels, "make", shorter):
        yield


class Listener:
    def __init__(self, http: TestClient, state: State, viewer: int) -> None:
        created = create_at(http, state)
        self.heard: Transcript = []
        self._http, self._viewer = http, viewer
        self._id, self._tokens = created["id"], created["tokens"]
        self._path = f"/api/tables/{self._id}"
        self._become_a_player()
        self._routes = cycle([f"{self._path}/actions", f"/ui/tables/{self._id}/actions"])
        self._sockets: dict[str, WebSocketTestSession] = {}
        self._step = -1

    def _become_a_player(self) -> None:
        """From now on the viewer acts by a player's key, and the others by their seats' tokens."""
        key = self._http.post("/api/players", json={}).raise_for_status().json()["key"]
        seats = {"tables": {self._id: [self._tokens[self._viewer]]}}
        self._http.post("/ui/me/takeover", json=seats, headers={"authorization": f"Bearer {key}"}).raise_for_status()
        self._tokens[self._viewer] = key

    def ask(self, channel: str, seat: int | None, method: str, path: str, body: object = None) -> tuple[int, Any]:
        headers = {"accept-encoding": "identity", "accept": "text/html" if channel == "page" else "*/*"}
        if seat is not None:
            headers["authorization"] = f"Bearer {self._tokens[seat]}"
        reply = self._http.request(method, path, json=body, headers=headers)
        assert reply.status_code < 500 and reply.status_code != 429, reply.text
        if seat in (None, self._viewer):
            self._note(channel, f"{reply.status_code} {reply.text} {reply.headers.multi_items()}")
        return reply.status_code, reply.json() if "json" in reply.headers.get("content-type", "") else None

    def look(self, seat: int | None) -> Any:
        return self.ask("snapshot", seat, "GET", self._path)[1]

    def act(self, seat: int, action: str) -> str:
        """By a program's route and a page's in turn. Gives the prompt that it answered."""
        prompt: str = self.look(seat)["prompt"]
        status, reply = self.ask("action", seat, "POST", next(self._routes), {"action": action, "prompt": prompt})
        assert status == 200, reply
        self._follow(reply["step"])
        return prompt

    def command(self, seat: int, command: str, /, **fields: object) -> bool:
        status, reply = self.ask(command, seat, "POST", f"{self._path}/commands", {"command": command, **fields})
        if status == 200:
            self._follow(reply["step"])
        return status == 200

    def guess(self, action: str, prompt: str) -> None:
        """A repeat of an accepted move gets 200, which must not confirm a guess at a rival's."""
        for seat in (self._viewer, None):
            self.ask("refusal", seat, "POST", f"{self._path}/actions", {"action": action, "prompt": prompt})

    def hint(self) -> bool:
        return self.ask("hint", self._viewer, "POST", f"{self._path}/hint")[0] == 200

    def browse(self, rival: int) -> None:
        """Every address of the table that can be read, with the query that asks a replay for the rival's side."""
        app: Any = self._http.app
        for path, methods in app.openapi()["paths"].items():
            if "get" in methods and "{table_id}" in path and not path.endswith(".pdf"):
                for query in ("", f"?seat={rival}"):
                    self.ask("page", self._viewer, "GET", path.format(table_id=self._id, step=0) + query)
        self.look(None)
        for path in ("/api/me/tables", "/ui/my-tables", "/ui/my-bests", f"/ui/me?table={self._id}", "/"):
            self.ask("page", self._viewer, "GET", path)
        for path in ("/api/me/ratings", "/history", "/history?over=false", "/ui/next-table"):
            self.ask("page", self._viewer, "GET", path)
        for path in ("/api/open-tables", "/ui/open-tables"):
            self.ask("page", self._viewer, "POST", path, {})

    def ask_for_seat(self, rival: int) -> None:
        """The viewer, in a second browser, asks for the rival's seat and vouches. It is too early to take it."""
        key = self._http.post("/api/players", json={}).raise_for_status().json()["key"]
        own, self._tokens[self._viewer] = self._tokens[self._viewer], key
        assert self.ask("request", self._viewer, "POST", f"{self._path}/seats/{rival}/request")[0] == 200
        self._tokens[self._viewer] = own
        self.look(self._viewer)
        assert self.command(self._viewer, "let-in", seat=rival)
        self._tokens[self._viewer] = key
        assert self.ask("request", self._viewer, "POST", f"{self._path}/seats/{rival}", {})[0] == 409
        self.look(self._viewer)
        self._tokens[self._viewer] = own

    @contextmanager
    def connected(self) -> Iterator[None]:
        """A program's socket and a page's, for the viewer and for a spectator."""
        with ExitStack() as stack:
            for kind, path in (("live", f"{self._path}/live"), ("frame", f"/ui/tables/{self._id}/frames")):
                for who, token in (("seat", self._tokens[self._viewer]), ("spectator", None)):
                    socket = stack.enter_context(self._http.websocket_connect(f"ws://127.0.0.1{path}"))
                    socket.send_json({"token": token})
                    self._sockets[f"{kind} to the {who}"] = socket
                    self._step = self._receive(f"{kind} to the {who}")
            yield
            self._sockets.clear()

    def _follow(self, step: int) -> None:
        """Waiting for each push keeps a page from merging two steps at one table and not at the other."""
        if step > self._step:
            for channel in self._sockets:
                while self._receive(channel) < step:
                    pass
            self._step = step

    def _receive(self, channel: str) -> int:
        text = self._sockets[channel].receive_text()
        self._note(channel, text)
        step: int = json.loads(text)["step"]
        return step

    def _note(self, channel: str, text: str) -> None:
        self.heard.append((channel, _DATE.sub(r"DATE\1", _DAY.sub("DAY", text.replace(self._id, "TABLE")))))


def transcript(http: TestClient, pair: Pair, side: int) -> Transcript:
    game, viewer, secrets = pair.game, pair.viewer, SECRETS[pair.game.id]
    rival = (viewer + 1) % game.players
    with patch.object(type(internal.title(game)), "reflex", lambda *_: None):  # until these are set
        table = Listener(http, pair.states[side], viewer)
        for seat in range(game.players):
            for name, value in secrets.always_ask.items():
                assert table.command(seat, "set", name=name, value=value)
    hinted = undone = False
    last_own: Move | None = None
    with table.connected():
        for number, move in enumerate(pair.moves):
            hinted = hinted or (move.seat == viewer and table.hint())
            prompt = table.act(move.seat, move.actions[side])
            if move.seat == viewer:
                last_own = move
            else:
                table.guess(move.actions[0], prompt)
            if number % 4 == 0 and move.seat != viewer and not move.stands and table.command(move.seat, "undo"):
                table.act(move.seat, move.actions[side])
            if (number % 4 == 2 or not undone) and table.command(viewer, "undo"):
                assert last_own
                undone = True
                table.act(viewer, last_own.actions[side])
        if not hinted:
            table.hint()
        if prompt := table.look(viewer)["prompt"]:
            table.guess("no such action", prompt)
        assert table.command(rival, "pause")
        if secrets.preference:
            assert table.command(rival, "set", name=secrets.preference[0], value=secrets.preference[1 + side])
    with table.connected():
        table.ask_for_seat(rival)
        table.browse(rival)
    return table.heard


def leaks(one: Transcript, other: Transcript) -> dict[str, str]:
    """For each channel on which twins were told apart, the text around the first difference."""
    found = {}
    for channel in dict.fromkeys(channel for channel, _ in one + other):
        texts = [[text for name, text in heard if name == channel] for heard in (one, other)]
        for a, b in zip_longest(*texts, fillvalue=""):
            if a != b:
                start = max(0, next(place for place, (x, y) in enumerate(zip_longest(a, b)) if x != y) - 80)
                found[channel] = f"{a[start : start + 160]!r} and {b[start : start + 160]!r}"
                break
    return found
