"""Runs queries off the event loop, and commits the writes that are waiting together."""

import asyncio
import zlib
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

import msgspec
import sqlalchemy as sa

from startable.store import database, queries
from startable.store.rows import StepRow, StepTaken, StoreError, TableRow

P = ParamSpec("P")
T = TypeVar("T")
_Write = Callable[[sa.Connection], None]


class Store:
    def __init__(self, place: str) -> None:
        self._engine = database.connect(place)
        self._waiting: list[tuple[_Write, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def read(self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        def run() -> T:
            try:
                with self._engine.connect() as connection:
                    return query(connection, *args, **kw)
            except (sa.exc.SQLAlchemyError, zlib.error, msgspec.DecodeError) as error:
                raise StoreError(f"The database cannot be read: {database.reason(error)}.") from error

        return await asyncio.to_thread(run)

    async def add_table(self, table: TableRow, first: StepRow, restless: bool) -> None:
        def write(connection: sa.Connection) -> None:
            queries.add_table(connection, table)
            queries.add_step(connection, table.id, first, restless)

        await self._write(write)

    async def add_step(self, table_id: str, step: StepRow, restless: bool) -> None:
        """Returns once the step is on disk. `restless` marks a table that goes on with nobody there."""
        await self._write(lambda connection: queries.add_step(connection, table_id, step, restless))

    async def add_upload(self, upload_id: str, body: bytes, most: int) -> None:
        await self._write(lambda connection: queries.add_upload(connection, upload_id, body, most))

    async def close(self) -> None:
        if self._writer is not None:
            await self._writer
        self._engine.dispose()

    async def _write(self, write: _Write) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await done

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            failures = await asyncio.to_thread(self._commit, [write for write, _ in batch])
            for (_, done), failure in zip(batch, failures, strict=True):
                if done.cancelled():
                    continue
                if failure is None:
                    done.set_result(None)
                else:
                    done.set_exception(failure)

    def _commit(self, writes: list[_Write]) -> list[StoreError | None]:
        try:
            with self._engine.begin() as connection:
                for write in writes:
                    write(connection)
        except sa.exc.IntegrityError:
            if len(writes) > 1:  # one table's conflict must not refuse the moves of the others
                return [self._commit([write])[0] for write in writes]
            return [StepTaken("Another server changed this table first.")]
        except Exception as error:
            return [StoreError(f"The database cannot be written: {database.reason(error)}.") for _ in writes]
        return [None] * len(writes)
