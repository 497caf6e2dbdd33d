"""A table in memory: it takes one change at a time, stores it, and only then tells anyone."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from http import HTTPStatus

from startable.engine import internal
from startable.engine.records import Line
from startable.server import errors, metrics
from startable.server.bots import Bots
from startable.server.clock import AWAY_SECONDS, Clock
from startable.server.errors import Refusal, RulesFailed, conflict
from startable.server.logs import log_fields
from startable.server.tables import commands, credentials, missed_turns
from startable.server.tables.credentials import Credential
from startable.server.tables.milestones import Milestones
from startable.server.tables.position import Change, Position
from startable.server.tables.subscribers import BACKLOG, Subscribers
from startable.server.tables.suspensions import SuspensionDetector
from startable.server.workers.setups import Setup
from startable.store import queries
from startable.store.rows import Latest, News, StepRow, StepTaken, StoreError, TableRow
from startable.store.store import Store

logger = logging.getLogger(__name__)

LOG_LINES = 150
"""How much of the log the page shows. The record holds all of it."""
MAX_STEPS = 100_000
_MAX_REFLEXES = 200
_MAX_TRIES = 30

Lines = Iterable[tuple[int, Line]]
"""Lines of the log, with the steps that wrote them."""
OnStep = Callable[[str, Position, StepRow | None], None]
"""Hears of each step that this server stores, with its table's id. A new table comes with no row."""
MakeChange = Callable[[Position], Awaitable[Change | None]]


def setup_of(row: TableRow) -> Setup:
    return Setup(row.game, row.players, row.options, row.content)


def no_such_table() -> Refusal:
    return Refusal(HTTPStatus.NOT_FOUND, "There is no such table. The link is wrong, or its host has deleted it.")


async def no_change(_: Position) -> None:
    """Makes no change. Passing it to `LiveTable.change` only lets the timed events happen that are due."""


