"""Saves what a command has played so far, so that it can resume after an interruption.

A checkpoint is a cache, with no stable format. Its name is a digest of all that decides the results, the code
included, and it is removed when its command ends.
"""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import msgspec

from startable.bots.catalog import read
from startable.engine import atomic, internal
from startable.lab.spec import Study
from startable.lab.stats.totals import Totals

_DAYS_KEPT = 30


@dataclass
class Checkpoint:
    totals: list[Totals]
    deals: int = 0
    seconds: float = 0.0
    rows: str = ""
    """The path of the file that the rows so far are in."""
    row_bytes: int = 0


@cache
def code_digest(game_package: str) -> str:
    """A digest of startable's code and the game's, which may be in another package, with their bots' weights."""
    digest = sha256()
    for package in ("startable", game_package):
        folder = Path(str(files(package)))
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("weights/*.json")], key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _fingerprint(study: Study) -> str:
    facts: list[object] = [code_digest(study.game_package), study.tracked, study.rows, study.stops_early]
    facts.append(sorted(study.plain_bots))
    for run in study.runs:
        game = run.game
        facts += [game.id, game.players, game.options, internal.content(game)]
        facts += [run.bots, run.games, hex(run.seed), run.noise, run.handout]
        recipes = [read(run.full_name(name)) for name in run.bots]
        facts += [Path(recipe.kind).expanduser().read_bytes() for recipe in recipes if recipe.is_own]
    return sha256(msgspec.json.encode(facts)).hexdigest()[:32]


class Checkpoints:
    def __init__(self, folder: Path | None = None, resume: bool = False) -> None:
        """Without a folder, nothing is kept."""
        self._folder = folder
        self._resume = resume
        self._open: dict[Path, Checkpoint] = {}
        self._saved: dict[Path, int] = {}
        self._row_files: list[Path] = []
        self.ignored_earlier = False
        """Whether this command had a checkpoint that was not used, for lack of --resume."""
        if folder is not None:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
            except OSError:
                self._folder = None

    def open(self, study: Study) -> Checkpoint:
        checkpoint = Checkpoint([Totals() for _ in study.runs])
        if self._folder is not None:
            path = self._folder / f"{_fingerprint(study)}.json"
            earlier = _read(path)
            if earlier and self._resume:
                checkpoint = earlier
            elif earlier:
                self.ignored_earlier = True
                self._row_files += [Path(earlier.rows)] if earlier.rows else []
            self._open[path], self._saved[path] = checkpoint, earlier.deals if earlier else 0
        if study.rows:
            if not checkpoint.rows:
                handle, checkpoint.rows = tempfile.mkstemp(".csv", dir=self._folder)
                os.close(handle)
            os.truncate(checkpoint.rows, checkpoint.row_bytes)
            self._row_files.append(Path(checkpoint.rows))
        return checkpoint

    def save(self) -> None:
        """Ignores a full disk, and never replaces a checkpoint that got further, in case --resume was forgotten."""
        for path, checkpoint in self._open.items():
            if self._saved[path] < checkpoint.deals:
                with suppress(OSError):
                    if checkpoint.rows:  # after a power cut, a checkpoint without its rows would be no use
                        with Path(checkpoint.rows).open("ab") as rows:
                            os.fsync(rows.fileno())
                    atomic.write(path, msgspec.json.encode(checkpoint))
                    self._saved[path] = checkpoint.deals

    @property
    def resumable(self) -> bool:
        return any(self._saved.values())

    def clear(self) -> None:
        """Removes this command's files, and those of commands abandoned long ago."""
        with suppress(OSError):
            for path in [*self._open, *self._row_files]:
                path.unlink(missing_ok=True)
        if self._folder:
            remove_abandoned(self._folder)


def remove_abandoned(folder: Path) -> None:
    """Removes the files and folders in a cache that have not changed for a long time."""
    with suppress(OSError):
        for path in folder.iterdir():
            if time.time() - path.stat().st_mtime > _DAYS_KEPT * 86400:
                (shutil.rmtree if path.is_dir() else os.unlink)(path)


def _read(path: Path) -> Checkpoint | None:
    try:
        checkpoint = msgspec.json.decode(path.read_bytes(), type=Checkpoint)
        whole = not checkpoint.rows or Path(checkpoint.rows).stat().st_size >= checkpoint.row_bytes
    except (OSError, msgspec.DecodeError):
        return None
    return checkpoint if whole else None
