"""Starts the browser's lab runs, one at a time, and resumes one that a restart interrupted.

Servers on one machine may share a database, and so its runs. The one that plays a run holds a lock on their folder.
"""

import asyncio
import logging
import math
import secrets
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout
from msgspec.structs import replace

from startable.engine import atomic, internal
from startable.lab.background import SCRATCH, Job, Status
from startable.processes import spare_cores
from startable.server.errors import Refusal, conflict
from startable.server.lab_runs import folders
from startable.server.lab_runs.folders import CONTENT, Details, LabRun
from startable.server.workers.setups import Setup, game_of
from startable.store.drafts import Draft

logger = logging.getLogger(__name__)

MIN_GAMES = 10
MAX_GAMES = 100_000
MAX_HOURS = 6
KEPT_RUNS = 10
_SECONDS_BETWEEN_SAVES = 2.0
_RESTARTED = "The server restarted during this run."


class Allowance(NamedTuple):
    """What one kind of run may use. Each kind has a folder and a lock of its own, so neither waits for the other."""

    folder: str
    kept: int
    seconds: float
    workers: Callable[[], int]
    playing_seconds: float = math.inf
    """It reports on the games that fit into these. At `seconds`, it is cancelled."""


FOR_OPERATOR = Allowance("", KEPT_RUNS, MAX_HOURS * 3600, spare_cores)
FOR_DRAFTS = Allowance("drafts", kept=50, seconds=600, workers=lambda: 1, playing_seconds=480)


class _Attempt:
    """A run while this server plays it. It releases the lock when the job ends."""

    def __init__(self, run: LabRun, lock: FileLock, allowance: Allowance) -> None:
        self.run = run
        self._lock = lock
        self._saved_at = time.monotonic()
        self._began = self._saved_at - run.details.seconds
        self._interrupted = False
        details = run.details
        options, content = msgspec.json.encode(details.options).decode(), (run.folder / CONTENT).read_bytes()
        game = game_of(Setup(details.game, details.players, options, content))
        self._job = Job(
            game,
            details.recipes,
            details.games,
            details.seed,
            run.folder,
            allowance.workers(),
            run.status,
            self._record,
            details.pack,
            details.compare,
            allowance.playing_seconds - details.seconds,
        )

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    async def end(self, permanently: bool) -> None:
        self._interrupted = not permanently
        self._job.cancel()
        await asyncio.to_thread(self._job.wait)

    def _record(self, status: Status) -> None:
        """Keeps a new status, and saves it now and then. It is called in the job's thread."""
        ended = not status.going
        if self._interrupted and status.state == "cancelled":
            status = replace(status, state="running")
        run = LabRun(self.run.folder, replace(self.run.details, status=status, seconds=self.seconds))
        if ended or time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._saved_at = time.monotonic()
            _save(run)
        if ended:
            self._lock.release()
        self.run = run


