"""Lists and prunes the tables of a store, a little at a time, so that play goes on."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import msgspec

from startable.engine.errors import BadInput
from startable.server.errors import Refusal
from startable.server.logs import log_fields
from startable.server.operator import search
from startable.server.operator.search import Amount, Listing, PageRequest, Search
from startable.store import queries, summaries
from startable.store.rows import StepTaken, StoreError
from startable.store.shrinking import Shrunk
from startable.store.store import Store

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 15 * 60
"""A server summarizes what has changed this often, so that no search has much to catch up on."""
MAX_KEPT_WHILE_SERVING = 200_000_000
"""In bytes. Moves wait while a file is rewritten, so a server shrinks none in which more remains."""
_LONGEST_REFRESH = 40.0
_PRUNING_SECONDS = 5.0
_DELETED_AT_ONCE = 10


class Pruning(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    search: Search
    as_of: Amount
    """That of the listing which showed these tables. Any that has changed since is spared."""


class Pruned(msgspec.Struct):
    count: int = 0
    size: int = 0
    more: bool = False
    """There was not time for all, so send the same again."""


def check_prunable(wanted: Search) -> None:
    if wanted.older_than is None and not wanted.ids:
        raise BadInput("To prune, say how long the tables must have been idle, or name them.")


class StoredTables:
    def __init__(self, store: Store, on_deleted: Callable[[str], None] | None = None) -> None:
        """`on_deleted` is for a server, which may have the table in memory."""
        self._store = store
        self._on_deleted = on_deleted
        self._refreshing = asyncio.Lock()

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            with suppress(StoreError):
                await self.refresh()

    async def refresh(self) -> None:
        async with self._refreshing:
            after: str | None = ""
            while after is not None:
                fresh, after = await self._store.read(search.fresh_summaries, after)
                if fresh:
                    with suppress(StepTaken):  # another server has summarized or deleted them meanwhile
                        await self._store.write(partial(summaries.put, fresh=fresh))

    async def find(self, wanted: PageRequest) -> Listing:
        if wanted.after is not None:
            return await self._store.read(search.find, wanted, wanted.after.as_of)
        try:
            async with asyncio.timeout(_LONGEST_REFRESH if self._on_deleted else None):
                await self.refresh()
        except TimeoutError:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The tables are still being measured. Try again.") from None
        return await self._store.read(search.find, wanted, await self._store.read(queries.now))

    async def prune(self, wanted: Pruning) -> Pruned:
        """Deletes each table only if its last step is still the one that was summarized."""
        check_prunable(wanted.search)
        matching = wanted.search.as_of(min(wanted.as_of, await self._store.read(queries.now)))
        pruned, after, ends = Pruned(), None, time.monotonic() + _PRUNING_SECONDS
        while batch := await self._store.read(summaries.page, matching, "oldest", after, _DELETED_AT_ONCE):
            if pruned.count and time.monotonic() > ends:
                pruned.more = True
                break
            deleted = await asyncio.gather(*(self._delete(each.id, each.step) for each in batch))
            pruned.count += sum(deleted)
            pruned.size += sum(each.size for each, gone in zip(batch, deleted, strict=True) if gone)
            after = summaries.place_of(batch[-1], "oldest")
        return pruned

    async def _delete(self, table_id: str, last_step: int) -> bool:
        if deleted := await self._store.delete_table(table_id, last_step):
            logger.info("A table was pruned.", extra=log_fields(table_id))
            if self._on_deleted:
                self._on_deleted(table_id)
        return deleted

    async def shrink(self) -> Shrunk:
        return await self._store.shrink(MAX_KEPT_WHILE_SERVING if self._on_deleted else None)
