"""Executors that play batches in this process, or in others on this machine. `cluster` has one for Dask."""

import pickle
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

from startable.engine.errors import StartableError
from startable.processes import ChildProcess, Pipe

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_QUEUED_PER_WORKER = 4


class Job(Protocol[T_co]):
    """Numbered deals, any range of which can be played on its own. It is pickled for workers."""

    @property
    def game_package(self) -> str: ...

    def play(self, deals: range) -> T_co: ...


class Executor(Protocol):
    def __call__(self, job: Job[T], ranges: Iterable[range], /) -> Iterator[T]:
        """Plays those ranges of deals, and gives the batches back in the same order."""


class Pending(Protocol):
    def result(self) -> Any: ...


def in_order(
    job: Job[T], ranges: Iterable[range], submit: Callable[[bytes, int, int], Pending], workers: Callable[[], int]
) -> Iterator[T]:
    """Submits batches and yields their results in order. Few are pending at once, so memory does not grow."""
    pickled = pickle.dumps(job)
    pending: deque[Pending] = deque()
    for deals in ranges:
        pending.append(submit(pickled, deals.start, deals.stop))
        while len(pending) > _QUEUED_PER_WORKER * workers():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def in_process(job: Job[T], ranges: Iterable[range]) -> Iterator[T]:
    for deals in ranges:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not end up in the JSON
            batch = job.play(deals)
        yield batch


def play_pickled(pickled: bytes, start: int, stop: int) -> object:
    """Plays a batch in a worker. Each task carries its job, so workers need no set-up and can replace each other."""
    return _unpickle(pickled, threading.get_ident()).play(range(start, stop))


@lru_cache(maxsize=16)
def _unpickle(pickled: bytes, thread: int) -> Job[object]:
    """Cached by thread: a game's judgement may keep scratch state, which Dask's threads must not share."""
    job: Job[object] = pickle.loads(pickled)
    return job


@contextmanager
def local(workers: int) -> Iterator[Executor]:
    """An executor with that many processes. Each starts when it is first needed, and all are killed at the end."""
    if workers == 1:
        yield in_process
        return
    started: list[ChildProcess] = []
    own = threading.local()  # each thread waits on a process of its own
    stopping = threading.Event()

    def play(pickled: bytes, start: int, stop: int) -> object:
        if not hasattr(own, "process"):
            own.process = ChildProcess(_play_batches)
            started.append(own.process)
        if stopping.is_set():
            own.process.kill()
        try:
            own.process.pipe.send((pickled, start, stop))
            outcome: object = own.process.pipe.recv()
        except (EOFError, OSError):
            raise StartableError("A worker process died, perhaps for lack of memory. Try fewer --workers.") from None
        if isinstance(outcome, StartableError):
            raise outcome
        return outcome

    with ThreadPoolExecutor(workers) as threads:
        try:
            yield partial(in_order, submit=lambda *batch: threads.submit(play, *batch), workers=lambda: workers)
        finally:
            stopping.set()
            for process in started:
                process.kill()
            threads.shutdown(cancel_futures=True)
            for process in started:
                process.wait()


def _play_batches(parent: Pipe) -> None:
    while True:
        try:
            parent.send(play_pickled(*parent.recv()))
        except StartableError as error:
            parent.send(error)
