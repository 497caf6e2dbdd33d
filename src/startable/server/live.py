"""A table in memory: it takes one change at a time, stores it, and only then tells anyone."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus

from msgspec import UNSET

from startable.engine import referee
from startable.engine.chance import derive_seed
from startable.engine.game import Game
from startable.engine.records import Line
from startable.kit.drawing.clicks import Click
from startable.server import commands, undo
from startable.server.audience import Audience
from startable.server.clock import Clock
from startable.server.ledger import PACE_SECONDS, new_token
from startable.server.position import Change, Position
from startable.server.refusal import Refusal, conflict
from startable.server.thinking import Thinkers
from startable.server.workers.setups import Setup
from startable.store import queries
from startable.store.rows import StepTaken, StoreError, TableRow
from startable.store.store import Store

logger = logging.getLogger(__name__)

LOG_LINES = 400
"""How much of the log the page shows. The record holds all of it."""
HEARTBEAT_SECONDS = 2.0
"""A running clock is stored at least this often, which is the most that a crash can give back."""
MOST_BOT_MOVES = 10_000
"""In a row, with no move by a person."""
_RETRY_SECONDS = 2.0
_MOST_REFLEXES = 200
_MOVED_ON = "The table has moved on since you chose that. Look again, then move."

Lines = Iterable[tuple[int, Line]]
"""Lines of the log, with the steps that wrote them."""


async def latest(store: Store, table_id: str, game: Game, now: float) -> tuple[Position, Lines]:
    """Opening a table reads its last step and the end of its log. No move is played again."""
    last = await store.read(queries.step, table_id, None)
    return Position.stored(game, last, now), await store.read(queries.lines, table_id, last.step, LOG_LINES)


def setup_of(row: TableRow) -> Setup:
    return Setup(row.game, row.players, row.options, row.content)


class LiveTable:
    def __init__(
        self, store: Store, clock: Clock, thinkers: Thinkers, row: TableRow, position: Position, lines: Lines
    ) -> None:
        self.row = row
        self.thinkers = thinkers
        self.game = position.state._game
        self.clock = clock
        self.position = position
        self.log = deque(lines, maxlen=LOG_LINES)
        self.audience = Audience(position)
        self.last_used = clock.now()
        self._store = store
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._timer: asyncio.Task[None] | None = None
        self._timed = position
        self._publish()

    @property
    def busy(self) -> bool:
        return bool(self.audience) or self._lock.locked() or self.position.restless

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
            if prompt and prompt != position.ledger.prompts[seat] and prompt in position.ledger.prompts:
                raise Refusal(HTTPStatus.FORBIDDEN, "That prompt is another seat's.")
            raise conflict(_why_stale(position, seat))

        return await self.change(change)

    async def hint(self, token: str | None) -> tuple[str, Click]:
        """The seat's prompt, and what a strong bot would click. Nothing is stored, and nobody else is told."""
        seen, seat = self.position, self.seat_of(token)
        if (prompt := seen.prompt(seat)) is None:
            raise conflict(_why_stale(seen, seat))
        click = await self.thinkers.hint(self.row.id, setup_of(self.row), seen, seat)
        if self.position.prompt(seat) != prompt or click.actions[0] not in self.position.legal(seat):
            raise conflict("The table has moved on since you asked.")
        return prompt, click

    async def claim(self, seat: int, name: str | None) -> str:
        token = new_token()

        async def change(position: Position) -> Change:
            _refuse_if_over(position)
            return commands.claim(position, seat, name, token)

        await self.change(change)
        return token

    async def command(self, token: str | None, command: commands.Command) -> Position:
        if command.bot is not None:
            command.bot = self.thinkers.accept(command.bot)

        async def change(position: Position) -> Change:
            seat = self.seat_of(token)
            if command.command not in commands.TALK:
                _refuse_if_over(position)
            if command.command != "undo":
                return commands.IMMEDIATE[command.command](position, seat, command)
            if position.ledger.seats[seat].bot or position.ledger.paused:
                raise conflict(_why_stale(position, seat))
            if command.prompt not in (UNSET, position.prompt(seat)):
                raise conflict(_MOVED_ON)
            row = await self._store.read(queries.step, self.row.id, undo.starting_step(position.ledger.trail, seat))
            return commands.take_back(position, seat, self.game.from_json(row.state))

        return await self.change(change)

    async def change(self, make: Callable[[Position], Awaitable[Change | None]]) -> Position:
        """The only way in which a table changes. A caller that goes away cannot cut it short.

        A timed event that is due happens first, so a move is wholly before it or wholly after it.
        """

        async def run() -> Position:
            async with self._lock:
                try:
                    now = self.clock.now()
                    while self.position.deadline is not None and now - self.position.at >= self.position.deadline:
                        await self._commit(*self.position.at_deadline())
                    present = self.position.aged(now)
                    if change := await make(present):
                        await self._commit(present, change)
                    await self._answer_by_reflex()
                finally:
                    self._publish()
                return self.position

        return await asyncio.shield(run())

    async def close(self) -> None:
        """Lets the change in progress finish, and allows no other."""
        await self._lock.acquire()
        for task in (self._bots, self._timer):
            if task is not None:
                task.cancel()

    async def _commit(self, before: Position, change: Change) -> None:
        position, row = before.after(change)
        try:
            await self._store.add_step(self.row.id, row, position.restless)
        except StepTaken as error:
            self.position, lines = await latest(self._store, self.row.id, self.game, self.clock.now())
            self.log = deque(lines, maxlen=LOG_LINES)
            raise conflict(f"{error} Look again, then move.") from error
        self.log.extend((row.step, line) for line in row.lines)
        self.position = position

    async def _answer_by_reflex(self) -> None:
        """The move before is already stored, so a failure here only means that the person is asked."""
        try:
            for _ in range(_MOST_REFLEXES):
                if (change := self.position.reflex()) is None:
                    break
                await self._commit(self.position, change)
        except Exception:
            logger.exception("A seat's settings could not answer at step %s.", self.position.step)

    def _publish(self) -> None:
        self.audience.show(self.position)
        if self.position.bots_due and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._repeat(self._move_a_bot, lambda: bool(self.position.bots_due)))
        if self._timer is not None and self._timed is not self.position:
            self._timer.cancel()  # the deadline may have moved
            self._timer = None
        self._timed = self.position
        if self._timer is None and self.position.deadline is not None:
            self._timer = asyncio.create_task(self._repeat(self._tick, lambda: self.position.deadline is not None))

    async def _repeat(self, work: Callable[[], Awaitable[None]], wanted: Callable[[], bool]) -> None:
        while wanted():
            try:
                await work()
            except Refusal:
                continue
            except Exception as error:
                expected = isinstance(error, StoreError)
                logger.error("Step %s could not be made: %s", self.position.step + 1, error, exc_info=not expected)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _tick(self) -> None:
        seen = self.position
        await self.clock.sleep(seen.at + min(seen.deadline or 0.0, HEARTBEAT_SECONDS) - self.clock.now())

        async def change(position: Position) -> Change | None:
            quiet = position.step == seen.step and position.unrecorded > 0
            return Change("tick", None, "", position.state, position.ledger, []) if quiet else None

        await self.change(change)

    async def _move_a_bot(self) -> None:
        seen = self.position
        seat = seen.bots_due[0]
        hurried = seen.deadline is not None or referee.is_simultaneous(seen.state)
        # People need a moment to take in what the log just told, unless they have moves of their own to make.
        told = bool(self.log) and self.log[-1][0] == seen.step
        watched = not hurried or all(sitter.bot for sitter in seen.ledger.seats)
        pause_ends = time.monotonic() + (PACE_SECONDS[seen.ledger.pace] if told and watched else 0.0)
        seed = derive_seed(self.row.seed, f"bot/{seat}/{seen.step}")
        action = await self.thinkers.move(self.row.id, setup_of(self.row), seen, seat, seed, hurried)
        await asyncio.sleep(pause_ends - time.monotonic())

        async def change(position: Position) -> Change | None:
            if position.ledger.bot_moves >= MOST_BOT_MOVES and not position.state.over:
                return commands.give_up(position)
            stands = seat in position.bots_due and position.ledger.prompts[seat] == seen.ledger.prompts[seat]
            heeded = position.ledger.wishes == seen.ledger.wishes
            return position.play(seat, action) if stands and heeded and action in position.state.legal(seat) else None

        await self.change(change)


def _refuse_if_over(position: Position) -> None:
    if position.state.over:
        raise conflict("The game is over.")


def _why_stale(position: Position, seat: int) -> str:
    if position.state.over:
        return "The game is over."
    if not position.ledger.started:
        return "The game starts when every seat is taken."
    if position.ledger.paused:
        return "The game is paused."
    if position.ledger.seats[seat].bot:
        return "A bot is playing your seat."
    if position.prompt(seat) is None:
        return "It is not your turn."
    return _MOVED_ON
