"""People who play on through crashes, at whichever server is up, and note each move that was acknowledged."""

import asyncio
import random
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

import msgspec

from . import api
from .api import Snapshot, Table
from .processes import Server
from .requests import Reply
from .sockets import Socket

PATIENCE = 30
_LONGEST_THOUGHT = 0.6
_RETRY_SECONDS = 0.05
_OVERTAKEN = (HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY)
"""By a pause, the clock or another seat."""


@dataclass(frozen=True)
class Receipt:
    table: str
    seat: int
    prompt: str
    action: str
    repeated_at: float | None
    """When it was last sent, if an earlier try had got no answer."""


class Regulars:
    def __init__(self, servers: Sequence[Server], chooser: random.Random) -> None:
        self.tables: list[Table] = []
        self.receipts: list[Receipt] = []
        self.faults: list[str] = []
        self.unanswered = dict.fromkeys(servers, 0)
        """The requests that each server has in hand."""
        self._servers = servers
        self._chooser = chooser

    async def play(self, game: str, seats: Sequence[str], more: Mapping[str, object]) -> None:
        """One game after another, until cancelled."""
        while True:
            with suppress(OSError):
                with (await self._any_server()).client() as client:
                    table = await api.new_table(client, game, seats, more)
                self.tables.append(table)
                async with asyncio.TaskGroup() as group:
                    for seat in table.tokens:
                        group.create_task(self._sit(table, seat))

    async def answer(self, table: Table, seat: int, seen: Snapshot) -> Snapshot | None:
        """Resumes a paused table, or makes a random move. None if that was refused."""
        if seen.paused:
            reply, _ = await self._insist(table, seat, "commands", {"command": "resume"})
        else:
            assert seen.prompt is not None
            action = self._chooser.choice(seen.legal)
            reply, repeated_at = await self._insist(table, seat, "actions", {"action": action, "prompt": seen.prompt})
            if reply.status == HTTPStatus.OK:
                self.receipts.append(Receipt(table.id, seat, seen.prompt, action, repeated_at))
        if reply.status == HTTPStatus.OK:
            return api.read_snapshot(reply.body)
        if reply.status not in _OVERTAKEN:
            self.faults.append(f"{table.id}: the reply {reply.status} {reply.body[:200]!r}")
        return None

    async def _sit(self, table: Table, seat: int) -> None:
        while True:
            with suppress(OSError):
                return await self._follow(table, seat, await self._any_server())
            await asyncio.sleep(_RETRY_SECONDS)

    async def _follow(self, table: Table, seat: int, server: Server) -> None:
        """Until the game is over. It learns of its turns only from the socket."""
        assert server.port is not None
        news: asyncio.Queue[bytes | None] = asyncio.Queue()
        socket = Socket(server.port, f"{table.path}/live", news.put_nowait, lambda: news.put_nowait(None))
        known = -1
        try:
            await socket.open()
            socket.send(msgspec.json.encode({"token": table.tokens[seat]}))
            while message := await news.get():
                if not news.empty() or (seen := api.read_snapshot(message)).step < known:
                    continue
                if seen.over:
                    return
                if seen.paused or seen.prompt:
                    await asyncio.sleep(self._chooser.uniform(0, _LONGEST_THOUGHT))
                    known = (await self.answer(table, seat, seen) or seen).step
            raise ConnectionResetError
        finally:
            socket.close()

    async def _insist(self, table: Table, seat: int, route: str, body: object) -> tuple[Reply, float | None]:
        """Sends the same request until a server answers it. Also gives the time of the last repeat."""
        repeated = False
        while True:
            server = await self._any_server()
            repeated_at = time.time() if repeated else None
            self.unanswered[server] += 1
            try:
                with server.client(table.tokens[seat]) as client:
                    async with asyncio.timeout(PATIENCE):
                        return await client.request("POST", f"{table.path}/{route}", body), repeated_at
            except TimeoutError:
                self.faults.append(f"{table.id}: a live server gave no answer in {PATIENCE} seconds")
            except OSError:
                pass
            finally:
                self.unanswered[server] -= 1
            repeated = True
            await asyncio.sleep(_RETRY_SECONDS)

    async def _any_server(self) -> Server:
        while not (up := [server for server in self._servers if server.port is not None]):
            await asyncio.sleep(_RETRY_SECONDS)
        return self._chooser.choice(up)
