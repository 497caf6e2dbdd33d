"""The ways by which a command reaches the stored tables: by reading the database, writing it, or asking its server."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from typing import Protocol, TypeVar
from urllib.parse import urljoin

import aiohttp
import msgspec
import sqlalchemy as sa

from startable.engine.errors import BadInput
from startable.server.operator import search
from startable.server.operator.search import Listing, PageRequest
from startable.server.operator.stored_tables import Pruned, Pruning, StoredTables
from startable.store import database, queries, snapshot, summaries
from startable.store.lock import InUse
from startable.store.rows import StoreError
from startable.store.schema import table_summaries
from startable.store.shrinking import Shrunk
from startable.store.store import Store

T = TypeVar("T")

_PATIENCE = aiohttp.ClientTimeout(total=120, connect=10)


class Finder(Protocol):
    async def find(self, wanted: PageRequest) -> Listing: ...


class Pruner(Finder, Protocol):
    async def prune(self, wanted: Pruning) -> Pruned: ...

    async def shrink(self) -> Shrunk: ...


@asynccontextmanager
async def reading(place: str) -> AsyncIterator[Finder]:
    """Safe beside a server. It neither locks, upgrades nor changes a SQLite file."""
    if not database.is_postgres(place):
        with _opened(place) as connection:
            yield _Snapshot(connection)
        return
    with _opened(place) as connection:
        if not sa.inspect(connection).has_table(table_summaries.name):
            raise StoreError("an earlier version wrote it. Make a backup, and start the server once to upgrade it")
    async with writing(place) as stored:
        yield stored


@asynccontextmanager
async def writing(place: str) -> AsyncIterator[Pruner]:
    with _opened(place):  # or a mistyped path would become a new database
        pass
    try:
        store = Store(place)
    except InUse:
        raise StoreError(
            f"A server is using {database.path_of(place)}, so nothing was deleted. Go through it, by giving its "
            "address with --server and its key in STARTABLE_KEY, or use its page /operator, or stop it first."
        ) from None
    try:
        yield StoredTables(store)
    finally:
        await store.close()


@asynccontextmanager
async def through_server(url: str, key: str) -> AsyncIterator[Pruner]:
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {key}"}, timeout=_PATIENCE) as session:
        yield _Server(session, url)


@contextmanager
def _opened(place: str) -> Iterator[sa.Connection]:
    try:
        with snapshot.opened(place) as (connection, _):
            yield connection
    except snapshot.FAILURES as error:
        raise StoreError(f"Cannot read {database.shown(place)}: {snapshot.cause(error)}.") from error


class _Snapshot:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        summaries.shadow(connection)
        after: str | None = ""
        while after is not None:
            fresh, after = search.fresh_summaries(connection, after)
            summaries.put(connection, fresh)
        self._as_of = queries.now(connection)

    async def find(self, wanted: PageRequest) -> Listing:
        return search.find(self._connection, wanted, self._as_of)


class _Problem(msgspec.Struct):
    detail: str


class _Server:
    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._url = url

    async def find(self, wanted: PageRequest) -> Listing:
        return await self._post("tables", wanted, Listing)

    async def prune(self, wanted: Pruning) -> Pruned:
        return await self._post("prune", wanted, Pruned)

    async def shrink(self) -> Shrunk:
        return await self._post("shrink", {}, Shrunk)

    async def _post(self, route: str, body: object, kind: type[T]) -> T:
        """It follows no redirect, which would take the key elsewhere."""
        url = urljoin(self._url, f"ui/operator/{route}")
        try:
            async with self._session.post(url, data=msgspec.json.encode(body), allow_redirects=False) as reply:
                text = await reply.read()
            if reply.status != HTTPStatus.OK:
                raise BadInput(f"The server refused: {msgspec.json.decode(text, type=_Problem).detail}")
            return msgspec.json.decode(text, type=kind)
        except (aiohttp.ClientError, TimeoutError) as error:
            raise BadInput(f"Cannot reach {self._url}: {str(error) or 'it does not answer'}.") from None
        except msgspec.DecodeError:
            raise BadInput(
                f"{self._url} does not answer as startable does. Give the address of its home page."
            ) from None
