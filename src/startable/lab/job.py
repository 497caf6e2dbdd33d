"""A run with its report in a process of the lowest priority, for a server that must stay responsive.

The job goes to that process on its standard input, and each status comes back as a line of JSON. When its
input closes, because the job was cancelled or the server died, the process ends, and its workers with it.
A job in the same folder goes on from its checkpoints.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Literal

import msgspec
from msgspec.structs import replace

from startable.bots.catalog import read
from startable.engine.errors import StartableError
from startable.engine.game import Game
from startable.lab import crews
from startable.lab.checkpoints import Checkpoints
from startable.lab.findings import crash_warning
from startable.lab.run import Run
from startable.lab.session import Listener, Session
from startable.lab.survey import Outputs, survey

REPORT = "report.html"
ROWS = "games.csv"
RECORDS = "report-games"
SCRATCH = "scratch"
"""The folder of checkpoints and temporary files, which is for the job's owner to remove."""

_LOWEST_PRIORITY = 19
_START = f"""
import os, pickle, signal, sys
for stop in (signal.SIGINT, signal.SIGTERM):  # for the server, which would otherwise take the job to have failed
    signal.signal(stop, signal.SIG_IGN)
if hasattr(os, "nice"):
    os.nice({_LOWEST_PRIORITY})
sys.path[:] = pickle.load(sys.stdin.buffer)
from {__name__} import work
work()
"""


class Status(msgspec.Struct, frozen=True):
    state: Literal["running", "drawing", "finished", "failed", "cancelled"] = "running"
    done: int = 0
    total: int = 0
    seconds_left: float | None = None
    notes: tuple[str, ...] = ()
    error: str = ""
    """Why it failed, or how many games crashed in a run that finished."""

    @property
    def going(self) -> bool:
        return self.state in ("running", "drawing")


def _outputs(folder: Path) -> Outputs:
    return Outputs(folder / REPORT, folder / ROWS, folder / RECORDS)


def _discreet(run: Run) -> Run:
    """Anyone with its link can read a job's results, so they name a user's bot by its file and not by its path."""
    names, folders = [], {}
    for given in run.bots:
        recipe, name = read(given), given
        if recipe.is_own:
            path = Path(recipe.kind).expanduser().absolute()
            name = path.name + given.strip().removeprefix(recipe.kind)
            folders[name] = path.parent
        names.append(name)
    return Run(run.game, tuple(names), run.games, run.seed, folders=folders)


class Job:
    def __init__(
        self,
        game: Game,
        bots: tuple[str, ...],
        games: int,
        seed: int,
        folder: Path,
        workers: int = 1,
        status: Status | None = None,
        on_status: Callable[[Status], None] = lambda _: None,
    ) -> None:
        """`status` is the one to begin with. `on_status` gets each later one, in another thread."""
        run = _discreet(Run(game, tuple(bots), games, seed))
        run.check(load_bots=False)
        _outputs(folder).check()
        (folder / SCRATCH).mkdir(parents=True, exist_ok=True)
        self.status = status or Status(total=games)
        order = pickle.dumps(sys.path) + pickle.dumps((run, folder, workers, self.status))
        self._on_status = on_status
        self._cancelled = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the server
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        self._follower = threading.Thread(target=self._follow, args=(order,), daemon=True)
        self._follower.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def cancel(self) -> None:
        self._cancelled = True
        self._process.kill()

    def wait(self, timeout: float | None = None) -> Status:
        self._follower.join(timeout)
        return self.status

    def _follow(self, order: bytes) -> None:
        process = self._process
        assert process.stdin is not None and process.stdout is not None
        with suppress(OSError, msgspec.DecodeError), process:
            process.stdin.write(order)
            process.stdin.flush()
            for line in process.stdout:
                self._update(msgspec.json.decode(line, type=Status))
        if self.status.going:
            if self._cancelled:
                self._update(replace(self.status, state="cancelled", seconds_left=None))
            else:
                error = "The run ended unexpectedly. The server's own output may say why."
                self._update(replace(self.status, state="failed", seconds_left=None, error=error))

    def _update(self, status: Status) -> None:
        self.status = status
        self._on_status(status)


class _Reporter(Listener):
    def __init__(self, channel: IO[bytes], status: Status) -> None:
        self._channel = channel
        self._status = status

    def update(self, **changes: object) -> None:
        self._status = replace(self._status, **changes)
        self._channel.write(msgspec.json.encode(self._status) + b"\n")
        self._channel.flush()

    def progress(self, done: int, total: int, seconds_left: float | None) -> None:
        self.update(done=done, total=total, seconds_left=seconds_left)

    def say(self, sentence: str) -> None:
        self.update(notes=(*self._status.notes, sentence))

    def drawing(self) -> None:
        self.update(state="drawing", seconds_left=None)


def work() -> None:
    """The other process."""
    run, folder, workers, status = pickle.load(sys.stdin.buffer)
    reporter = _Reporter(os.fdopen(os.dup(sys.stdout.fileno()), "wb"), status)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(target=_end_with, args=(_take_input(),), daemon=True).start()
    tempfile.tempdir = str(folder / SCRATCH)  # so that a cancelled job leaves nothing elsewhere
    try:
        run.check()
        with crews.local(workers) as crew:
            session = Session(crew, reporter, Checkpoints(folder / SCRATCH, resume=True))
            found = survey(session, run, _outputs(folder))
        if found.review is not None and found.review.totals.crashed:
            reporter.update(error=crash_warning(found.review.totals).headline)
        reporter.update(state="finished")
    except (StartableError, OSError) as error:
        reporter.update(state="failed", seconds_left=None, error=run.without_folders(str(error)))


def _take_input() -> int:
    """Moves standard input to a handle that workers do not inherit.

    On Windows, a process hangs as it starts if a read is pending on the input that it inherits (CPython issue 78961).
    """
    private = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return private


def _end_with(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)
