"""Runs queries off the event loop, and commits the writes that are waiting together."""

import asyncio
import secrets
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import msgspec
import sqlalchemy as sa

from startable.store import database, queries, snapshot
from startable.store.rows import News, Query, StepRow, StepTaken, StoreError, TableRow, Unconfirmed
from startable.store.shrinking import POSTGRES_ADVICE, Shrunk
from startable.store.sqlite_file import SqliteFile

if TYPE_CHECKING:
    from startable.store.postgres import Listener

P = ParamSpec("P")
T = TypeVar("T")

TIMEOUT_SECONDS = 12.0
"""How long to wait for a database that neither answers nor refuses."""
TRIAL_SECONDS = 1.0
"""After a failed write, health checks share the result of one test write for this long."""
_IDLE_CHECK_SECONDS = 1.0
_READERS = 4
_WRITES_PER_CHECKPOINT = 100
_CLOSE_SECONDS = 2.0
_BUSY_COMMIT_SECONDS = 0.02
"""The least time between commits while several writes wait. At 400 moves a second it saves 4 to 11% of the CPU."""


class _Write(msgspec.Struct, frozen=True):
    table: str
    before: Query[object] | None = None
    step: StepRow | None = None
    restless: bool | None = None
    news: News | None = None
    frees_space: bool = False
    after: Sequence[Query[object]] = ()


_Waiting = tuple[_Write, asyncio.Future[None]]


