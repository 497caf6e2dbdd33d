"""A table in memory: it takes one change at a time, stores it, and only then tells anyone."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from startable.bots.catalog import bot
from startable.engine.chance import derive_seed
from startable.engine.game import Game
from startable.engine.records import Line
from startable.server import commands, undo
from startable.server.ledger import PACE_SECONDS, new_token
from startable.server.position import Change, Position
from startable.server.refusal import Refusal, conflict
from startable.store import queries
from startable.store.rows import StepTaken, StoreError, TableRow
from startable.store.store import Store

logger = logging.getLogger(__name__)

LOG_STEPS = 300
"""How far back the log on the page reaches. The record holds all of it."""
MOST_WATCHERS = 100
_BACKLOG = 64
_RETRY_SECONDS = 2.0


Log = deque[tuple[int, Line]]
"""Lines with the steps that wrote them."""


async def latest(store: Store, table_id: str, game: Game) -> tuple[Position, Log]:
    """Opening a table reads its last step and the end of its log. No move is played again."""
    last = await store.read(queries.step, table_id, None)
    lines = await store.read(queries.lines, table_id, last.step - LOG_STEPS, last.step)
    return Position.stored(game, last), deque(lines)


class Watcher:
    """One connection's positions still to send. One that falls far behind skips the oldest."""

    def __init__(self, position: Position) -> None:
        self._positions = deque([position], maxlen=_BACKLOG)
        self._stirred = asyncio.Event()

    def offer(self, position: Position) -> None:
        self._positions.append(position)
        self._stirred.set()

    async def next(self) -> Position:
        while not self._positions:
            self._stirred.clear()
            await self._stirred.wait()
        return self._positions.popleft()


class LiveTable:
    def __init__(self, store: Store, row: TableRow, game: Game, position: Position, log: Log) -> None:
        self.row = row
        self.game = game
        self.log = log
        self.last_used = time.monotonic()
        self._store = store
        self._lock = asyncio.Lock()
        self._watchers: set[Watcher] = set()
        self._bots: asyncio.Task[None] | None = None
        self._publish(position)

    @property
    def busy(self) -> bool:
        return bool(self._watchers or self._lock.locked() or self.position.bots_due)

    def seat_of(self, token: str | None) -> int:
        seat = self.position.ledger.seat_of(token)
        if seat is None:
            problem = "That token is for no seat at this table." if token else "This needs your seat's token."
            raise Refusal(HTTPStatus.UNAUTHORIZED, problem)
        return seat

    async def act(self, token: str | None, prompt: str | None, action: str) -> Position:
        async def change(position: Position) -> Change | None:
            seat = self.seat_of(token)
            if prompt is not None and prompt == position.prompt(seat):
                return position.play(seat, action)
            if prompt and await self._store.read(queries.answer, self.row.id, seat, prompt) == action:
                return None  # a repeat of a request that was accepted
            raise conflict(_why_stale(position, seat))

        return await self.change(change)

    async def claim(self, seat: int, name: str | None) -> str:
        token = new_token()

        async def change(position: Position) -> Change:
            _refuse_if_over(position)
            return commands.claim(position, seat, name, token)

        await self.change(change)
        return token

    async def command(self, token: str | None, command: commands.Command) -> Position:
        async def change(position: Position) -> Change:
            seat = self.seat_of(token)
            _refuse_if_over(position)
            if command.command != "undo":
                return commands.IMMEDIATE[command.command](position, seat, command)
            if position.ledger.seats[seat].bot:
                raise conflict("A bot is playing your seat.")
            row = await self._store.read(queries.step, self.row.id, undo.starting_step(position.ledger.trail, seat))
            return commands.take_back(position, seat, self.game.from_json(row.state))

        return await self.change(change)

    async def change(self, make: Callable[[Position], Awaitable[Change | None]]) -> Position:
        """The only way in which a table changes. A caller that goes away cannot cut it short."""

        async def run() -> Position:
            async with self._lock:
                change = await make(self.position)
                if change is not None:
                    await self._commit(change)
                return self.position

        return await asyncio.shield(run())

    @contextmanager
    def watch(self) -> Iterator[Watcher]:
        if len(self._watchers) >= MOST_WATCHERS:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, f"A table takes at most {MOST_WATCHERS} connections.")
        watcher = Watcher(self.position)
        self._watchers.add(watcher)
        try:
            yield watcher
        finally:
            self._watchers.remove(watcher)
            self.last_used = time.monotonic()

    def stop(self) -> None:
        if self._bots is not None:
            self._bots.cancel()

    async def _commit(self, change: Change) -> None:
        position, row = self.position.after(change)
        try:
            await self._store.add_step(self.row.id, row, restless=bool(position.bots_due))
        except StepTaken as error:
            stored, self.log = await latest(self._store, self.row.id, self.game)
            self._publish(stored)
            raise conflict(f"{error} Look again, then move.") from error
        self.log.extend((row.step, line) for line in row.lines)
        while self.log and self.log[0][0] < row.step - LOG_STEPS:
            self.log.popleft()
        self._publish(position)

    def _publish(self, position: Position) -> None:
        self.position: Position = position
        for watcher in self._watchers:
            watcher.offer(position)
        if position.bots_due and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        while self.position.bots_due:
            # People need a moment to take in what the log just told, or to take it back.
            if self.log and self.log[-1][0] == self.position.step:
                await asyncio.sleep(PACE_SECONDS[self.position.ledger.pace])
            try:
                await self._move_a_bot(self.position)
            except Refusal:
                continue
            except StoreError as error:
                logger.error("A bot's move at step %s failed: %s", self.position.step, error)
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception:
                logger.exception("A bot's move at step %s failed.", self.position.step)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _move_a_bot(self, seen: Position) -> None:
        if not seen.bots_due:
            return
        seat = seen.bots_due[0]
        seed = derive_seed(self.row.seed, f"bot/{seat}/{seen.step}")
        try:
            action = await asyncio.to_thread(bot(str(seen.ledger.seats[seat].bot), seed).choose, seen.state, seat)
        except Exception:
            logger.exception("A bot could not choose at step %s, so it moves at random.", seen.step)
            action = bot("random", seed).choose(seen.state, seat)

        async def change(position: Position) -> Change | None:
            stands = seat in position.bots_due and position.ledger.prompts[seat] == seen.ledger.prompts[seat]
            return position.play(seat, action) if stands and action in position.state.legal(seat) else None

        await self.change(change)


def _refuse_if_over(position: Position) -> None:
    if position.state.over:
        raise conflict("The game is over.")


def _why_stale(position: Position, seat: int) -> str:
    if position.state.over:
        return "The game is over."
    if not position.ledger.started:
        return "The game starts when every seat is taken."
    if position.ledger.seats[seat].bot:
        return "A bot is playing your seat."
    if position.prompt(seat) is None:
        return "It is not your turn."
    return "The table has moved on since you chose that. Look again, then move."
