"""The reviews that have been asked for. They run one at a time in a process of their own, and are kept in memory."""

import asyncio
import logging
from collections.abc import Hashable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache

from startable.engine.errors import StartableError
from startable.review import analysis
from startable.review.report import Review
from startable.server.limits import ConcurrencyLimit
from startable.server.replays import review_job
from startable.server.replays.library import Replay
from startable.server.workers.pool import Pool, TooLate, WorkerDied

logger = logging.getLogger(__name__)

MAX_FROM_ONE_ADDRESS = 2
MAX_IN_ALL = 8
MAX_SECONDS = 600.0
"""Only content that makes a game's moves many times as slow comes near it."""
_MAX_KEPT = 200


@dataclass
class ReviewRun:
    progress: float | None = None
    """The share that is done. None while it waits for its turn."""
    review: Review | None = None
    failure: str = ""


class Reviews:
    def __init__(self) -> None:
        self.pool = Pool(1)
        self._turn = asyncio.Lock()
        self._runs = LRUCache[Hashable, ReviewRun](_MAX_KEPT)
        self._tasks: set[asyncio.Task[None]] = set()
        self._from_one = ConcurrencyLimit(MAX_FROM_ONE_ADDRESS, "Wait for your other reviews to finish.")
        self._in_all = ConcurrencyLimit(MAX_IN_ALL, "The server is busy with other reviews. Try again soon.")

    def find(self, replay: Replay) -> ReviewRun | None:
        return self._runs.get(_key(replay))

    def start(self, replay: Replay, address: str) -> ReviewRun:
        """Begins a review, which goes on if the one who asked leaves."""
        analysis.check_length(replay.last + 1)
        with ExitStack() as trying:
            trying.enter_context(self._from_one.held(address))
            trying.enter_context(self._in_all.held())
            places = trying.pop_all()
        run = self._runs[_key(replay)] = ReviewRun()
        task = asyncio.create_task(self._complete(run, replay, places))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return run

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.pool.close()

    async def _complete(self, run: ReviewRun, replay: Replay, places: ExitStack) -> None:
        try:
            # The steps are read only when their turn has come, so a waiting review holds no memory.
            with places:
                async with self._turn:
                    run.review = await self._in_a_worker(run, replay)
        except StartableError as error:
            run.failure = str(error)
        except TooLate:
            run.failure = "The review took too long, and was stopped."
        except Exception:
            logger.exception("A review failed.")
            run.failure = "The review failed. The log has the details."

    async def _in_a_worker(self, run: ReviewRun, replay: Replay) -> Review:
        """Tries twice, since the system may end a process for reasons of its own."""

        def note(share: float) -> None:
            run.progress = share

        note(0.0)
        steps = await replay.steps()
        job = partial(review_job.review, replay.setup, steps, replay.names, analysis.EFFORT, replay.trusted)
        with suppress(WorkerDied):
            return await self.pool.run("", job, MAX_SECONDS, note)
        return await self.pool.run("", job, MAX_SECONDS, note)


def _key(replay: Replay) -> Hashable:
    """A review's words hold the players' names, and a forgotten player's must go."""
    return replay.path, tuple(replay.names)
