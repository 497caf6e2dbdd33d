"""The tables that are in memory: loading them, following other servers' steps, and releasing idle ones."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import msgspec

from startable.engine.errors import BadInput, StartableError
from startable.server.bots import Bots
from startable.server.clock import Clock
from startable.server.errors import Refusal
from startable.server.ids import TABLE_ID
from startable.server.logs import log_fields
from startable.server.tables.milestones import Milestones
from startable.server.tables.position import Position
from startable.server.tables.scheduler import Scheduler
from startable.server.tables.suspensions import SuspensionDetector
from startable.server.tables.table import Lines, LiveTable, OnStep, no_change, no_such_table, setup_of
from startable.server.tables.waker import Waker
from startable.server.workers.setups import game_of
from startable.store import queries
from startable.store.erasure import ERASURES
from startable.store.rows import News, StoreError, TableRow
from startable.store.store import Store

logger = logging.getLogger(__name__)

MAX_IN_MEMORY = 1000
"""Beyond these, the table that has been idle longest leaves at once."""
REREAD_SECONDS = 1.0
_BOT_MOVES_AT_ONCE = 4
_RETRY_SECONDS = 60


class TableRegistry:
    def __init__(self, store: Store, clock: Clock, bots: Bots) -> None:
        self._store = store
        self._clock = clock
        self._detector = SuspensionDetector(clock)
        self._bots = bots
        self._tables: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._unread: dict[str, deque[News]] = {}
        self._closed = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._resuming = asyncio.Lock()
        self._failed: dict[str, float] = {}
        self._turns = asyncio.Semaphore(_BOT_MOVES_AT_ONCE)
        self.waker = Waker(store, clock, self.open)
        self.milestones = Milestones()
        self.milestones.add(self.waker.schedule)
        self.on_step: OnStep = lambda *_: None
        self.started_at = time.monotonic()
        store.listen(ERASURES, self._outdate_logs)

    def __len__(self) -> int:
        return len(self._tables)

    @property
    def running(self) -> int:
        return sum(table.runs_here and table.position.restless for table in self._tables.values())

    async def start(self) -> None:
        await self._store.follow(self._on_news, self._on_assigned)
        self._spawn(self._watch_for_suspensions())
        self._spawn(self.waker.poll())

    async def open(self, table_id: str) -> LiveTable:
        """The table at its last stored step, whichever server stored that."""
        table_id = table_id.lower()
        if not TABLE_ID.fullmatch(table_id):
            raise no_such_table()
        table = None if table_id in self._loading else self._tables.get(table_id)  # its clock may be about to pause
        read_afresh = table is None and table_id not in self._loading
        if read_afresh:
            self._loading[table_id] = self._spawn(self._load(table_id))
        table = table or await asyncio.shield(self._loading[table_id])
        if self._store.shared and not read_afresh:
            await table.catch_up()
        if table.gone is not None:
            raise Refusal(table.gone.status, str(table.gone))
        table.last_used = self._clock.now()
        return table

    def add(self, row: TableRow, position: Position, lines: Lines) -> LiveTable:
        """Puts in memory a table that this server has just stored."""
        if row.id not in self._tables:
            table = self._place(row, position, lines)
            table.runs_here = position.restless
            table.on_change()
        self.on_step(row.id, position, None)
        return self._tables[row.id]

    def in_memory(self) -> list[LiveTable]:
        return list(self._tables.values())

    def note_deletion(self, table_id: str) -> None:
        """For a table that was deleted in the store, and not through its `LiveTable`."""
        if table := self._tables.get(table_id):
            table.retire(no_such_table())
        else:
            self._on_news(News(table_id))  # it may be loading

    def release_idle(self, unused_since: float) -> None:
        for table in list(self._tables.values()):
            if table.last_used < unused_since and not table.busy:
                table.retire(_just_left())

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        stopping = Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.")
        await asyncio.gather(*(table.close(stopping) for table in list(self._tables.values())))

    async def _watch_for_suspensions(self) -> None:
        seen = 0
        while True:
            seen = await self._detector.next_suspension(seen)
            for table in self._tables.values():
                if table.runs_here:
                    self._spawn(table.change(no_change))

    def _place(self, row: TableRow, position: Position, lines: Lines) -> LiveTable:
        table = LiveTable(self._store, self._clock, self._detector, self._bots, self.milestones, row, position, lines)
        if len(self._tables) >= MAX_IN_MEMORY and (idle := [each for each in self._tables.values() if not each.busy]):
            min(idle, key=lambda each: each.last_used).retire(_just_left())
        scheduler = Scheduler(table, self._turns)

        def on_change() -> None:
            scheduler.update()
            if table.gone is not None:
                table.on_change = lambda: None
                del self._tables[table.row.id]

        table.on_change, table.on_step = on_change, self.on_step
        self._tables[table.row.id] = table
        return table

    async def _load(self, table_id: str) -> LiveTable:
        try:
            return await self._read_table(table_id)
        finally:
            del self._loading[table_id]

    async def _read_table(self, table_id: str) -> LiveTable:
        """Reads a table from its last step. No move is played again."""
        running_for = time.monotonic() - self.started_at  # before the read, however long that takes
        found = await self._store.read(queries.opening, table_id)
        if found is None:
            raise no_such_table()
        row, latest = found
        lines = [(last.step, line) for last in latest.steps for line in last.lines]
        made, before_start = self._clock.now() - latest.age, latest.age > running_for
        try:
            position = Position.stored(await asyncio.to_thread(game_of, setup_of(row)), latest.steps[0], made)
        except (BadInput, msgspec.DecodeError) as error:
            raise StoreError(f"This table is stored, but cannot be opened. {error}") from error
        if table_id in self._tables:
            return self._tables[table_id]
        table = self._place(row, position, lines)
        table.predates_server, table.sign_outs = before_start, latest.sign_outs
        table.note_outage()
        if self._store.keeps(latest.keeper):
            table.take_over()
        if position.restless:
            await table.change(no_change)
        return table

    def _outdate_logs(self) -> None:
        for table in self._tables.values():
            table.outdate_log()

    def _on_news(self, news: News | None) -> None:
        if news is None:
            for table in self._tables.values():
                table.note_outage()
                if table.busy:
                    self._note(News(table.row.id))
        elif news.table in self._tables or news.table in self._loading:
            self._note(news)

    def _note(self, news: News) -> None:
        """Queues a notice. Each table has one task for them, so that a single read answers however many pile up."""
        if news.table not in self._unread:
            self._unread[news.table] = deque()
            self._spawn(self._work_through_news(news.table))
        self._unread[news.table].append(news)

    async def _work_through_news(self, table_id: str) -> None:
        unread = self._unread[table_id]
        try:
            while unread:
                try:
                    await self._refresh(unread.popleft())
                except StoreError:
                    await asyncio.sleep(REREAD_SECONDS)
                    unread.clear()
                    unread.append(News(table_id))
        finally:
            del self._unread[table_id]

    async def _refresh(self, news: News) -> None:
        if news.table in self._loading:
            await asyncio.wait([self._loading[news.table]])
        if (table := self._tables.get(news.table)) is None:
            return
        if news.step is None or news.step > table.position.step:
            await table.catch_up()
        if news.fault and news.step == table.position.step:
            table.show_fault(news.fault)

    def _on_assigned(self, kept: set[str]) -> None:
        """Takes up the tables that the store says are this server's to run. That may be stale, so each is read."""
        if self._closed:
            return
        for table in self._tables.values():
            if (table.row.id in kept) != (table.runs_here and table.position.restless):
                self._note(News(table.row.id))
        if (absent := kept - self._tables.keys()) and not self._resuming.locked():
            self._spawn(self._resume(absent))

    async def _resume(self, table_ids: set[str]) -> None:
        async with self._resuming:
            for table_id in table_ids:
                if self._failed.get(table_id, 0.0) > time.monotonic():
                    continue
                try:
                    await self.open(table_id)
                except StartableError as error:
                    self._failed[table_id] = time.monotonic() + _RETRY_SECONDS
                    logger.error("A table could not be resumed: %s", error, extra=log_fields(table_id))

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[Any]) -> None:
        """Forgets a finished task. Its refusal, if any, has reached whoever waited for it."""
        self._tasks.discard(task)
        with suppress(asyncio.CancelledError, StartableError):
            task.result()


def _just_left() -> Refusal:
    return Refusal(HTTPStatus.CONFLICT, "The table had just left the server's memory. Try again.")
