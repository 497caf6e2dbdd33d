"""All of a server's tables: making them, and bringing them in and out of memory."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any

import msgspec

from startable.engine.errors import BadInput, StartableError
from startable.engine.game import SEED_BITS
from startable.engine.registry import find_title
from startable.server import commands
from startable.server.clock import Clock
from startable.server.ledger import Pace, Seat, bot_name, hash_token, new_token, person_name
from startable.server.live import LiveTable, latest, setup_of
from startable.server.position import Change, Position, opening
from startable.server.refusal import Refusal, conflict
from startable.server.runs import Runs
from startable.server.shelf import Shelf
from startable.server.thinking import Thinkers
from startable.server.workers.setups import game_of
from startable.store import queries
from startable.store.rows import StoreError, TableRow
from startable.store.store import Store

logger = logging.getLogger(__name__)

IDLE_SECONDS = 600
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_ID_LENGTH = 16


class NewTable(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    seats: list[str]
    options: dict[str, Any] | None = None
    names: list[str | None] = []
    """For `human` seats, by seat."""
    seed: Annotated[int, msgspec.Meta(ge=0)] | None = None
    pace: Pace = "normal"
    packs: list[str] | None = None
    """None stands for all that the server was given for the game."""


class Hall:
    def __init__(
        self, store: Store, pack_paths: Sequence[Path] = (), clock: Clock | None = None, own_bots: Sequence[str] = ()
    ) -> None:
        self.thinkers = Thinkers(own_bots)
        self._clock = clock or Clock()
        self.store = store
        self.runs = Runs()
        self.shelf = Shelf(store, pack_paths)
        self._tables: dict[str, LiveTable] = {}
        self._opening = asyncio.Lock()

    async def create(self, request: NewTable, address: str) -> tuple[LiveTable, list[str | None]]:
        """A new table, and the tokens of its creator's seats."""
        title = find_title(request.game)
        options = {name: value for name, value in (request.options or {}).items() if name != "players"}
        if (request.options or {}).get("players", len(request.seats)) != len(request.seats):
            raise BadInput(f"The option players disagrees with the {len(request.seats)} seats.")
        contents = await self.shelf.contents(address, title.id, request.packs)
        setup = await self.shelf.set_up(address, contents, len(request.seats), options)

        tokens = [new_token() if kind == "human" else None for kind in request.seats]
        names = request.names + [None] * setup.players
        seats = [self._seat(n, kind, names[n], tokens[n]) for n, kind in enumerate(request.seats)]
        row = TableRow(
            id=_new_id(),
            game=setup.game,
            players=setup.players,
            options=setup.options,
            content=setup.content,
            pack=contents.name,
            changes=tuple(contents.changes),
            seed=secrets.randbits(SEED_BITS) if request.seed is None else request.seed,
            seed_chosen=request.seed is not None,
        )
        return await self._add(row, seats, request.pace), tokens

    async def rematch(self, table: LiveTable, token: str | None) -> Position:
        """Sets the same people and bots at a new table, once however many ask."""

        async def change(position: Position) -> Change | None:
            seat = table.seat_of(token)
            if not position.state.over:
                raise conflict("The game is not over.")
            if position.ledger.rematch:
                return None
            row = replace(table.row, id=_new_id(), seed=secrets.randbits(SEED_BITS), seed_chosen=False)
            await self._add(row, commands.seats_for_rematch(position.ledger), position.ledger.pace)
            return commands.offer_rematch(position, seat, row.id)

        return await table.change(change)

    async def open(self, table_id: str) -> LiveTable:
        table_id = table_id.lower()
        if table_id not in self._tables:
            async with self._opening:
                if table_id not in self._tables:
                    self._tables[table_id] = await self._load(table_id)
        table = self._tables[table_id]
        table.last_used = self._clock.now()
        return table

    async def keep(self) -> None:
        """Opens the tables that were moving when the server stopped, then keeps letting idle ones out of memory."""
        for table_id in await self.store.read(queries.restless_tables):
            try:
                await self.open(table_id)
            except StartableError as error:
                logger.error("A table could not be resumed: %s", error)
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            self.release_idle(self._clock.now() - IDLE_SECONDS)
            self.thinkers.pool.release_idle(IDLE_SECONDS)
            self.shelf.chores.pool.release_idle(IDLE_SECONDS / 10)
            await self.runs.cancel_overdue()

    def release_idle(self, unused_since: float) -> None:
        for table_id, table in list(self._tables.items()):
            if table.last_used < unused_since and not table.busy:
                del self._tables[table_id]

    async def close(self) -> None:
        await asyncio.gather(*(table.close() for table in self._tables.values()))
        await self.thinkers.pool.close()
        await self.shelf.chores.close()
        await self.runs.close()
        await self.store.close()

    def _seat(self, number: int, kind: str, name: str | None, token: str | None) -> Seat:
        if token is not None:
            return Seat(person_name(name, number), hash_token(token), host=True)
        if kind == "open":
            return Seat(person_name(None, number))
        return Seat(bot_name(number), bot=self.thinkers.accept(kind, "kind of seat", ["human", "open"]))

    async def _add(self, row: TableRow, seats: Sequence[Seat], pace: Pace) -> LiveTable:
        game = await asyncio.to_thread(game_of, setup_of(row))
        position, first = opening(game, row.seed, seats, pace, self._clock.now())
        await self.store.add_table(row, first, position.restless)
        lines = [(first.step, line) for line in first.lines]
        table = self._tables[row.id] = LiveTable(self.store, self._clock, self.thinkers, row, position, lines)
        return table

    async def _load(self, table_id: str) -> LiveTable:
        row = await self.store.read(queries.table, table_id)
        if row is None:
            raise Refusal(HTTPStatus.NOT_FOUND, "There is no such table. Check the link.")
        try:
            game = await asyncio.to_thread(game_of, setup_of(row))
            position, lines = await latest(self.store, table_id, game, self._clock.now())
        except (BadInput, msgspec.DecodeError) as error:
            raise StoreError(f"This table is stored, but cannot be opened. {error}") from error
        if position.deadline is not None:
            # A table whose clock runs never leaves memory, so the server has been down.
            position, step = position.after(commands.pause(position, None, commands.Command("pause")))
            await self.store.add_step(table_id, step, position.restless)
            lines = [*lines, *((step.step, line) for line in step.lines)]
        return LiveTable(self.store, self._clock, self.thinkers, row, position, lines)


def _new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
