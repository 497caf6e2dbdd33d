"""The lab's runs that were started from the browser."""

import asyncio
import secrets
import shutil
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path

from startable.engine.game import Game
from startable.lab.job import RECORDS, REPORT, ROWS, Job
from startable.server.refusal import Refusal, conflict
from startable.server.workers.pool import spare_cores

FEWEST_GAMES = 10
MOST_GAMES = 100_000
MOST_HOURS = 6
KEPT_RUNS = 10


@dataclass(frozen=True)
class LabRun:
    id: str
    game: Game
    pack: str
    bots: Sequence[str]
    """As the pages name them."""
    games: int
    seed: int
    folder: Path
    job: Job
    began: float = field(default_factory=time.monotonic)

    @property
    def going(self) -> bool:
        return self.job.status.state in ("running", "drawing")

    def files(self) -> list[str]:
        """The names of its results. No other name is ever looked up on the disk."""
        if self.job.status.state != "finished":
            return []
        return [REPORT, ROWS, *sorted(f"{RECORDS}/{path.name}" for path in (self.folder / RECORDS).glob("*.json"))]


class Runs:
    def __init__(self) -> None:
        self._runs: dict[str, LabRun] = {}
        self._folder: Path | None = None
        self._starting = asyncio.Lock()

    def latest_first(self) -> list[LabRun]:
        return list(reversed(self._runs.values()))

    def find(self, run_id: str) -> LabRun:
        if run_id not in self._runs:
            reason = f"The server keeps its last {KEPT_RUNS} runs, until it stops."
            raise Refusal(HTTPStatus.NOT_FOUND, f"There is no such run. {reason}")
        return self._runs[run_id]

    async def start(self, game: Game, pack: str, bots: Sequence[tuple[str, str]], games: int, seed: int) -> LabRun:
        """`bots` are pairs: the name to show, and the name that makes the bot."""
        async with self._starting:
            if any(run.going for run in self._runs.values()):
                raise conflict("One run goes at a time. Wait for it, or cancel it.")
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="startable-lab-"))
            run_id = secrets.token_hex(12)
            folder, (shown, made) = self._folder / run_id, zip(*bots, strict=True)
            job = await asyncio.to_thread(Job, game, made, games, seed, folder, spare_cores())
            run = self._runs[run_id] = LabRun(run_id, game, pack, shown, games, seed, folder, job)
            for old in self.latest_first()[KEPT_RUNS:]:
                await asyncio.to_thread(shutil.rmtree, self._runs.pop(old.id).folder, ignore_errors=True)
            return run

    async def cancel(self, run: LabRun) -> None:
        if run.going:
            run.job.cancel()
            await asyncio.to_thread(run.job.wait)

    async def cancel_overdue(self) -> None:
        for run in self.latest_first():
            if time.monotonic() - run.began > MOST_HOURS * 3600:
                await self.cancel(run)

    async def close(self) -> None:
        for run in self.latest_first():
            await self.cancel(run)
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
