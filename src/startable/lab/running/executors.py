"""Executors that play batches in this process, or in others on this machine. `cluster` has one for Dask."""

import pickle
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import Protocol

from startable.engine.errors import StartableError
from startable.lab.running.batch import Batch, play_batch, play_pickled
from startable.lab.spec import Study
from startable.processes import ChildProcess, Pipe

Executor = Callable[[Study, Iterable[range]], Iterator[Batch]]
"""Plays those ranges of deals, and gives the batches back in the same order."""

_QUEUED_PER_WORKER = 4


class Pending(Protocol):
    def result(self) -> Batch: ...


def in_order(
    study: Study, ranges: Iterable[range], submit: Callable[[bytes, int, int], Pending], workers: Callable[[], int]
) -> Iterator[Batch]:
    """Submits batches and yields their results in order. Few are pending at once, so memory does not grow."""
    pickled = pickle.dumps(study)
    pending: deque[Pending] = deque()
    for deals in ranges:
        pending.append(submit(pickled, deals.start, deals.stop))
        while len(pending) > _QUEUED_PER_WORKER * workers():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def in_process(study: Study, ranges: Iterable[range]) -> Iterator[Batch]:
    for deals in ranges:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not end up in the JSON
            batch = play_batch(study, deals)
        yield batch


@contextmanager
def local(workers: int) -> Iterator[Executor]:
    """An executor with that many processes. Each starts when it is first needed, and all are killed at the end."""
    if workers == 1:
        yield in_process
        return
    started: list[ChildProcess] = []
    own = threading.local()  # each thread waits on a process of its own
    stopping = threading.Event()

    def play(pickled: bytes, start: int, stop: int) -> Batch:
        if not hasattr(own, "process"):
            own.process = ChildProcess(_play_batches)
            started.append(own.process)
        if stopping.is_set():
            own.process.kill()
        try:
            own.process.pipe.send((pickled, start, stop))
            outcome: Batch | StartableError = own.process.pipe.recv()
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
