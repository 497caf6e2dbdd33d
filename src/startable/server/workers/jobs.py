"""Runs slow work that a request waits for, such as checking a pack or reading a record, in worker processes."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from startable.engine.errors import BadInput
from startable.server.limits import ConcurrencyLimit
from startable.server.workers.pool import Pool, TooLate, WorkerFailed

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_FROM_ONE_ADDRESS = 4
MAX_IN_ALL = 24
_WORKERS = 2
_MAX_CACHED = 32


class JobRunner:
    """Runs slow jobs in a pool of its own, so that they never keep a bot from thinking."""

    def __init__(self, busy: str) -> None:
        """`busy` is the refusal when too many jobs are under way."""
        self.pool = Pool(_WORKERS)
        self._from_one = ConcurrencyLimit(MAX_FROM_ONE_ADDRESS, busy)
        self._in_all = ConcurrencyLimit(MAX_IN_ALL, busy)
        self._tasks = LRUCache[Hashable, asyncio.Task[Any]](_MAX_CACHED)

    async def run(self, address: str, job: Callable[[], T], seconds: float, too_late: str, failed: str) -> T:
        """A user's file can make a job endless or fatal to its process. That is BadInput, with the message given."""
        with self._from_one.held(address), self._in_all.held():
            try:
                return await self.pool.run(address, job, seconds)
            except TooLate:
                raise BadInput(too_late) from None
            except WorkerFailed as error:
                logger.error("A job failed: %s", error)
                raise BadInput(failed) from None

    async def cached(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Does the work once, however many ask for it, and keeps the result unless it fails."""

        def drop_if_failed(done: asyncio.Task[T]) -> None:
            if done.cancelled() or done.exception():
                self._tasks.pop(key, None)

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            self._tasks[key].add_done_callback(drop_if_failed)
        result: T = await asyncio.shield(self._tasks[key])
        return result

    async def close(self) -> None:
        for task in list(self._tasks.values()):
            task.cancel()
        await self.pool.close()
