"""People who play one game after another, each with a page open."""

import asyncio
import itertools
import random
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache

import msgspec

import startable

from . import api, scripts
from .histories import History
from .pages import Page
from .processes import Server
from .requests import Client, Cookie, Refused, Unavailable
from .schedule import FAILURES

PLAYER_COUNTS = {
    "aristeia": (2,),
    "ether3d6": (3,),
    "masseffect": (4,),
    "reynoldsworld": (4, 3, 5, 2, 6),
    "void": (4, 3, 4),
}
"""Taken in turn, so that 300 tables seat 1,000."""
OPTIONS: dict[str, dict[str, str]] = {"ether3d6": {"clock": "real"}}
_LAST_SECONDS = 15
"""A timed event would take a game off its script, so the party leaves this long before one."""


class Party:
    def __init__(self, server: Server, games: Sequence[scripts.Script]) -> None:
        self.name = games[0].game.id
        self.players = games[0].game.players
        self.tables_opened = 0
        self._server = server
        self._scripts = deque(games)
        self._moves: list[tuple[int, str]] = []
        self._answering: str | None = None
        self._cookies: dict[int, str] = {}
        self._clients: list[Client] = []
        self._pages: list[Page] = []

    async def sit_down(self) -> None:
        """Opens a table for the next script."""
        while len(self._cookies) < self.players:
            with self._server.client(Cookie()) as client:
                self._cookies[len(self._cookies)] = await api.new_player(client)
        script, seats = self._scripts[0], ["human", *["open"] * (self.players - 1)]
        wanted = {"game": self.name, "seats": seats, "seed": script.seed, "options": OPTIONS.get(self.name, {})}
        with self._server.client(self._cookies[0]) as client:
            made = msgspec.json.decode(await client.fetch("POST", "/api/tables", wanted))
        self.table = api.Table(made["id"], self._cookies)
        for seat in range(1, self.players):
            with self._server.client(self._cookies[seat]) as client:
                await client.fetch("POST", f"{self.table.path}/seats/{seat}", {"name": f"Guest {seat}"})
        await scripts.keep_to_script(self._server, self.name, self.table)
        self._scripts.rotate(-1)
        self.tables_opened += 1
        self._moves, self._answering = script.moves[::-1], None

    def skip_ahead(self, history: History, share: float) -> None:
        """Plays that share of the game, and lets that share of its clock run, straight into the database."""
        for _ in range(int(share * len(self._moves))):
            history.move(*self._moves.pop())
        if (deadline := history.position.deadline) is not None:
            history.wait(share * max(0.0, deadline - 2 * _LAST_SECONDS))
        history.store()

    async def open_pages(self) -> None:
        assert self._server.port is not None
        self._clients = [self._server.client(cookie) for cookie in self._cookies.values()]
        self._pages = [Page(self._server.port, self.table, seat) for seat in self._cookies]
        for page in self._pages:
            await page.open()

    async def resume(self) -> None:
        """The server pauses a clock that it finds unattended."""
        if (await api.look(self._clients[0], self.table)).paused:
            reply = await api.command(self._clients[0], self.table, "resume")
            for page in self._pages:
                await page.shown(reply.step)

    async def move(self) -> float:
        """An unanswered move is sent again at the next turn. A new table each time would use up their rate limit."""
        seat, action = self._moves[-1]
        self._answering = self._answering or self._pages[seat].frame.prompt
        try:
            reply = await api.click(self._clients[seat], self.table, seat, action, self._answering)
        except Refused as refusal:
            if not isinstance(refusal, Unavailable):
                self._moves = []
            raise
        shown = max([await page.shown(reply.step) for page in self._pages])
        self._moves.pop()
        self._answering = None
        return shown

    async def get_ready(self) -> None:
        """Goes on to a new table if this one's script is over or has failed."""
        deadline = self._pages[0].frame.deadline if self._pages else None
        connected = self._pages and not any(page.closed for page in self._pages)
        if connected and self._moves and (deadline is None or deadline > _LAST_SECONDS):
            return
        self.leave()
        if deadline is not None:
            with self._server.client(self.table.tokens[0]) as client:
                await api.command(client, self.table, "pause")
        try:
            await self.sit_down()
            await self.open_pages()
        except (*FAILURES, asyncio.CancelledError):
            self.leave()
            raise

    def leave(self) -> None:
        for page in self._pages:
            page.close()
        for client in self._clients:
            client.close()
        self._pages, self._clients = [], []


def gather_parties(server: Server, count: int, moves_each: float) -> list[Party]:
    """The games in equal numbers. No deal is played twice until a party has made `moves_each` moves."""
    seeds = itertools.count(1)
    parties = []
    for number in range(count):
        turn, place = divmod(number, len(PLAYER_COUNTS))
        game_id, counts = list(PLAYER_COUNTS.items())[place]
        parties.append(Party(server, _scripts(_game(game_id, counts[turn % len(counts)]), seeds, moves_each)))
    random.Random(0).shuffle(parties)
    return parties


def _scripts(game: startable.Game, seeds: Iterator[int], moves: float) -> list[scripts.Script]:
    written = [scripts.write(game, next(seeds))]  # most of this one may be played before the timing begins
    while sum(len(script.moves) for script in written[1:]) < moves:
        written.append(scripts.write(game, next(seeds)))
    return written


@cache
def _game(game_id: str, players: int) -> startable.Game:
    return startable.load(game_id, players, None, **OPTIONS.get(game_id, {}))