class LiveTable:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        detector: SuspensionDetector,
        bots: Bots,
        milestones: Milestones,
        row: TableRow,
        position: Position,
        lines: Lines,
    ) -> None:
        self.store = store
        self.clock = clock
        self.bots = bots
        self.row = row
        self.game = position.state.game
        self.position = position
        self.log = deque(lines, maxlen=LOG_LINES)
        self._logged_from = position.step
        self.subscribers = Subscribers(position)
        self.last_used = clock.now()
        self.runs_here = False
        """This server runs the table's bots, clock and timers. Of several servers, one does."""
        self.predates_server = False
        """The last step was stored before this server started."""
        self.fault: str | None = None
        """The message that players see after an error in the rules, until the next move."""
        self.gone: Refusal | None = None
        """Why this object takes no more changes: the table was deleted, or has left memory."""
        self.on_change: Callable[[], None] = lambda: None
        self.on_step: OnStep = lambda *_: None
        self.sign_outs = 0
        """The database's count of them, when this table was last read."""
        self._milestones = milestones
        self._lock = asyncio.Lock()
        self._pause_after = clock.longest_silence
        """A running clock is paused if this long has passed since it was last stored."""
        self._detector = detector
        self._suspensions_seen = detector.suspensions()
        self._refused_a_change = False
        """The database has failed since the last step, so a player may have tried in vain to move."""
        self._last_logged_failure: object = None

    @property
    def busy(self) -> bool:
        return bool(self.subscribers) or self._lock.locked() or (self.runs_here and self.position.restless)

    def seat_of(self, credential: Credential | None) -> int:
        return credentials.seat_of(self.position.meta, credential)

    def time_to_move(self, position: Position, seat: int | None) -> float | None:
        """The seconds left on the seat's move timer. Show it to that seat only: it tells of secret moves."""
        runs_out = None if seat is None else position.meta.runs_out.get(seat)
        return None if runs_out is None else max(0.0, runs_out - self.clock.wall_time())

    def time_to_react(self, position: Position, seat: int | None) -> float | None:
        """The seconds until the seat's reaction window closes by itself."""
        closes = None if seat is None else position.meta.windows_close.get(seat)
        return None if closes is None else max(0.0, closes - self.clock.wall_time())

    async def change(self, make: MakeChange) -> Position:
        """Applies and stores the change that `make` returns, then tells the subscribers. Nothing else changes a table.

        A timed event that is due happens first, so a move is wholly before it or wholly after it. If another server
        stores a step first, `make` is asked again about the position after that. It is shielded from cancellation.
        """
        task = asyncio.create_task(self._change(make))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())  # the caller may have gone
        return await asyncio.shield(task)

    async def _change(self, make: MakeChange) -> Position:
        began = time.perf_counter()
        async with self._lock:
            try:
                await self._retry_on_conflict(make)
                if internal.has_reflexes(self.game):
                    await self._answer_by_reflex()
                if self.position.meta.slow:
                    await self._end_missed_turns()
            except RulesFailed as failure:
                await self._report(failure)
                raise
            except StoreError:
                self.note_outage()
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
        if (
            latest is None
            or latest.steps
            or (self.position.restless and self.store.keeps(latest.keeper) != self.runs_here)
        ):
            async with self._lock:
                await self._follow(latest if self.position is seen else await self._read_latest())
                self._publish()

    async def load_older_log(self) -> None:
        """Loads the log's lines from before the table came into memory. Only a page needs them."""
        if first := self._logged_from:
            older = await self.store.read(queries.lines, self.row.id, first - 1, LOG_LINES)
            if self._logged_from == first:
                newer = (each for each in self.log if each[0] >= first)
                self.log, self._logged_from = deque([*older, *newer], LOG_LINES), 0
        if self.gone is not None:
            raise self.gone.with_traceback(None)

    def outdate_log(self) -> None:
        """Has the next page read all of the log from the store, where some of it may have been erased."""
        self._logged_from = self.position.step + 1

    def take_over(self) -> None:
        """Makes this server the one that runs the table."""
        self.runs_here = True
        self._pause_after = 0.0 if self.predates_server else AWAY_SECONDS

    def note_outage(self) -> None:
        """Notes that moves may not have got through, so that a long gap pauses a running clock."""
        self._pause_after = min(self._pause_after, AWAY_SECONDS)

    def show_fault(self, fault: str) -> None:
        self.fault = fault
        self.subscribers.redraw(programs_too=True)

    async def delete(self) -> None:
        async with self._lock:
            await self.store.delete_table(self.row.id)
            self.retire(no_such_table())
        logger.info("A table was deleted.", extra=log_fields(self.row.id))

    def retire(self, reason: Refusal) -> None:
        """Takes the table out of memory. Whoever still holds this object is refused, so there are never two."""
        self.gone = reason
        self.subscribers.dismiss(reason)
        self.on_change()

    async def close(self, reason: Refusal) -> None:
        """Retires the table once the change in progress has finished."""
        async with self._lock:
            self.retire(reason)

    async def _retry_on_conflict(self, make: MakeChange) -> None:
        for _ in range(_MAX_TRIES):
            if self.gone is not None:
                raise self.gone.with_traceback(None)
            try:
                await self._give_back_lost_time()
                now = self.clock.now()
                if self.position.deadline is not None:
                    await self._let_time_pass(now)
                present = self.position.advanced_to(now)
                if change := await make(present):
                    await self._commit(present, change)
                return
            except StepTaken:
                await self._follow(await self._read_latest())
        raise conflict("The table is changing too fast. Try again.")

    async def _give_back_lost_time(self) -> None:
        """Pauses the clock or restarts the timers, if the server was suspended or could not store a move."""
        suspensions, meta = self._detector.suspensions(), self.position.meta
        suspended = suspensions != self._suspensions_seen and self.runs_here
        if suspended and self.position.deadline is not None:
            await self._commit(self.position, commands.halt(self.position, "The server was away"))
        elif (suspended or self._refused_a_change) and (meta.quick_timer_runs or meta.windows_close):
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
        starts_or_stops = position.restless != before.restless
        also = self._milestones.queries(self.row, before, position)
        await self.store.add_step(self.row.id, row, position.restless if starts_or_stops else None, also)
        metrics.steps(self.row.game, row.kind).inc()
        self.runs_here |= starts_or_stops
        self._advance(position, row)
        self.on_step(self.row.id, position, row)

    def _advance(self, position: Position, row: StepRow) -> None:
        self.log.extend((row.step, line) for line in row.lines)
        self.position, self.predates_server, self._pause_after = position, False, self.clock.longest_silence
        self.runs_here &= position.restless
        if row.kind == "action":
            self.fault = None

    async def _read_latest(self) -> Latest | None:
        try:
            latest = await self.store.read(queries.latest, self.row.id, self.position.step, BACKLOG)
        except StoreError:
            self.note_outage()
            raise
        self.sign_outs = max(self.sign_outs, latest.sign_outs if latest else 0)
        return latest

    async def _follow(self, latest: Latest | None) -> None:
        """Moves on to the steps that other servers have stored."""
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
            self._suspensions_seen = self._detector.suspensions()
        if rows and latest.age > AWAY_SECONDS:
            self.note_outage()
        if not self.store.keeps(latest.keeper):
            self.runs_here = False
        elif not self.runs_here:
            self.take_over()

    async def _answer_by_reflex(self) -> None:
        """Plays the answers that people's settings give. If that fails, the person is simply asked."""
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

    async def _end_missed_turns(self) -> None:
        """If a seat cannot be given back now, the next change tries again."""
        with suppress(StoreError, Refusal):
            while change := missed_turns.hand_back(self.position):
                await self._commit(self.position, change)

    async def _report(self, failure: RulesFailed) -> None:
        self.show_fault(str(failure))
        if self._last_logged_failure != (self.position.step, failure.doing, failure.inputs):
            self._last_logged_failure = self.position.step, failure.doing, failure.inputs
            errors.log(failure, self.row, self.position.step)
            await self.store.announce(News(self.row.id, self.position.step, str(failure)))

    def _publish(self) -> None:
        self.subscribers.show(self.position)
        self.on_change()
