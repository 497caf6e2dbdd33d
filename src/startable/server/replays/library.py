"""The games that can be replayed: finished tables, and the records that people have opened."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec
from cachetools import TTLCache

from startable.engine import internal
from startable.engine.holders import FormerHolder, names_at
from startable.engine.records import Line
from startable.engine.scene import symbols_of
from startable.review.history import Cause
from startable.server.errors import Refusal, conflict
from startable.server.replays import frames, uploaded
from startable.server.replays.frames import Outline, ReplayFrame, Viewer
from startable.server.replays.uploaded import UploadedRecord
from startable.server.tables.disclosures import disclosures
from startable.server.tables.table import LOG_LINES, LiveTable, no_such_table, setup_of
from startable.server.workers.jobs import JobRunner
from startable.server.workers.setups import Setup
from startable.store import queries
from startable.store.rows import StepRow

T = TypeVar("T")

MAX_RECORD_BYTES = 100_000_000
"""For a record that a browser sends, unzipped."""
MAX_KEPT_BYTES = 200_000_000
KEPT_SECONDS = 6 * 3600
"""How long an opened record is kept after it was last looked at."""
WORKING_SECONDS = 60.0
_STEPS_AT_A_TIME = 100


class Replay(Protocol):
    """A game to look back on."""

    path: str
    """Its page is `PATH/replay`, and its client's addresses are under `ui/PATH`."""
    setup: Setup
    names: list[str]
    former_holders: Sequence[FormerHolder]
    last: int
    note: str
    pack: str
    changes: Sequence[str]
    symbols: str
    trusted: bool
    """Its states are this server's own."""

    async def frame_at(self, step: int, viewer: Viewer, choices: bool) -> ReplayFrame: ...

    async def log(self, step: int) -> list[tuple[int, Line]]:
        """The last lines up to that step, each with the step that wrote it."""

    async def outline(self) -> Outline: ...

    async def steps(self) -> list[tuple[Cause, bytes]]:
        """What led to each step, and its state, compressed."""

    async def branch(self, step: int, seed: int | None, knower: int | None) -> bytes:
        """That step's state, fit for a new table. See `frames.branch`."""


class Library:
    def __init__(self, given: Sequence[UploadedRecord] = ()) -> None:
        """Records that were `given` on the command line stay for as long as the server runs."""
        self.jobs = JobRunner("The server is busy with other records. Try again soon.")
        self.given = {upload.id: upload for upload in given}
        self._opened = TTLCache[str, UploadedRecord](MAX_KEPT_BYTES, KEPT_SECONDS, getsizeof=_size_up_to_the_limit)

    def table(self, table: LiveTable, address: str) -> Replay:
        if not table.position.state.over:
            raise conflict("A game can be replayed once it is over.")
        return _OfTable(self, table, address)

    def record(self, record_id: str, address: str) -> Replay:
        if record_id in self.given:
            return _OfRecord(self, self.given[record_id], address)
        if record_id not in self._opened:
            raise Refusal(HTTPStatus.NOT_FOUND, "That record is not open on this server. Open its file again.")
        self._opened[record_id] = upload = self._opened[record_id]  # which renews its time
        return _OfRecord(self, upload, address)

    async def open(self, data: bytes, address: str) -> str:
        """Keeps a record in memory, never in the database, and gives its id."""
        upload = await self.run_sandboxed(address, partial(uploaded.read, data, MAX_RECORD_BYTES))
        self._opened[upload.id] = upload
        return upload.id

    async def give(self, path: Path) -> UploadedRecord:
        upload = await self.run_sandboxed("", partial(uploaded.read_file, path))
        return self.given.setdefault(upload.id, upload)

    async def run_sandboxed(self, address: str, job: Callable[[], T]) -> T:
        """Runs a job that a record could make endless, or fatal to its process."""
        too_late = "The record is damaged: working through it took too long, and was stopped."
        failed = "The record is damaged, or too large for this computer's memory."
        return await self.jobs.run(address, job, WORKING_SECONDS, too_late, failed)

    async def outline_of(self, table: LiveTable, last: int, address: str) -> Outline:
        return await self.jobs.cached((table.row.id, last), partial(self._outline, table, last, address))

    def tidy(self, idle_seconds: float) -> None:
        self.jobs.pool.release_idle(idle_seconds)
        self._opened.expire()

    async def close(self) -> None:
        await self.jobs.close()

    async def _outline(self, table: LiveTable, last: int, address: str) -> Outline:
        outline = Outline()
        async for rows in _stored_steps(table, last):
            steps = [(row.state, frames.is_eventful(row.kind, row.lines)) for row in rows]
            outline.extend(await self.run_sandboxed(address, partial(frames.outline, setup_of(table.row), steps)))
        return outline


