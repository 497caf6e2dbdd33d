"""Slow work that a request waits for. It has workers of its own, so it never keeps a bot from thinking."""

import asyncio
import hashlib
import logging
import pickle
from collections import Counter, OrderedDict
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from startable.engine.errors import BadInput
from startable.server.refusal import Refusal
from startable.server.workers.pool import Pool, TooLate, WorkerFailed

logger = logging.getLogger(__name__)

T = TypeVar("T")

MOST_FROM_ONE_ADDRESS = 4
MOST_IN_ALL = 24
_WORKERS = 2
_REMEMBERED = 32


class Chores:
    """The same job is run once, however many ask for it, and its outcome is remembered for a while."""

    def __init__(self) -> None:
        self.pool = Pool(_WORKERS)
        self._jobs: OrderedDict[bytes, asyncio.Task[Any]] = OrderedDict()
        self._waiting: Counter[str] = Counter()

    async def run(self, address: str, job: Callable[[], T], seconds: float, doing: str) -> T:
        """`doing` begins a sentence, as "Checking the pack" does."""
        key = hashlib.sha256(pickle.dumps(job)).digest()
        if key not in self._jobs:
            if self._waiting[address] >= MOST_FROM_ONE_ADDRESS or self._waiting.total() >= MOST_IN_ALL:
                raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "The server is busy with other packs. Try again soon.")
            self._waiting[address] += 1
            self._jobs[key] = task = asyncio.create_task(self._run(key, address, job, seconds, doing))
            task.add_done_callback(lambda done: done.cancelled() or done.exception())  # the asker may have gone
            if len(self._jobs) > _REMEMBERED:
                del self._jobs[next(other for other, task in self._jobs.items() if task.done())]
        self._jobs.move_to_end(key)
        try:
            result: T = await asyncio.shield(self._jobs[key])
        except BadInput as error:
            raise error.with_traceback(None) from None  # a remembered error would gather every asker's frames
        return result

    async def close(self) -> None:
        for task in self._jobs.values():
            task.cancel()
        await self.pool.close()

    async def _run(self, key: bytes, address: str, job: Callable[[], T], seconds: float, doing: str) -> T:
        try:
            return await self.pool.run(address, job, seconds)
        except BadInput:
            raise
        except Exception as error:
            del self._jobs[key]  # this may have been the moment's fault rather than the job's
            if isinstance(error, TooLate):
                cause = "A pack may be too large, or its games may never end."
                raise BadInput(f"{doing} took over {seconds:g} seconds, and was stopped. {cause}") from None
            if isinstance(error, WorkerFailed):
                logger.error("%s failed: %s", doing, error)
                raise BadInput(f"{doing} failed. The server's log says why.") from None
            raise
        finally:
            self._waiting -= Counter([address])
