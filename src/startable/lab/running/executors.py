"""Who plays the batches: this process, or others on this machine. `cluster` has a third kind."""

import pickle
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from typing import Protocol

from startable.engine.errors import StartableError
from startable.lab.running.batch import Batch, play_batch, play_parcel
from startable.lab.spec import Study
from startable.processes import ChildProcess, Pipe

Crew = Callable[[Study, Iterable[range]], Iterator[Batch]]
"""Plays those ranges of deals, and gives the batches back in the same order."""

_QUEUED_A_WORKER = 4


class Pending(Protocol):
    def result(self) -> Batch: ...


def in_order(
    study: Study, ranges: Iterable[range], submit: Callable[[bytes, int, int], Pending], workers: Callable[[], int]
) -> Iterator[Batch]:
    """Only a few batches are ever under way, so memory does not grow with the run."""
    parcel = pickle.dumps(study)
    pending: deque[Pending] = deque()
    for deals in ranges:
        pending.append(submit(parcel, deals.start, deals.stop))
        while len(pending) > _QUEUED_A_WORKER * workers():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def alone(study: Study, ranges: Iterable[range]) -> Iterator[Batch]:
    for deals in ranges:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not end up in the JSON
            batch = play_batch(study, deals)
        yield batch


@contextmanager
def local(workers: int) -> Iterator[Crew]:
    """That many processes. Each is started when it is first needed, and all are killed at the end."""
    if workers == 1:
        yield alone
        return
    started: list[ChildProcess] = []
    own = threading.local()  # each thread waits on a process of its own
    stopping = threading.Event()

    def play(parcel: bytes, start: int, stop: int) -> Batch:
        if not hasattr(own, "process"):
            own.process = ChildProcess(_play_batches)
            started.append(own.process)
        if stopping.is_set():
            own.process.kill()
        try:
            own.process.pipe.send((parcel, start, stop))
            outcome: Batch | StartableError = own.process.pipe.recv()
        except (EOFError, OSError):
            raise StartableError("A worker process died, perhaps for lack of memory. Try fewer --workers.") from None
        if isinstance(outcome, StartableError):
            raise outcome
        return outcome

    with ThreadPoolExecutor(workers) as threads:
        try:
            yield lambda study, ranges: in_order(
                study, ranges, lambda *batch: threads.submit(play, *batch), lambda: workers
            )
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
            parent.send(play_parcel(*parent.recv()))
        except StartableError as error:
            parent.send(error)
