"""A worker's own side: it runs one job at a time, at low priority, and never outlives the server."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import EntryPoint
from typing import Any, Literal, Protocol

from startable.engine import registry
from startable.engine.errors import StartableError

Message = tuple[Literal["allow", "progress", "result", "refusal", "error"], Any]

_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_LAST_RESORT_SECONDS = 2
"""How long after its time a job ends itself, if no server is left to end it."""


class Pipe(Protocol):
    """The ends of a multiprocessing pipe are of one class on Windows and of another elsewhere."""

    def send(self, obj: Any) -> None: ...

    def recv(self) -> Any: ...

    def poll(self, timeout: float | None = 0.0) -> bool: ...

    def close(self) -> None: ...


_server: Pipe | None = None
_nowhere = -1


def allow(seconds: float) -> None:
    """Gives the running job this long from now, in place of what it had. Outside a worker it does nothing."""
    if _server is not None:
        # Compiled code that loops for ever lets no Python thread run, but this timer needs none.
        faulthandler.dump_traceback_later(seconds + _LAST_RESORT_SECONDS, exit=True, file=_nowhere)
        _server.send(("allow", seconds))


def report(progress: object) -> None:
    if _server is not None:
        _server.send(("progress", progress))


def work(server: Pipe, games: Mapping[str, str]) -> None:
    """`games` are the server's entry points, so that both know the same games whatever is installed later."""
    global _server, _nowhere
    _server, _nowhere = server, os.open(os.devnull, os.O_WRONLY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the server ends its workers
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    _lower_priority()
    registry._installed().update({name: EntryPoint(name, games[name], registry.ENTRY_POINT_GROUP) for name in games})
    with suppress(EOFError, OSError):
        while True:
            job, seconds = server.recv()
            allow(seconds)
            outcome = _outcome(job)
            faulthandler.cancel_dump_traceback_later()
            server.send(outcome)


def _outcome(job: Any) -> Message:
    try:
        return "result", job()
    except StartableError as error:
        return "refusal", error
    except Exception:
        return "error", traceback.format_exc()


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(_NICENESS)
