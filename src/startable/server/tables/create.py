"""Creates tables: new ones, rematches, and those that begin from another game."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Any

import msgspec

from startable.engine.errors import BadInput, unknown
from startable.engine.game import SEED_BITS, Game
from startable.engine.registry import find_title
from startable.server import errors
from startable.server.bots import Bots
from startable.server.clock import Clock
from startable.server.errors import Refusal, RulesFailed, conflict
from startable.server.ids import new_table_id, new_token, rematch_id
from startable.server.logs import log_fields
from startable.server.packs import PackLibrary
from startable.server.tables import commands, open_list, rated, rematches, seating, timers
from startable.server.tables.credentials import Credential
from startable.server.tables.meta import Pace, Seat, TableMeta
from startable.server.tables.names import all_named_apart, bot_name, person_name
from startable.server.tables.position import Begin, Change, Position, deal, opening
from startable.server.tables.registry import TableRegistry
from startable.server.tables.table import LiveTable, setup_of
from startable.server.workers.pack_jobs import LoadedContent
from startable.server.workers.setups import Setup, game_of
from startable.store import queries
from startable.store.players import Device
from startable.store.rows import StepTaken, TableRow
from startable.store.store import Store

logger = logging.getLogger(__name__)

MAX_RUNNING = 500
"""While bots or clocks run at this many tables, none is made for bots alone."""


class NewTable(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    seats: list[str]
    options: dict[str, Any] | None = None
    names: list[str | None] = []
    """For `human` seats, by seat."""
    seed: Annotated[int, msgspec.Meta(ge=0)] | None = None
    pace: Pace = "normal"
    timer: timers.Seconds | None = None
    packs: list[str] | None = None
    """None stands for all that the server was given for the game."""
    password: str | None = None
    rated: bool = False
    listed: bool = False


class TableCreator:
    def __init__(
        self, store: Store, tables: TableRegistry, packs: PackLibrary, bots: Bots, clock: Clock, max_tables: int | None
    ) -> None:
        self._store = store
        self._tables = tables
        self._packs = packs
        self._bots = bots
        self._clock = clock
        self._max_tables = max_tables

    async def create(
        self,
        request: NewTable,
        address: str,
        device: Device | None = None,
        contents: LoadedContent | None = None,
        drawn_seed: int | None = None,
    ) -> tuple[LiveTable, list[str | None]]:
        """Creates a table, and returns it with the tokens of its creator's seats. `contents` stand for any packs.

        `drawn_seed` is one that the server has drawn already, and has shown to nobody.
        """
        title = find_title(request.game)
        options = {name: value for name, value in (request.options or {}).items() if name != "players"}
        if (request.options or {}).get("players", len(request.seats)) != len(request.seats):
            raise BadInput(f"The option players disagrees with the {len(request.seats)} seats.")
        own_content = contents is not None or not set(request.packs or ()) <= set(self._packs.served(title.id))
        contents = contents or await self._packs.contents(address, title.id, request.packs)
        setup = await self._packs.set_up(address, contents, len(request.seats), options)

        seats, tokens = self.seats(request.seats, request.names, device)
        if request.rated:
            rated.check_new(title, seats, request.timer, request.seed is not None, own_content)
        if request.listed and not any(seat.open for seat in seats):
            raise BadInput("Only a table with an open seat can be listed.")

        def begin(game: Game, seed: int, fresh: TableMeta) -> Change:
            meta = open_list.listed(fresh, self._clock.wall_time()) if request.listed else fresh
            return deal(game, seed, msgspec.structs.replace(meta, rated=request.rated))

        row = TableRow(
            id=new_table_id(),
            game=setup.game,
            players=setup.players,
            options=setup.options,
            content=setup.content,
            pack=contents.name,
            changes=tuple(contents.changes),
            pictures=contents.pictures,
            seed=(drawn_seed or secrets.randbits(SEED_BITS)) if request.seed is None else request.seed,
            seed_chosen=request.seed is not None,
        )
        return await self.add(row, seats, request.pace, request.timer, begin), tokens

    async def rematch(
        self, table: LiveTable, credential: Credential | None, limited: bool, setup: Setup | None = None
    ) -> Position:
        """Sets the same people and bots at a new table, once however many ask.

        `limited` applies the rate limit. `setup` is for a game that differs from the finished one.
        """

        async def change(position: Position) -> Change | None:
            seat = table.seat_of(credential)
            if not position.state.over:
                raise conflict("The game is not over.")
            if position.meta.rematch:
                return None
            meta = position.meta
            paid_until = rematches.spend(meta, self._clock.wall_time()) if limited else 0.0

            def begin(game: Game, seed: int, fresh: TableMeta) -> Change:
                return deal(
                    game, seed, msgspec.structs.replace(fresh, rematches_paid_until=paid_until, rated=meta.rated)
                )

            row = replace(table.row, id=rematch_id(table.row.id), seed=secrets.randbits(SEED_BITS), seed_chosen=False)
            if setup is not None:
                row = replace(row, options=setup.options, content=setup.content)
            seats = seating.for_rated_rematch(meta, seat) if meta.rated else seating.for_rematch(meta)
            with suppress(StepTaken):
                await self.add(row, seats, meta.pace, meta.timer, begin)
            return commands.offer_rematch(position, seat, row.id)

        return await table.change(change)

    async def suggested(self, table: LiveTable, label: str, address: str) -> Setup:
        """The set-up of a game that the table's ending suggests."""
        if not table.position.state.over:
            raise conflict("The game is not over.")
        ending = table.position.ending
        offered = {game.label: game.options for game in ending.suggestions}
        if label not in offered:
            raise unknown("suggestion", label, offered)
        row = table.row
        contents = LoadedContent(row.game, row.content, (), [row.pack] if row.pack else ())
        return await self._packs.set_up(address, contents, row.players, {**table.game.options, **offered[label]})

    def seats(
        self, kinds: Sequence[str], names: Sequence[str | None], device: Device | None
    ) -> tuple[list[Seat], list[str | None]]:
        """Makes a new table's seats, and a token for each that is its creator's own.

        Those are bound to the device's player, whose name the first one has unless it is given another.
        """
        tokens = [new_token() if kind == "human" else None for kind in kinds]
        names = [*names, *[None] * len(kinds)]
        if device and "human" in kinds and not names[first := kinds.index("human")]:
            names[first] = device.name
        return [self._seat(n, kind, names[n], tokens[n], device) for n, kind in enumerate(kinds)], tokens

    def _seat(self, number: int, kind: str, name: str | None, token: str | None, device: Device | None) -> Seat:
        if token is not None:
            return Seat(person_name(name, number), host=True).given_to(token, device)
        if kind == "open":
            return Seat(person_name(None, number))
        return Seat(bot_name(number), bot=self._bots.accept(kind, "kind of seat", ["human", "open"]))

    async def add(
        self,
        row: TableRow,
        seats: Sequence[Seat],
        pace: Pace = "normal",
        timer: int | None = None,
        begin: Begin = deal,
    ) -> LiveTable:
        """Deals the game, stores the table with its first step, and puts it in memory."""
        for seat in seats:
            self._bots.check_plays(seat.bot, row.game)
        if all(seat.bot for seat in seats) and self._tables.running >= MAX_RUNNING:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "The server's bots are too busy for a table of their own.")
        if self._max_tables is not None and await self._store.read(queries.count_tables) >= self._max_tables:
            problem = f"This server keeps at most {self._max_tables:,} tables. Delete one, or ask its operator."
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, problem)
        game, seats = await asyncio.to_thread(game_of, setup_of(row)), all_named_apart(seats)
        try:
            position, first = opening(
                game, row.seed, seats, pace, self._clock.now(), timer, self._clock.wall_time(), begin
            )
        except RulesFailed as error:
            raise errors.no_deal(error, row) from error
        except (BadInput, Refusal):
            raise
        except Exception as error:
            raise errors.no_deal(error, row) from error
        timers.check(position.state, timer)
        await self._store.add_table(row, first, position.restless, self._tables.milestones.queries(row, None, position))
        logger.info("A table was made.", extra=log_fields(row.id, game=row.game, players=row.players))
        return self._tables.add(replace(row, pictures={}), position, [(first.step, line) for line in first.lines])
