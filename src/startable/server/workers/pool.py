"""The server's side of its workers: starting them when needed, sharing them fairly, and ending late ones.

The standard library's pool cannot end one late job, and loses every job when one process dies.
"""

import asyncio
import heapq
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from startable.processes import ChildProcess, Pipe
from startable.server.workers import child

T = TypeVar("T")

STARTING_SECONDS = 60
"""For a process to start. No job's own time is spent on that."""


class WorkerFailed(Exception):
    """The job raised an unexpected error, or its process died. The message is for the log."""


class WorkerDied(WorkerFailed):
    """The job's process ended by itself."""


class TooLate(WorkerFailed):
    """The job used up its time, and its process was ended."""


class _Worker:
    """One process. `run` blocks, so it is called in a thread."""

    def __init__(self) -> None:
        self.ended = False
        self.last_used = time.monotonic()
        self._process: ChildProcess | None = None
        self._starting = threading.Lock()

    def run(self, job: Callable[[], T], seconds: float, on_progress: Callable[[float], None]) -> T:
        try:
            pipe = self._start()
            pipe.send((job, seconds))
            due = time.monotonic() + STARTING_SECONDS
            while pipe.poll(max(0.0, due - time.monotonic())):
                kind, value = pipe.recv()
                if kind == "allow":
                    due = time.monotonic() + value
                elif kind == "progress":
                    on_progress(value)
                else:
                    break
            else:
                self.end()
                raise TooLate("it ran out of time")
        except (EOFError, OSError) as error:
            self.end()
            raise WorkerDied("its process died") from error
        if kind != "result":
            raise value if kind == "refusal" else WorkerFailed(value)
        result: T = value
        return result

    @property
    def usable(self) -> bool:
        # Asking also clears away a process that has ended.
        return (self._process is None or self._process.is_alive()) and not self.ended

    def end(self) -> None:
        with self._starting:
            self.ended = True
            if self._process is not None:
                self._process.kill()

    def _start(self) -> Pipe:
        with self._starting:
            if self.ended:
                raise EOFError
            self._process = self._process or ChildProcess(child.work, "low")
            return self._process.pipe


class Pool:
    """At most `size` processes. When all are busy, the owner that has lately used least of their time goes next.

    That is start-time fair queueing: an owner's place in the queue is the time that its jobs have taken so far,
    and an owner that was away starts level with the job that last began.
    """

    def __init__(self, size: int) -> None:
        self._vacancies = size
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="worker")
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = itertools.count()
        self._used: dict[str, float] = {}
        self._level = 0.0

    async def run(
        self, owner: str, job: Callable[[], T], seconds: float, on_progress: Callable[[float], None] = lambda _: None
    ) -> T:
        """Runs `job`, which must pickle. Raises its own StartableError, or WorkerFailed. Cancelling ends its process.

        `seconds` count from when a process takes it up. `on_progress` is called in another thread.
        """
        place = max(self._level, self._used.get(owner, 0.0))
        await self._turn(place)
        self._level = max(self._level, place)
        self._idle = [worker for worker in self._idle if worker.usable]
        worker = self._idle.pop() if self._idle else _Worker()
        self._busy.add(worker)
        began = time.monotonic()
        try:
            return await asyncio.wrap_future(self._threads.submit(worker.run, job, seconds, on_progress))
        except asyncio.CancelledError:
            worker.end()
            raise
        finally:
            worker.last_used = time.monotonic()
            self._used = {other: used for other, used in self._used.items() if used > self._level}
            self._used[owner] = max(place, self._used.get(owner, 0.0)) + worker.last_used - began
            self._busy.remove(worker)
            self._idle.append(worker)
            self._pass_on()

    def release_idle(self, seconds: float) -> None:
        self._idle = [worker for worker in self._idle if worker.usable]
        for worker in self._idle:
            if time.monotonic() - worker.last_used >= seconds:
                worker.end()

    async def close(self) -> None:
        for _, _, turn in self._queue:
            turn.cancel()
        for worker in (*self._idle, *self._busy):
            worker.end()
        await asyncio.to_thread(self._threads.shutdown)

    async def _turn(self, place: float) -> None:
        if self._vacancies:
            self._vacancies -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (place, next(self._tickets), turn))
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # the turn had already come
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._queue:
            turn = heapq.heappop(self._queue)[-1]
            if not turn.done():
                turn.set_result(None)
                return
        self._vacancies += 1
        if not self._busy:
            self._used.clear()
