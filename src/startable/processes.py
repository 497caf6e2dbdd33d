"""Starts child processes, for the server's workers and for the lab.

A child knows its parent's games, leaves Ctrl-C to its parent, prints only to standard error, and never outlives it.
"""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.metadata import EntryPoint
from multiprocessing import util  # noqa: F401  (its exit handler, which waits for children, must run after ours)
from typing import Any, Literal, Protocol

from startable.engine import registry

Priority = Literal["normal", "low", "lowest"]

_NICENESS = {"low": 10, "lowest": 19}
_WINDOWS_PRIORITY_CLASS = {"low": 0x4000, "lowest": 0x40}
_BLAS_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
"""NumPy reads these when it is imported. Otherwise each child would start a thread for every core, and on many cores
those alone would use up the memory that a review is allowed."""
_NAME = "startable"
_SPAWN = multiprocessing.get_context("spawn")
"""The only way that every system has. It hands down no socket and no open database."""


class Pipe(Protocol):
    """The ends of a multiprocessing pipe are of one class on Windows and of another elsewhere."""

    def send(self, obj: Any) -> None: ...

    def recv(self) -> Any: ...

    def poll(self, timeout: float | None = 0.0) -> bool: ...


class ChildProcess:
    """Runs `main` with the other end of `pipe`. Once the child has ended, the pipe raises EOFError or OSError."""

    def __init__(self, main: Callable[[Pipe], None], priority: Priority = "normal") -> None:
        ours, theirs = _SPAWN.Pipe()
        games = {name: point.value for name, point in registry.installed().items()}
        self.pipe: Pipe = ours
        self._process = _SPAWN.Process(target=_run, args=(main, theirs, games, priority), name=_NAME)
        with theirs, _interrupts_blocked():
            self._process.start()
        self.pid = self._process.pid

    def is_alive(self) -> bool:
        """Asking also clears away a process that has ended."""
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()

    def wait(self) -> None:
        self._process.join()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spare_cores() -> int:
    """All but the one that the server needs, and at least one."""
    return max(1, cores() - 1)


def collect_garbage_rarely() -> None:
    """At Python's threshold of 700, collections take a fifth of a busy server's time, and it falls seconds behind.

    Every table's position is young, so even the youngest generation takes 0.2 s. At 300 moves a second, the 99th
    percentile of a move is 147 ms with a threshold of 100,000, and 70 ms with this one.
    """
    gc.set_threshold(500_000)


@atexit.register
def _kill_children() -> None:
    for process in multiprocessing.active_children():
        if process.name == _NAME:
            process.kill()


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A child that starts now inherits the block, so Ctrl-C during its imports prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(main: Callable[[Pipe], None], pipe: Pipe, games: Mapping[str, str], priority: Priority) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if priority != "normal":
        _lower_priority(priority)
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    with suppress(OSError):
        os.dup2(2, 1)  # what a game or a user's bot prints must not end up in the parent's JSON
    registry.installed().update({name: EntryPoint(name, games[name], registry.ENTRY_POINT_GROUP) for name in games})
    with suppress(EOFError, ConnectionError):
        main(pipe)


def _exit_with_parent() -> None:
    """Waits on the parent itself. On Windows, a read pending on standard input hangs any grandchild (CPython 78961)."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _lower_priority(priority: Priority) -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_PRIORITY_CLASS[priority])
    else:
        with suppress(OSError):
            os.nice(_NICENESS[priority])
