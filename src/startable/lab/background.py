"""Plays a run and writes its report in a process of the lowest priority, so that the server stays responsive.

Each new status comes back through a pipe. When that process is cancelled or the server dies, its workers end too.
A job in the same folder resumes from its checkpoints.
"""

import math
import signal
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from startable.bots.catalog import read
from startable.engine import internal
from startable.engine.errors import StartableError
from startable.engine.game import Game
from startable.engine.options import describe_options
from startable.lab import variants
from startable.lab.compare import run_comparison
from startable.lab.pieces.plan import PiecePlan
from startable.lab.running import executors
from startable.lab.running.checkpoints import Checkpoints
from startable.lab.running.session import Listener, Session
from startable.lab.simulate import Outputs, run_simulation
from startable.lab.spec import Run
from startable.lab.stats.findings import Finding, crash_warning
from startable.processes import ChildProcess, Pipe

REPORT = "report.html"
ROWS = "games.csv"
RECORDS = "report-games"
SCRATCH = "scratch"
"""The folder of checkpoints and temporary files, which is for the job's owner to remove."""
SMALL_RUN = 100
"""The games of a quick comparison with the original. With its pieces' games, it plays at most ten times as many."""


class Status(msgspec.Struct, frozen=True):
    state: Literal["running", "drawing", "finished", "failed", "cancelled"] = "running"
    done: int = 0
    total: int = 0
    seconds_left: float | None = None
    notes: tuple[str, ...] = ()
    error: str = ""
    """Why it failed, or how many games crashed in a run that finished."""
    findings: tuple[Finding, ...] = ()

    @property
    def going(self) -> bool:
        return self.state in ("running", "drawing")


def _outputs(folder: Path) -> Outputs:
    return Outputs(folder / REPORT, folder / ROWS, folder / RECORDS)


def _hide_bot_paths(run: Run) -> Run:
    """Names each user's bot by its file name alone, since anyone with the link can read a job's results."""
    names, folders = [], {}
    for given in run.bots:
        recipe, name = read(given), given
        if recipe.is_own:
            path = Path(recipe.kind).expanduser().absolute()
            name = path.name + given.strip().removeprefix(recipe.kind)
            folders[name] = path.parent
        names.append(name)
    return Run(run.game, tuple(names), run.games, run.seed, folders=folders, pack=run.pack)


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
        pack: str = "",
        compare: bool = False,
        seconds: float = math.inf,
    ) -> None:
        """`status` is the one to begin with. `on_status` gets each later one, in another thread.

        `pack` names the game's content. With `compare`, that is compared with the built-in content, piece by piece.
        It plays only the games that fit into `seconds`.
        """
        run = _hide_bot_paths(Run(game, tuple(bots), games, seed, pack=pack))
        run.check(load_bots=False)
        if compare:
            variants.against_original(run)
        _outputs(folder).check()
        (folder / SCRATCH).mkdir(parents=True, exist_ok=True)
        self.status = status or Status(total=games)
        self._on_status = on_status
        self._cancelled = False
        self._process = ChildProcess(_work, "lowest")
        self.pid = self._process.pid
        order = run, compare, folder, workers, self.status, seconds
        self._follower = threading.Thread(target=self._follow, args=[order], daemon=True)
        self._follower.start()

    def cancel(self) -> None:
        self._cancelled = True
        self._process.kill()

    def wait(self, timeout: float | None = None) -> Status:
        self._follower.join(timeout)
        return self.status

    def _follow(self, order: tuple[Run, bool, Path, int, Status, float]) -> None:
        with suppress(EOFError, OSError):
            self._process.pipe.send(order)
            while True:
                self._update(self._process.pipe.recv())
        self._process.wait()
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
    def __init__(self, channel: Pipe, status: Status) -> None:
        self._channel = channel
        self._status = status

    def update(self, **changes: object) -> None:
        self._status = replace(self._status, **changes)
        self._channel.send(self._status)

    def progress(self, done: int, total: int, seconds_left: float | None) -> None:
        self.update(done=done, total=total, seconds_left=seconds_left)

    def say(self, sentence: str) -> None:
        self.update(notes=(*self._status.notes, sentence))

    def drawing(self) -> None:
        self.update(state="drawing", seconds_left=None)


def _simulate(session: Session, run: Run, outputs: Outputs) -> Sequence[Finding]:
    return run_simulation(session, run, outputs).findings


def _compare(session: Session, run: Run, outputs: Outputs) -> Sequence[Finding]:
    plan = variants.against_original(run)
    plan.stops_early = True
    first = plan.variants[0].run
    defaults = {option.name: option.default for option in describe_options(internal.title(run.game))}
    pieces = PiecePlan(first, [name for name, value in first.game.options.items() if value != defaults[name]])
    pieces.choose(plan)
    return run_comparison(session, plan, pieces, outputs).findings


def _work(server: Pipe) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a service's stop reaches every process, and is not a failed run
    run, compare, folder, workers, status, seconds = server.recv()
    reporter = _Reporter(server, status)
    tempfile.tempdir = str(folder / SCRATCH)  # so that a cancelled job leaves nothing elsewhere
    try:
        run.check()
        with executors.local(workers) as executor:
            session = Session(executor, reporter, Checkpoints(folder / SCRATCH, resume=True), seconds)
            findings = (_compare if compare else _simulate)(session, run, _outputs(folder))
        crashed = [totals for each, totals in session.crashes if each.game is run.game and not each.noise]
        error = crash_warning(crashed[0]).headline if crashed else ""
        reporter.update(state="finished", error=error, findings=tuple(findings))
    except (StartableError, OSError) as error:
        reporter.update(state="failed", seconds_left=None, error=run.without_folders(str(error)))