async def _stored_steps(table: LiveTable, last: int) -> AsyncIterator[Sequence[StepRow]]:
    for first in range(0, last + 1, _STEPS_AT_A_TIME):
        until = min(last, first + _STEPS_AT_A_TIME - 1)
        if not (rows := await table.store.read(queries.steps_between, table.row.id, first, until)):
            raise no_such_table()
        yield rows


def _packed(rows: Sequence[StepRow]) -> list[tuple[Cause, bytes]]:
    return [(Cause(row.kind, row.seat, row.text, row.seconds), zlib.compress(row.state, 1)) for row in rows]


def _size_up_to_the_limit(upload: UploadedRecord) -> int:
    """The size that the cache counts. A record larger than the whole cache is still kept, alone."""
    return min(upload.size, MAX_KEPT_BYTES)


class _OfTable:
    """The replay of a finished table. Its states are trusted, so they are rendered in this process."""

    def __init__(self, library: Library, table: LiveTable, address: str) -> None:
        self._library, self._table, self._address = library, table, address
        self.path = f"tables/{table.row.id}"
        self.setup = setup_of(table.row)
        self.names = table.position.meta.labels
        self.last = table.position.step
        self.former_holders: Sequence[FormerHolder] = table.position.meta.former_holders
        self.note = " ".join(disclosures(table.position.meta))
        self.pack = table.row.pack
        self.changes: Sequence[str] = table.row.changes
        self.symbols = symbols_of(internal.artist(table.game))
        self.trusted = True

    async def frame_at(self, step: int, viewer: Viewer, choices: bool) -> ReplayFrame:
        names = names_at(step, self.names, self.former_holders)
        return frames.frame_at(self.setup, await self._state(step), viewer, names, choices)

    async def log(self, step: int) -> list[tuple[int, Line]]:
        return await self._table.store.read(queries.lines, self._table.row.id, step, LOG_LINES)

    async def outline(self) -> Outline:
        return await self._library.outline_of(self._table, self.last, self._address)

    async def steps(self) -> list[tuple[Cause, bytes]]:
        steps = []
        async for rows in _stored_steps(self._table, self.last):
            steps += await asyncio.to_thread(_packed, rows)
        return steps

    async def branch(self, step: int, seed: int | None, knower: int | None) -> bytes:
        return frames.branch(self.setup, await self._state(step), seed, knower).to_json().encode()

    async def _state(self, step: int) -> bytes:
        if not (rows := await self._table.store.read(queries.steps_between, self._table.row.id, step, step)):
            raise no_such_table()
        return rows[0].state


class _OfRecord:
    def __init__(self, library: Library, upload: UploadedRecord, address: str) -> None:
        self._upload, self._run_sandboxed = upload, partial(library.run_sandboxed, address)
        self.path = f"records/{upload.id}"
        self.setup = upload.setup
        self.names = upload.names
        self.former_holders: Sequence[FormerHolder] = upload.former_holders
        self.last = len(upload.states) - 1
        self.note = upload.note
        self.pack = "a record's own content" if upload.changes else ""
        self.changes: Sequence[str] = upload.changes
        self.symbols = upload.symbols
        self.trusted = False

    async def frame_at(self, step: int, viewer: Viewer, choices: bool) -> ReplayFrame:
        names = names_at(step, self.names, self.former_holders)
        return await self._run_sandboxed(
            partial(uploaded.frame_at, self.setup, self._upload.states[step], viewer, names, choices)
        )

    async def log(self, step: int) -> list[tuple[int, Line]]:
        found: list[tuple[int, Line]] = []
        for earlier in range(step, max(-1, step - 10 * LOG_LINES), -1):
            found[:0] = [(earlier, line) for line in msgspec.json.decode(self._upload.lines[earlier], type=list[Line])]
            if len(found) >= LOG_LINES:
                break
        return found[-LOG_LINES:]

    async def outline(self) -> Outline:
        return self._upload.outline

    async def steps(self) -> list[tuple[Cause, bytes]]:
        return list(zip(self._upload.causes, self._upload.states, strict=True))

    async def branch(self, step: int, seed: int | None, knower: int | None) -> bytes:
        job = partial(uploaded.branch, self.setup, self._upload.states[step], seed, knower, bool(self.changes))
        return await self._run_sandboxed(job)
