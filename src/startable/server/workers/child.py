"""A worker's own side: it runs one job at a time, each within its time limit."""

import faulthandler
import os
import traceback
from typing import Any, Literal

from startable.engine.errors import StartableError
from startable.processes import Pipe

Message = tuple[Literal["allow", "progress", "result", "refusal", "error"], Any]

_LAST_RESORT_SECONDS = 2
"""How long after its time a job ends itself, if no server is left to end it."""

_server: Pipe | None = None
_nowhere = -1


def in_worker() -> bool:
    return _server is not None


def allow(seconds: float) -> None:
    """Gives the running job this long from now, in place of what it had. Outside a worker it does nothing."""
    if _server is not None:
        # Compiled code that loops for ever lets no Python thread run, but this timer needs none.
        faulthandler.dump_traceback_later(seconds + _LAST_RESORT_SECONDS, exit=True, file=_nowhere)
        _server.send(("allow", seconds))


def report_progress(share: float) -> None:
    """Tells the server how much of the running job is done. Outside a worker it does nothing."""
    if _server is not None:
        _server.send(("progress", share))


def work(server: Pipe) -> None:
    global _server, _nowhere
    _server, _nowhere = server, os.open(os.devnull, os.O_WRONLY)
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
