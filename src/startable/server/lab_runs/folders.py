"""Keeps each of the browser's lab runs in a folder, so that it outlives the server."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import msgspec

from startable.engine import atomic
from startable.lab.background import RECORDS, REPORT, ROWS, Status
from startable.store import database

CONTENT = "content.json"
_DETAILS = "run.json"
_RUN_ID = re.compile(r"[0-9a-f]{24}")


class Details(msgspec.Struct, frozen=True):
    """The contents of run.json. With content.json, it is all that is needed to show a run or to resume it."""

    game: str
    title: str
    players: int
    options: dict[str, Any]
    pack: str
    bots: tuple[str, ...]
    """The names that pages show."""
    recipes: tuple[str, ...]
    """The names that the bots are loaded by."""
    games: int
    seed: int
    made_at: float
    status: Status
    seconds: float = 0.0
    """How long it has run, over all restarts."""
    compare: bool = False
    """Whether its content is compared with the built-in one."""
    player: str = ""
    """The owner of the draft that it is about, who alone may read it. Empty for the operator's runs."""
    draft: str = ""
    revision: int = 0
    format: Literal[1] = 1


@dataclass(frozen=True)
class LabRun:
    folder: Path
    details: Details

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def status(self) -> Status:
        return self.details.status

    def files(self) -> list[str]:
        """The names of its results. No other name is ever looked up on the disk."""
        if self.status.state != "finished":
            return []
        return [REPORT, ROWS, *sorted(f"{RECORDS}/{path.name}" for path in (self.folder / RECORDS).glob("*.json"))]

    def save(self) -> None:
        atomic.write(self.folder / _DETAILS, msgspec.json.encode(self.details))


def root_for(place: str) -> Path:
    """The folder for the runs of the servers that use this database."""
    if not database.is_postgres(place):
        return database.side_file(database.path_of(place), "lab")
    state = os.environ.get("STATE_DIRECTORY", "").partition(":")[0]  # a systemd service may have no home
    data = Path(state) if state else database.default_path().parent
    return data / f"lab-{sha256(database.shown(place).encode()).hexdigest()[:12]}"


def read(root: Path, run_id: str) -> LabRun | None:
    """The run with that id, or None. One that is damaged or from a newer version is also None, and is left alone."""
    if _RUN_ID.fullmatch(run_id):
        with suppress(OSError, msgspec.DecodeError):
            return LabRun(root / run_id, msgspec.json.decode((root / run_id / _DETAILS).read_bytes(), type=Details))
    return None
