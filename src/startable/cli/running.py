"""What `simulate`, `compare`, `tune` and `train` share: their flags, and running a session from a terminal."""

import json
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs
import typer
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.table import Table
from rich.text import Text

from startable.engine import packs
from startable.engine.errors import BadInput, StartableError
from startable.engine.registry import find_title
from startable.kit.drawing.phrases import capital, counted
from startable.lab import phrases, setups
from startable.lab.report import notable_games
from startable.lab.report.csv_export import seed_text
from startable.lab.running import cluster, executors
from startable.lab.running.checkpoints import Checkpoints
from startable.lab.running.session import EveryGameCrashed, Listener, Session
from startable.lab.setups import Setup
from startable.lab.simulate import Outputs
from startable.lab.spec import MAX_GAMES, Run
from startable.lab.stats.findings import Finding
from startable.lab.stats.totals import Totals

MAX_WORKERS = 256
INTERRUPTED = 130
CRASHES = Path("startable-crashes")
_PAIR = "KEY=VALUE"
_MAX_CRASHES_SHOWN = 3
_STYLES = {"warning": "yellow", "established": "green", "not established": "blue", "observed": "dim"}

GameId = Annotated[str, typer.Argument(help="A game's id, from `startable games`.")]
Players = Annotated[int | None, typer.Option(show_default="one for each bot, or the game's usual")]
Bots = Annotated[str, typer.Option(help="One bot fills every seat; several rotate through them.")]
Games = Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many games to play, with each variant or trial.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same figures.")]
Options = Annotated[list[str] | None, typer.Option("--option", metavar=_PAIR, help="A game option. Repeatable.")]
PackPath = Annotated[Path | None, typer.Option("--pack", help="A content pack.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar=_PAIR, help="Change one content value. Repeatable.")
]
Workers = Annotated[int | None, typer.Option(min=1, max=MAX_WORKERS, show_default="one for each core")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on from where the same command was interrupted.")]
StopEarly = Annotated[bool, typer.Option("--stop-early", help="Stop short of --games once the answer is known.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a page of findings and charts.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write a row for each game.")]
Records = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Where records of games go.", show_default="beside the report")
]


def setup_of(
    game: str, players: int | None, bots: str, options: list[str] | None, pack: Path | None, settings: list[str] | None
) -> Setup:
    title = find_title(game)
    given = dict(setups.pair("--option", text) for text in options or [])
    setup = Setup(title, players, given, [] if pack is None else [packs.read_pack(pack)], setups.bot_names(bots))
    for text in settings or []:
        setup = setup.with_setting(*setups.pair("--set", text))
    return setup


def outputs_of(report: Path | None, csv: Path | None, records: Path | None) -> Outputs:
    """Checks that the outputs can be written, so that a mistake is found before the games and not after."""
    for flag, path, suffixes in (("--report", report, (".html", ".htm")), ("--csv", csv, (".csv",))):
        if path is not None:
            check_writable(flag, path, suffixes)
    if records is None and report is not None:
        records = report.with_name(f"{report.stem}-games")
    if records is not None:
        for path in (report, csv):
            if path is not None and Path(os.path.realpath(records)).is_relative_to(os.path.realpath(path)):
                raise BadInput(f"--records takes a folder, but {path} is to be a file.")
        nearest = next(place for place in (records, *records.absolute().parents) if os.path.lexists(place))
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise BadInput(f"Records cannot go into {records}: {nearest} is not a folder that can be written to.")
    outputs = Outputs(report, csv, records)
    outputs.check()
    return outputs


def check_writable(flag: str, path: Path, suffixes: Sequence[str]) -> None:
    """Raises BadInput unless the file can be written. It must have a suffix given, so a typo cannot replace a pack."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{flag} takes a file whose name ends in {suffixes[0]}, not {path}.")
    try:
        existed = path.exists()
        path.open("ab").close()
        if not existed:
            path.resolve().unlink()  # not a link that leads to it
        elif path.is_file():  # it will be written under another name first
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


class _Terminal(Listener):
    def __init__(self, name: str) -> None:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
        left = TextColumn("{task.fields[left]}")
        self.bar = Progress(*columns, left, console=console(stderr=True), redirect_stdout=False)
        self._task = self.bar.add_task(name, total=None, left="")

    def progress(self, done: int, total: int, seconds_left: float | None) -> None:
        left = f"{phrases.duration(seconds_left)} left" if seconds_left else ""
        self.bar.update(self._task, completed=done, total=total, left=left)

    def say(self, sentence: str) -> None:
        self.bar.console.print(sentence, soft_wrap=True)

    def drawing(self) -> None:
        self.say("Drawing the report.")


def executor_for(
    workers: int | None, scheduler: str | None, say: Callable[[str], None]
) -> AbstractContextManager[executors.Executor]:
    """From now on, a request to terminate is taken like Ctrl-C."""
    if workers is not None and scheduler is not None:
        raise BadInput("Give --workers or --scheduler, not both.")
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    return executors.local(workers or _cores()) if scheduler is None else cluster.connect(scheduler, say)


@contextmanager
def session_for(
    name: str, workers: int | None, scheduler: str | None, resume: bool, outputs: Outputs
) -> Iterator[Session]:
    terminal, folder = _Terminal(name), outputs.records or CRASHES
    workers_or_cluster = executor_for(workers, scheduler, terminal.say)
    checkpoints = Checkpoints(platformdirs.user_cache_path("startable", appauthor=False) / "runs", resume)
    try:
        with workers_or_cluster as executor, terminal.bar:
            session = Session(executor, terminal, checkpoints)
            yield session
    except KeyboardInterrupt:
        terminal.say(f"Stopped.{_how_to_resume(checkpoints)}")
        raise typer.Exit(INTERRUPTED) from None
    except EveryGameCrashed as error:
        checkpoints.clear()
        run, totals = session.crashes[-1]
        totals.crashes = totals.crashes[:1]
        record = _save_crashes([(run, totals)], folder)[0].path
        raise StartableError(f"{error} Watch it with: startable replay {record}") from None
    except BadInput:
        checkpoints.clear()
        raise
    except (StartableError, OSError) as error:
        raise StartableError(f"{str(error).rstrip('.')}.{_how_to_resume(checkpoints)}") from None
    checkpoints.clear()
    if resume and not session.played_before:
        terminal.say("There was no interrupted run of this very command and version, so all was played anew.")
    if saved := _save_crashes(session.crashes, folder):
        count = sum(totals.crashed for _, totals in session.crashes)
        terminal.say(
            f"{counted(count, 'game')} crashed, and the figures leave them out. "
            f"`startable replay` opens their records: {saved[0].path.parent}"
        )
        for game in saved[:_MAX_CRASHES_SHOWN]:
            terminal.say(f"Game {game.index}, seed {game.seed}, {game.path.name}. {game.why}")


def _save_crashes(crashes: Sequence[tuple[Run, Totals]], folder: Path) -> list[notable_games.SavedGame]:
    try:
        return notable_games.crashes(crashes, folder)
    except OSError:  # an unwritable folder must not cost the run its figures
        return notable_games.crashes(crashes, Path(tempfile.mkdtemp(prefix=f"{CRASHES}-")))


def _how_to_resume(checkpoints: Checkpoints) -> str:
    return " To go on from there, run the same command with --resume." * checkpoints.resumable


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def print_json(found: object, session: Session) -> None:
    """Prints the result, with a key `crashes` if any game crashed."""
    tree = msgspec.to_builtins(found)
    if session.crashes:
        first = [
            {"game": crash.index, "seed": seed_text(run.seed_of(crash.index)), "error": crash.error}
            for run, totals in session.crashes
            for crash in totals.crashes
        ]
        tree["crashes"] = {"count": sum(totals.crashed for _, totals in session.crashes), "first": first}
    print(json.dumps(tree, indent=2))


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def table(first: str, *figures: str) -> Table:
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    made.add_column(first, overflow="fold")
    for figure in figures:
        made.add_column(figure, justify="right", no_wrap=True)
    return made


def print_table(made: Table) -> None:
    out = console()
    out.print()
    out.print(made)


def print_findings(game: str, pack: str, findings: Iterable[Finding]) -> None:
    out = console()
    out.print(f"{game} with {pack}" if pack else game, style="bold")
    for finding in findings:
        out.print()
        out.print(Text.assemble((f"{capital(finding.tone)}. ", _STYLES[finding.tone]), (finding.headline, "bold")))
        out.print(Padding(finding.detail, (0, 0, 0, 2), expand=False))


def print_paths(outputs: Outputs) -> None:
    for what, path in (("Report", outputs.report), ("Rows", outputs.csv), ("Records", outputs.records)):
        if path is not None and path.exists():
            console(stderr=True).print(f"{what}: {path}", soft_wrap=True)
