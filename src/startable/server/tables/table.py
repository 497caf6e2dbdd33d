"""A table in memory: it takes one change at a time, stores it, and only then tells anyone."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus

from startable.engine import internal
from startable.engine.records import Line
from startable.server import errors, metrics
from startable.server.bots import Bots
from startable.server.clock import AWAY_SECONDS, Clock
from startable.server.errors import Refusal, RulesFailed, conflict
from startable.server.tables import commands
from startable.server.tables.position import Change, Position
from startable.server.tables.subscribers import BACKLOG, Subscribers
from startable.server.tables.watchdog import Watchdog
from startable.server.workers.setups import Setup
from startable.store import queries
from startable.store.rows import Latest, News, StepRow, StepTaken, StoreError, TableRow
from startable.store.store import Store

LOG_LINES = 100
"""How much of the log the page shows. The record holds all of it."""
MAX_STEPS = 100_000
_MAX_REFLEXES = 200
_MAX_TRIES = 30

Lines = Iterable[tuple[int, Line]]
"""Lines of the log, with the steps that wrote them."""
Maker = Callable[[Position], Awaitable[Change | None]]


def setup_of(row: TableRow) -> Setup:
    return Setup(row.game, row.players, row.options, row.content)


def no_such_table() -> Refusal:
    return Refusal(HTTPStatus.NOT_FOUND, "There is no such table. The link is wrong, or its host has deleted it.")


async def nothing(_: Position) -> None:
    """As a change, this only lets what is due happen."""


class LiveTable:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        watchdog: Watchdog,
        thinkers: Bots,
        row: TableRow,
        position: Position,
        lines: Lines,
    ) -> None:
        self.store = store
        self.clock = clock
        self.bots = thinkers
        self.row = row
        self.game = position.state.game
        self.position = position
        self.log = deque(lines, maxlen=LOG_LINES)
        self._logged_from = position.step
        self.subscribers = Subscribers(position)
        self.last_used = clock.now()
        self.keeps = False
        """While the table is restless, this server runs its bots and its clock."""
        self.inherited = False
        """The last step is older than this server."""
        self.fault: str | None = None
        """What the players are told from when the rules fail until the next move."""
        self.gone: Refusal | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._lock = asyncio.Lock()
        self._pause_after = clock.longest_silence
        self._watchdog = watchdog
        self._suspensions_seen = watchdog.suspensions()
        self._refused_a_change = False
        """The database has failed since the last step, so a player may have tried in vain to move."""
        self._reported: object = None

    @property
    def busy(self) -> bool:
        return bool(self.subscribers) or self._lock.locked() or (self.keeps and self.position.restless)

    def seat_of(self, token: str | None) -> int:
        seat = self.position.meta.seat_of(token)
        if seat is None:
            problem = "That token is for no seat at this table." if token else "This needs your seat's token."
            raise Refusal(HTTPStatus.UNAUTHORIZED, problem)
        return seat

    def time_to_move(self, position: Position, seat: int | None) -> float | None:
        """What is left of the seat's own timer. Another's would tell when they made a secret move."""
        runs_out = None if seat is None else position.meta.runs_out.get(seat)
        return None if runs_out is None else max(0.0, runs_out - self.clock.wall_time())

    def time_to_react(self, position: Position, seat: int | None) -> float | None:
        """Until the seat's reaction window closes by itself."""
        closes = None if seat is None else position.meta.windows_close.get(seat)
        return None if closes is None else max(0.0, closes - self.clock.wall_time())

    async def change(self, make: Maker) -> Position:
        """`change_directly`, for a caller that may be cancelled, which must not cut a change short."""
        task = asyncio.create_task(self.change_directly(make))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(task)

    async def change_directly(self, make: Maker) -> Position:
        """The only way in which a table changes.

        A timed event that is due happens first, so a move is wholly before it or wholly after it. If another server
        stores a step first, `make` is asked again about the position after that.
        """
        began = time.perf_counter()
        async with self._lock:
            try:
                await self._retry_on_conflict(make)
                if internal.has_reflexes(self.game):
                    await self._answer_by_reflex()
            except RulesFailed as failure:
                await self._report(failure)
                raise
            except StoreError:
                self.doubt_the_clock()
                self._refused_a_change = True
                raise
            finally:
                self._publish()
            metrics.CHANGE_SECONDS.observe(time.perf_counter() - began)
            return self.position

    async def catch_up(self) -> None:
        """Takes in what other servers have stored."""
        seen = self.position
        latest = await self._read_latest()
        if latest is None or latest.steps or (self.position.restless and self.store.keeps(latest.keeper) != self.keeps):
            async with self._lock:
                await self._follow(latest if self.position is seen else await self._read_latest())
                self._publish()

    async def recall_log(self) -> None:
        """Only a page needs the lines from before the table was opened."""
        if first := self._logged_from:
            older = await self.store.read(queries.lines, self.row.id, first - 1, LOG_LINES)
            if self._logged_from == first:
                self.log, self._logged_from = deque([*older, *self.log], LOG_LINES), 0
        if self.gone is not None:
            raise self.gone.with_traceback(None)

    def take_over(self) -> None:
        self.keeps = True
        self._pause_after = 0.0 if self.inherited else AWAY_SECONDS

    def doubt_the_clock(self) -> None:
        self._pause_after = min(self._pause_after, AWAY_SECONDS)

    def tell_of(self, fault: str) -> None:
        self.fault = fault
        self.subscribers.redraw(programs_too=True)

    async def delete(self) -> None:
        async with self._lock:
            await self.store.delete_table(self.row.id)
            self.retire(no_such_table())

    def retire(self, reason: Refusal) -> None:
        """Whoever still holds this object is refused, so that one server never has two of a table."""
        self.gone = reason
        self.subscribers.dismiss(reason)
        self.on_change()

    async def close(self, reason: Refusal) -> None:
        """Lets the change in progress finish first."""
        async with self._lock:
            self.retire(reason)

    async def _retry_on_conflict(self, make: Maker) -> None:
        for _ in range(_MAX_TRIES):
            if self.gone is not None:
                raise self.gone.with_traceback(None)
            try:
                await self._give_back_lost_time()
                now = self.clock.now()
                if self.position.deadline is not None:
                    await self._let_time_pass(now)
                present = self.position.aged(now)
                if change := await make(present):
                    await self._commit(present, change)
                return
            except StepTaken:
                await self._follow(await self._read_latest())
        raise conflict("The table is changing too fast. Try again.")

    async def _give_back_lost_time(self) -> None:
        """Time in which this server could take no move counts against no clock, move timer or reaction window."""
        suspensions, meta = self._watchdog.suspensions(), self.position.meta
        suspended = suspensions != self._suspensions_seen and self.keeps
        if suspended and self.position.deadline is not None:
            await self._commit(self.position, commands.halt(self.position, "The server was away"))
        elif (suspended or self._refused_a_change) and (meta.runs_out or meta.windows_close):
            await self._commit(self.position, commands.rewind_timers(self.position))
        self._suspensions_seen, self._refused_a_change = suspensions, False

    async def _let_time_pass(self, now: float) -> None:
        if now - self.position.at > self._pause_after:
            await self._commit(self.position, commands.halt(self.position, "The server was away"))
        while self.position.deadline is not None and now - self.position.at >= self.position.deadline:
            try:
                await self._commit(*self.position.at_deadline())
            except RulesFailed as failure:
                await self._report(failure)
                await self._commit(self.position, commands.halt(self.position, "The rules failed when time ran out"))

    async def _commit(self, before: Position, change: Change) -> None:
        position, row = before.after(change, self.clock.wall_time())
        if position.step > MAX_STEPS and not (position.state.over and not before.state.over):
            if before.state.over or not (before.restless or position.restless or change.text == "resign"):
                raise conflict(f"A table holds at most {MAX_STEPS:,} steps. Resign to end the game.")
            position, row = before.after(commands.give_up(before, f"After {MAX_STEPS:,} steps the table is full."))
        wakes_or_rests = position.restless != before.restless
        await self.store.add_step(self.row.id, row, position.restless if wakes_or_rests else None)
        metrics.steps(self.row.game, row.kind).inc()
        self.keeps |= wakes_or_rests
        self._advance(position, row)

    def _advance(self, position: Position, row: StepRow) -> None:
        self.log.extend((row.step, line) for line in row.lines)
        self.position, self.inherited, self._pause_after = position, False, self.clock.longest_silence
        self.keeps &= position.restless
        if row.kind == "action":
            self.fault = None

    async def _read_latest(self) -> Latest | None:
        try:
            return await self.store.read(queries.latest, self.row.id, self.position.step, BACKLOG)
        except StoreError:
            self.doubt_the_clock()
            raise

    async def _follow(self, latest: Latest | None) -> None:
        if latest is None:
            self.retire(no_such_table())
            return
        rows = [row for row in latest.steps if row.step > self.position.step]
        if rows and rows[0].step > self.position.step + 1:
            self.log = deque(await self.store.read(queries.lines, self.row.id, rows[0].step - 1, LOG_LINES), LOG_LINES)
            self._logged_from = 0
        for row in rows:
            self._advance(Position.stored(self.game, row, self.clock.now() - latest.age), row)
            self.subscribers.show(self.position)
        if rows:  # another server was there meanwhile
            self._suspensions_seen = self._watchdog.suspensions()
        if rows and latest.age > AWAY_SECONDS:
            self.doubt_the_clock()
        if not self.store.keeps(latest.keeper):
            self.keeps = False
        elif not self.keeps:
            self.take_over()

    async def _answer_by_reflex(self) -> None:
        """The move before is already stored, so a failure here only means that the person is asked."""
        try:
            for _ in range(_MAX_REFLEXES):
                with errors.catching_rules_errors(self.position.state, "answering by a seat's settings"):
                    change = self.position.reflex()
                if change is None:
                    break
                await self._commit(self.position, change)
        except RulesFailed as failure:
            await self._report(failure)
        except (StoreError, Refusal):
            pass

    async def _report(self, failure: RulesFailed) -> None:
        self.tell_of(str(failure))
        if self._reported != (self.position.step, failure.doing, failure.inputs):
            self._reported = self.position.step, failure.doing, failure.inputs
            errors.log(failure, self.row, self.position.step)
            await self.store.announce(News(self.row.id, self.position.step, str(failure)))

    def _publish(self) -> None:
        self.subscribers.show(self.position)
        self.on_change()
