"""Who plays the batches: this process, or others on this machine. `cluster` has a third kind."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stdout, suppress
from multiprocessing.connection import Connection
from typing import Protocol

from startable.engine.errors import StartableError
from startable.lab.batch import Batch, play_batch, play_parcel
from startable.lab.run import Study

Crew = Callable[[Study, Iterable[range]], Iterator[Batch]]
"""Plays those ranges of deals, and gives the batches back in the same order."""

_QUEUED_A_WORKER = 4
_MOST_ON_WINDOWS = 61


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
    """The workers hold a lifeline, a pipe that closes when this process lets go or dies. Then they end."""
    if workers == 1:
        yield alone
        return
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    their_end, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _join, (their_end,))

    def submit(parcel: bytes, start: int, stop: int) -> Pending:
        with _interrupts_held():
            return pool.submit(_play, parcel, start, stop)

    try:
        yield lambda study, ranges: in_order(study, ranges, submit, lambda: workers)
        pool.shutdown()
    except BrokenProcessPool:
        raise StartableError("A worker process died, perhaps for lack of memory. Try fewer --workers.") from None
    finally:
        our_end.close()
        pool.shutdown()
        their_end.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts now inherits this, so Ctrl-C during its imports prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_playing = threading.Event()


def _join(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the main process stops the run
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _playing.wait(1)  # ending half-way through sending a result would leave the pool waiting for the rest
    os._exit(0)


def _play(parcel: bytes, start: int, stop: int) -> Batch:
    _playing.set()
    try:
        return play_parcel(parcel, start, stop)
    finally:
        _playing.clear()