class Store:
    def __init__(self, place: str) -> None:
        self.place = place
        self.shared = database.is_postgres(place)
        """Whether other servers may be writing too."""
        self.server = secrets.randbits(62) + 1
        """This process's number, as the `keeper` column names it."""
        self._file = None if self.shared else SqliteFile(place)
        self._engine = self._file.writer if self._file else database.connect(place)
        self._reading = (
            self._file.reader if self._file else self._engine.execution_options(isolation_level="AUTOCOMMIT")
        )
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self.writing = 0
        """How many writes wait for their commit."""
        self._waiting: SimpleQueue[list[_Waiting] | None] = SimpleQueue()
        self._shrinks: SimpleQueue[tuple[int | None, Future[Shrunk]]] = SimpleQueue()
        self._gathered: list[_Waiting] = []
        self._committer: threading.Thread | None = None
        self._write_failed = False
        self._probe: tuple[float, asyncio.Future[None]] | None = None
        self._listener: Listener | None = None
        self._on_news: Callable[[News | None], None] = lambda _: None
        self._topics: dict[str, list[Callable[[], None]]] = {}

    async def follow(self, on_news: Callable[[News | None], None], on_kept: Callable[[set[str]], None]) -> None:
        """`on_kept` gets the unattended tables that this server must run: once, or if shared every second."""
        self._on_news = on_news
        if not self.shared:
            self._start_committer()
            on_kept(set(await self.read(queries.restless_tables)))
            return
        from startable.store.postgres import Listener

        on_loop: Callable[..., object] = asyncio.get_running_loop().call_soon_threadsafe
        self._listener = Listener(self._engine, self.server, partial(on_loop, self._tell), partial(on_loop, on_kept))
        self._listener.start()

    def listen(self, topic: str, callback: Callable[[], None]) -> None:
        """Calls back after any server's write on that topic, and whenever one may have been missed."""
        self._topics.setdefault(topic, []).append(callback)

    def _tell(self, news: News | None) -> None:
        for topic, callbacks in self._topics.items():
            if news is None or news.table == topic:
                for callback in callbacks:
                    callback()
        self._on_news(news)

    def keeps(self, keeper: int | None) -> bool:
        return not self.shared or keeper == self.server

    async def check_health(self) -> None:
        """Raises StoreError if a move could not be stored. It writes only while there is a reason to doubt that."""
        await self.read(self._ping)
        if self._write_failed or (self._file and self._file.reserve.released):
            if self._probe is None or time.monotonic() - self._probe[0] >= TRIAL_SECONDS:
                self._probe = time.monotonic(), asyncio.ensure_future(self._write(_Write("", queries.probe_write)))
            await asyncio.shield(self._probe[1])

    def _ping(self, connection: sa.Connection) -> None:
        queries.ping(connection)
        if self._file and self._file.reserve.disk_is_full():
            raise StoreError("The database's disk is full.")

    async def read(self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        def run(again: bool = True) -> T:
            try:
                if self._file:
                    self._file.check()
            except snapshot.FAILURES as error:
                raise self._failure(StoreError, "read", error) from error
            try:
                with self._reading.connect() as connection:
                    return query(connection, *args, **kw)
            except (OSError, sa.exc.SQLAlchemyError, zlib.error, msgspec.DecodeError) as error:
                if again and _was_dropped(error):
                    return run(again=False)
                raise self._failure(StoreError, "read", error) from error

        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._readers, run)
        except TimeoutError:
            raise StoreError("The database does not answer.") from None

    async def write(self, query: Query[T], topic: str | None = None) -> T:
        """Runs a query among the writes that are waiting, and returns its result once that is on disk.

        It holds up everyone's moves, so it must be quick, and it is run again if its transaction is.
        """
        results: list[T] = []
        news = News(topic) if topic else None
        await self._write(_Write("", lambda connection: results.append(query(connection)), news=news))
        return results[-1]

    async def add_table(
        self, table: TableRow, first: StepRow, restless: bool, also: Sequence[Query[object]] = ()
    ) -> None:
        adding = partial(queries.add_table, table=table)
        await self._write(_Write(table.id, adding, first, restless or None, after=also))

    async def add_step(
        self, table_id: str, step: StepRow, restless: bool | None, also: Sequence[Query[object]] = ()
    ) -> None:
        """Returns once the step is on disk, with whatever `also` writes in the same transaction.

        `restless` says that the table now goes on with nobody there, which makes this server its keeper, or that it
        no longer does. None changes neither.
        """
        await self._write(_Write(table_id, None, step, restless, News(table_id, step.step), after=also))

    async def delete_table(self, table_id: str, last_step: int | None = None) -> bool:
        """Returns whether it did. With `last_step`, it spares a table that has gone on since."""
        deleted: list[bool] = []

        def deleting(connection: sa.Connection) -> None:
            deleted.append(queries.delete_table(connection, table_id, last_step))

        await self._write(_Write(table_id, deleting, news=News(table_id), frees_space=True))
        return deleted[-1]

    async def shrink(self, most_kept: int | None) -> Shrunk:
        """Rewrites a SQLite file without its free space, unless more bytes than that remain. Writes wait meanwhile."""
        if self._file is None:
            return Shrunk(None, None, POSTGRES_ADVICE)
        self._start_committer()
        self._shrinks.put((most_kept, done := Future[Shrunk]()))
        self._waiting.put([])  # wakes the committer
        return await asyncio.wrap_future(done)

    async def add_upload(self, upload_id: str, body: bytes, most: int) -> None:
        await self.write(partial(queries.add_upload, upload_id=upload_id, body=body, most=most))

    async def announce(self, news: News) -> None:
        """Tells the other servers something that is not stored, if they can be reached."""
        if self.shared:
            with suppress(StoreError):
                await self._write(_Write(news.table, news=news))

    async def close(self) -> None:
        if self._listener is not None:
            self._listener.stop()
            await self.announce(News(""))  # wakes it
            await asyncio.to_thread(self._listener.join, _CLOSE_SECONDS)
        if self._committer is not None:
            self._queue_gathered()
            self._waiting.put(None)
            await asyncio.to_thread(self._committer.join, TIMEOUT_SECONDS if self._file else _CLOSE_SECONDS)
        self._readers.shutdown(wait=False, cancel_futures=True)
        if self._file is None:
            self._engine.dispose()
        elif self._committer is None:
            self._file.close()

    def _start_committer(self) -> None:
        if self._committer is None:
            self._committer = threading.Thread(target=self._commit_loop, name="committer", daemon=True)
            self._committer.start()

    async def _write(self, write: _Write) -> None:
        loop = asyncio.get_running_loop()
        self._start_committer()
        done = loop.create_future()
        self.writing += 1
        if not self._gathered:
            loop.call_soon(self._queue_gathered)  # with all the others of this turn of the loop
        self._gathered.append((write, done))
        try:
            await done
        finally:
            self.writing -= 1

    def _queue_gathered(self) -> None:
        asyncio.get_running_loop().call_later(TIMEOUT_SECONDS, _time_out, [done for _, done in self._gathered])
        self._waiting.put(self._gathered)
        self._gathered = []

    def _commit_loop(self) -> None:
        """The committing thread: commits all the waiting writes together, until it takes None from the queue."""
        taken: list[list[_Waiting] | None] = []
        written, began = 0, 0.0
        while None not in taken:
            taken = [self._next()]
            if self.writing > 1:
                time.sleep(max(0.0, began + _BUSY_COMMIT_SECONDS - time.monotonic()))
            began = time.monotonic()
            while not self._waiting.empty():
                taken.append(self._waiting.get())
            if batch := [each for some in taken for each in some or () if not each[1].done()]:
                batch.sort(key=lambda each: each[0].table)  # servers that take tables in one order cannot deadlock
                writes = [write for write, _ in batch]
                failures = self._commit(writes) if self._file is None else self._commit_to_file(self._file, writes)
                self._write_failed = any(failure and not isinstance(failure, StepTaken) for failure in failures)
                written += len(writes)
                with suppress(RuntimeError):  # the server is stopping
                    batch[0][1].get_loop().call_soon_threadsafe(self._report_results, batch, failures)
                if self._file and written >= _WRITES_PER_CHECKPOINT:  # little at a time, and after the replies
                    written = 0
                    self._file.checkpoint()
            while self._file and not self._shrinks.empty():
                self._shrink(self._file, *self._shrinks.get())
        if self._file:
            self._file.close()

    def _shrink(self, file: SqliteFile, most_kept: int | None, done: Future[Shrunk]) -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(file.shrink(most_kept))
            except snapshot.FAILURES as error:
                done.set_exception(self._failure(StoreError, "shrunk", error))

    def _next(self) -> list[_Waiting] | None:
        """Waits for writes. Meanwhile it looks at the file, so that a deleted one is rescued even if nobody plays."""
        while self._file:
            with suppress(Empty):
                return self._waiting.get(timeout=_IDLE_CHECK_SECONDS)
            with suppress(*snapshot.FAILURES):
                self._file.prepare_to_write()
                self._file.checkpoint()
        return self._waiting.get()

    def _report_results(self, batch: list[_Waiting], failures: Sequence[StoreError | None]) -> None:
        for (write, done), failure in zip(batch, failures, strict=True):
            unsure = done.done() or isinstance(failure, Unconfirmed)  # it may be stored, unknown to its writer
            if write.news and (unsure or write.news.table in self._topics):
                self._tell(write.news)
            if done.done():
                continue
            if failure is None:
                done.set_result(None)
            else:
                done.set_exception(failure)

    def _commit_to_file(self, file: SqliteFile, writes: list[_Write]) -> list[StoreError | None]:
        try:
            file.prepare_to_write()
        except snapshot.FAILURES as error:
            return [self._failure(StoreError, "written", error) for _ in writes]
        failures = self._commit(writes)
        return [
            self._retry_with_room(file, write, failure) if failure and _ran_out_of_space(failure) else failure
            for write, failure in zip(writes, failures, strict=True)
        ]

    def _retry_with_room(self, file: SqliteFile, write: _Write, failure: StoreError) -> StoreError | None:
        """Retries after a checkpoint, which lets the log reuse its space. Only a deletion may use the reserve."""
        try:
            if write.frees_space:
                file.reserve.release()
        except snapshot.FAILURES:
            return failure
        file.checkpoint()
        return self._commit([write])[0]

    def _commit(self, writes: list[_Write], again: bool = True) -> list[StoreError | None]:
        committing = False
        try:
            with self._engine.begin() as connection:
                self._execute(connection, writes)
                committing = True
        except Exception as error:
            if committing:
                unsure = self.shared and _was_dropped(error)
                return [self._failure(Unconfirmed if unsure else StoreError, "written", error) for _ in writes]
            # One write's trouble must not refuse the others' moves.
            if len(writes) > 1 and (_is_conflict_or_bad_data(error) or not isinstance(error, sa.exc.OperationalError)):
                return [self._commit([write])[0] for write in writes]
            # Two servers can race to store the same content or upload. The second try finds it there.
            if again and (_was_dropped(error) or (_is_conflict_or_bad_data(error) and writes[0].before)):
                return self._commit(writes, again=False)
            if isinstance(error, sa.exc.IntegrityError):
                return [StepTaken("Another server changed this table first.")]
            return [self._failure(StoreError, "written", error) for _ in writes]
        return [None] * len(writes)

    def _execute(self, connection: sa.Connection, writes: list[_Write]) -> None:
        for write in writes:
            if write.before is not None:
                write.before(connection)
        queries.add_steps(connection, [queries.step_values(write.table, write.step) for write in writes if write.step])
        for write in writes:
            for query in write.after:
                query(connection)
        changed = {write.table: write.restless for write in writes if write.restless is not None}
        queries.set_restless(connection, changed, self.server)
        if self.shared and (news := [write.news for write in writes if write.news]):
            from startable.store import postgres

            postgres.notify(connection, self.server, news)

    def _failure(self, kind: type[StoreError], doing: str, error: Exception) -> StoreError:
        """An error that players may read. It hides why a connection failed, since that names the host and user."""
        unreached = self.shared and isinstance(error, sa.exc.DBAPIError) and not _sqlstate(error)
        why = "it is out of reach" if unreached else database.reason(error)
        failure = kind(f"The database cannot be {doing}: {why}.")
        failure.__cause__ = error
        return failure


def _time_out(awaited: list[asyncio.Future[None]]) -> None:
    for done in awaited:
        if not done.done():
            done.set_exception(Unconfirmed("The database does not answer."))


def _sqlstate(error: Exception) -> str:
    """PostgreSQL's code for the error, if it gave one."""
    return getattr(getattr(error, "orig", None), "sqlstate", None) or ""


def _ran_out_of_space(failure: StoreError) -> bool:
    """Whether space ran out. SQLite reports a spent quota, and no room for the log's index, as I/O errors."""
    name = getattr(getattr(failure.__cause__, "orig", None), "sqlite_errorname", None)
    return name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


def _was_dropped(error: Exception) -> bool:
    return isinstance(error, sa.exc.DBAPIError) and error.connection_invalidated


def _is_conflict_or_bad_data(error: Exception) -> bool:
    rolled_back = _sqlstate(error).startswith("40")  # a deadlock
    return rolled_back or isinstance(error, sa.exc.IntegrityError | sa.exc.DataError)
