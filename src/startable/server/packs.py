"""The packs that a server has, served or uploaded. It has them validated, laid over a game's content, and printed."""

import asyncio
import hashlib
import json
import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import msgspec

from startable.engine import packs
from startable.engine.errors import BadInput, unknown
from startable.engine.registry import find_title
from startable.server.errors import Refusal
from startable.server.limits import ConcurrencyLimit
from startable.server.workers import pack_jobs
from startable.server.workers.jobs import JobRunner
from startable.server.workers.pack_jobs import LoadedContent, ServedFiles, Source, Upload
from startable.server.workers.setups import Setup
from startable.store import pictures as stored_pictures
from startable.store import queries
from startable.store.store import Store

T = TypeVar("T")

CHECKING_SECONDS = 30
READING_SECONDS = 60
"""For an upload with its pictures."""
PRINTING_SECONDS = 120
MAX_UPLOADS = 200
"""Beyond these the oldest is forgotten. A table has its own copy of its content."""
MAX_PACKS_AT_A_TABLE = 20
MAX_LARGE_UPLOADS = 6
MAX_LARGE_UPLOADS_FROM_ONE = 2
_UPLOADED = "upload:"
_BUSY = "The server is busy with other packs. Try again soon."


@dataclass(frozen=True)
class Served:
    """A pack given to `serve`. Its files are read whenever it is wanted, so an edit shows in the next table."""

    path: Path
    game: str


class PackLibrary:
    def __init__(self, store: Store, paths: Sequence[Path]) -> None:
        self.jobs = JobRunner(_BUSY)
        self._large_uploads = ConcurrencyLimit(MAX_LARGE_UPLOADS, _BUSY)
        self._large_uploads_from_one = ConcurrencyLimit(MAX_LARGE_UPLOADS_FROM_ONE, _BUSY)
        self._store = store
        self._served: dict[str, Served] = {}
        for path in dict.fromkeys(Path(os.path.abspath(path)) for path in paths):  # noqa: PTH100 - keeps a link's name
            names = (path.name, f"{path.parent.name}/{path.name}", f"{path.name} {len(self._served) + 1}")
            name = next(name for name in names if name not in self._served)
            self._served[name] = Served(path, packs.read_pack(path).game)

    def served(self, game_id: str) -> list[str]:
        return [name for name, pack in self._served.items() if pack.game == game_id]

    @contextmanager
    def large_upload(self, address: str) -> Iterator[None]:
        """Refuses one while too many are under way."""
        with self._large_uploads_from_one.held(address), self._large_uploads.held():
            yield

    async def pictures(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Those that are stored, as a table's are."""
        return await self._store.read(stored_pictures.bodies, list(ids))

    async def upload(self, address: str, game_id: str, files: Sequence[tuple[str, bytes]]) -> tuple[str, str]:
        """Checks a pack and keeps it. Gives what `contents` knows it by, and its own name."""
        upload = await self._run_once(address, partial(pack_jobs.sift, files), READING_SECONDS, "Reading the pack")
        body = msgspec.msgpack.encode(upload)
        contents = await self._lay(address, game_id, [msgspec.msgpack.decode(body, type=Upload)])
        name = _UPLOADED + hashlib.sha256(body).hexdigest()[:32]
        await self._store.add_upload(name, body, MAX_UPLOADS)
        return name, contents.name

    async def contents(self, address: str, game_id: str, names: Sequence[str] | None) -> LoadedContent:
        """The game's content with these packs laid over it in order. None stands for all that are served for it."""
        names = self.served(game_id) if names is None else list(dict.fromkeys(names))
        if not names:
            return await asyncio.to_thread(built_in, game_id)
        if len(names) > max(MAX_PACKS_AT_A_TABLE, len(self._served)):
            raise BadInput(f"A table has at most {MAX_PACKS_AT_A_TABLE} packs.")
        return await self._lay(address, game_id, [await self.source(game_id, name) for name in names])

    async def set_up(self, address: str, contents: LoadedContent, players: int, options: Mapping[str, object]) -> Setup:
        if not contents.packs:
            return await asyncio.to_thread(_built_in_setup, contents.game, players, json.dumps(dict(options)))
        job = partial(pack_jobs.set_up, replace(contents, pictures={}), players, options)
        return await self._run(address, job, CHECKING_SECONDS, "Trying a game with these options")

    async def pdf(self, address: str, contents: LoadedContent, paper: str, only_pack: bool) -> bytes:
        job = partial(
            pack_jobs.print_out, contents.game, contents.content, paper, contents.name, contents.pictures, only_pack
        )
        return await self._run(address, job, PRINTING_SECONDS, "Printing")

    async def _lay(self, address: str, game_id: str, sources: list[Source]) -> LoadedContent:
        job = partial(pack_jobs.lay, game_id, sources)
        return await self._run(address, job, CHECKING_SECONDS, "Checking the pack")

    async def _run(self, address: str, job: Callable[[], T], seconds: float, doing: str) -> T:
        run = partial(self._run_once, address, job, seconds, doing)
        return await self.jobs.cached(hashlib.sha256(pickle.dumps(job)).digest(), run)

    async def _run_once(self, address: str, job: Callable[[], T], seconds: float, doing: str) -> T:
        """`doing` begins a sentence, as "Checking the pack" does."""
        cause = "A pack may be too large, or its games may never end."
        too_late = f"{doing} took over {seconds:g} seconds, and was stopped. {cause}"
        return await self.jobs.run(address, job, seconds, too_late, f"{doing} failed. The server's log says why.")

    async def source(self, game_id: str, name: str) -> Source:
        if name in self.served(game_id):
            return await asyncio.to_thread(ServedFiles(name, self._served[name].path).stamped)
        if not name.startswith(_UPLOADED) or not name.isprintable():
            raise unknown(f"pack for {find_title(game_id).name}", name, self.served(game_id))
        if (body := await self._store.read(queries.upload, name)) is None:
            raise Refusal(HTTPStatus.GONE, "The server no longer has that pack. Upload it again.")
        return msgspec.msgpack.decode(body, type=Upload)


@cache
def built_in(game_id: str) -> LoadedContent:
    return pack_jobs.lay(game_id, [])


@lru_cache(maxsize=64)
def _built_in_setup(game_id: str, players: int, options: str) -> Setup:
    return pack_jobs.set_up(built_in(game_id), players, json.loads(options))