class Runs:
    def __init__(self, place: str, allowance: Allowance = FOR_OPERATOR) -> None:
        """`place` is the server's database."""
        self.allowance = allowance
        self._root = folders.root_for(place) / allowance.folder
        self._lock = FileLock(self._root / "lock", mode=0o600, thread_local=False)
        self._attempt: _Attempt | None = None
        self._changing = asyncio.Lock()

    def latest_first(self) -> list[LabRun]:
        found = []
        with suppress(OSError):  # no run has been started
            found = [self.get(folder.name) for folder in self._root.iterdir()]
        return sorted(filter(None, found), key=lambda run: run.details.made_at, reverse=True)

    def get(self, run_id: str) -> LabRun | None:
        if self._attempt is not None and self._attempt.run.id == run_id:
            return self._attempt.run
        return folders.read(self._root, run_id)

    def find(self, run_id: str) -> LabRun:
        if (run := self.get(run_id)) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, f"There is no such run. The server keeps its last {KEPT_RUNS}.")
        return run

    def is_busy(self) -> bool:
        return self._unfinished() is not None

    def last_for(self, draft: Draft) -> LabRun | None:
        """The run that is about this revision of a draft, if it is under way or has finished."""
        usable = (run for run in self.latest_first() if run.status.going or run.status.state == "finished")
        return next((r for r in usable if (r.details.draft, r.details.revision) == (draft.id, draft.revision)), None)

    async def start(
        self,
        setup: Setup,
        pack: str,
        bots: Sequence[tuple[str, str]],
        games: int,
        seed: int,
        compare: bool = False,
        draft: Draft | None = None,
    ) -> LabRun:
        """Starts a run. Each of `bots` is the name to show and the name to load it by."""
        game, (shown, recipes) = await asyncio.to_thread(game_of, setup), zip(*bots, strict=True)
        details = Details(
            game=game.id,
            title=internal.title(game).name,
            players=game.players,
            options=dict(game.options),
            pack=pack,
            bots=shown,
            recipes=recipes,
            games=games,
            seed=seed,
            made_at=time.time(),
            status=Status(total=games),
            compare=compare,
        )
        if draft is not None:
            details = replace(details, player=draft.player_id, draft=draft.id, revision=draft.revision)
        run = LabRun(self._root / secrets.token_hex(12), details)
        async with self._changing:
            try:
                await asyncio.to_thread(self._start, run, setup.content)
            except OSError as error:
                problem = f"A run cannot be kept in {self._root}: {error.strerror}."
                raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, problem) from error
        return run

    async def cancel(self, run_id: str) -> None:
        async with self._changing:
            if not (run := self.find(run_id)).status.going:
                return
            if self._attempt is not None and self._attempt.run.id == run_id:
                await self._attempt.end(permanently=True)
            elif self._take_lock():
                await asyncio.to_thread(self._end_without_job, run, replace(run.status, state="cancelled"))
            else:
                raise conflict("Another server is playing this run. Cancel it there.")

    async def discard(self, unwanted: Callable[[LabRun], bool]) -> None:
        """Cancels and deletes some runs. One that another server is playing stays."""
        for run in filter(unwanted, await asyncio.to_thread(self.latest_first)):
            with suppress(Refusal):
                await self.cancel(run.id)
                await asyncio.to_thread(shutil.rmtree, run.folder, ignore_errors=True)

    async def tend(self) -> None:
        """Resumes a run that no server is playing, and cancels one that is out of time. Call it periodically."""
        if (attempt := self._attempt) is not None and attempt.run.status.going:
            if attempt.seconds > self.allowance.seconds:
                await self.cancel(attempt.run.id)
            return
        async with self._changing:
            # It is shielded so that a server which stops meanwhile finds the job, and ends it.
            resuming = asyncio.ensure_future(asyncio.to_thread(self._resume))
            try:
                await asyncio.shield(resuming)
            finally:
                await resuming

    async def close(self) -> None:
        async with self._changing:
            if self._attempt is not None and self._attempt.run.status.going:
                await self._attempt.end(permanently=False)

    def _unfinished(self) -> LabRun | None:
        return next((run for run in self.latest_first() if run.status.going), None)

    def _take_lock(self) -> bool:
        if self._lock.is_locked:  # it would let this process in twice
            return False
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            return False
        return True

    def _start(self, run: LabRun, content: bytes) -> None:
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)  # a run's folder is named by its secret link
        if self._unfinished() or not self._take_lock():
            raise conflict("One run goes at a time. Wait for it, or cancel it.")
        earlier = self.latest_first()
        try:
            run.folder.mkdir()
            atomic.write(run.folder / CONTENT, content)
            run.save()
            self._attempt = _Attempt(run, self._lock, self.allowance)
        except BaseException:
            shutil.rmtree(run.folder, ignore_errors=True)
            self._lock.release()
            raise
        for old in earlier[self.allowance.kept - 1 :]:
            shutil.rmtree(old.folder, ignore_errors=True)

    def _resume(self) -> None:
        try:
            if not (self._unfinished() and self._take_lock()):
                return
        except OSError as error:
            logger.error("A lab run cannot go on: %s", error)
            return
        if (run := self._unfinished()) is None:  # another server has just finished it
            self._lock.release()
            return
        status = replace(run.status, state="running", seconds_left=None, notes=(_RESTARTED,))
        try:
            resumed = LabRun(run.folder, replace(run.details, status=status))
            self._attempt = _Attempt(resumed, self._lock, self.allowance)
        except Exception as error:
            # Anyone with the link reads this, and the error may name a bot's folder.
            logger.error("A lab run cannot go on: %s", error)
            problem = f"{_RESTARTED} It cannot go on, and the server's own output says why."
            self._end_without_job(run, replace(run.status, state="failed", error=problem))

    def _end_without_job(self, run: LabRun, status: Status) -> None:
        """Saves the final status of a run that has no job. Call it with the lock, which it releases."""
        _save(LabRun(run.folder, replace(run.details, status=replace(status, seconds_left=None))))
        self._lock.release()


def _save(run: LabRun) -> None:
    """Saves the run, unless the disk is full. Its checkpoints are removed only once its final status is saved."""
    with suppress(OSError):
        run.save()
        if not run.status.going:
            shutil.rmtree(run.folder / SCRATCH)
