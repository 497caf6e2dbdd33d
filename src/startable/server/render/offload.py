"""Renders scenes for a busy server in a second process, which is given only views."""

import asyncio
import gc
import logging
import time
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec import msgpack

from startable.engine import internal
from startable.engine.game import Game
from startable.engine.scene import Company
from startable.server.http.encoding import to_msgpack
from startable.server.render.diff import Diff, SceneUpdate
from startable.server.workers.pool import Pool, WorkerFailed
from startable.server.workers.setups import Setup, game_of

logger = logging.getLogger(__name__)

BATCH_SECONDS = 10.0
RETRY_SECONDS = 60.0
_MAX_BATCH = 32
GC_THRESHOLD = 100_000
"""For the server and this process. At Python's 700, collections take a fifth of a busy server's time, and it falls
seconds behind 200 moves a second."""

SceneInput = tuple[object, list[str], Company]
"""All that an artist is given: a view, the legal actions and the company."""


class _Request(NamedTuple):
    page: int
    setup: Setup
    scene_input: bytes


class RenderProcess:
    """Sends the waiting requests in one batch, and the next batch when that is answered."""

    def __init__(self) -> None:
        self.pool = Pool(1, "normal")
        self._waiting: list[tuple[_Request, asyncio.Future[SceneUpdate | None]]] = []
        self._closed_pages: list[int] = []
        self._sending: asyncio.Task[None] | None = None
        self._retry_at = 0.0

    async def render(self, page: int, setup: Setup, scene_input: SceneInput) -> SceneUpdate | None:
        """The changes since this page's last scene there. None if the process cannot render it."""
        if time.monotonic() < self._retry_at:
            return None
        try:
            request = _Request(page, setup, to_msgpack(scene_input))
        except (TypeError, OverflowError):
            return None
        reply: asyncio.Future[SceneUpdate | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, reply))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_batches())
        return await reply

    def forget(self, page: int) -> None:
        if self._sending is not None:  # else the process has never been used
            self._closed_pages.append(page)

    async def close(self) -> None:
        if self._sending is not None:
            self._sending.cancel()
        await self.pool.close()

    async def _send_batches(self) -> None:
        while batch := self._waiting[:_MAX_BATCH]:
            del self._waiting[:_MAX_BATCH]
            updates = await self._run([request for request, _ in batch])
            for (_, reply), update in zip(batch, updates, strict=True):
                if not reply.done():  # its page may have closed
                    reply.set_result(update)

    async def _run(self, requests: list[_Request]) -> list[SceneUpdate | None]:
        if time.monotonic() >= self._retry_at:
            closed = [] if self._waiting else self._closed_pages.copy()  # a closed page may still be in the queue
            del self._closed_pages[: len(closed)]
            try:
                return await self.pool.run("", partial(_render_batch, requests, closed), BATCH_SECONDS)
            except WorkerFailed as error:
                self._retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("The server renders its scenes itself for now, without its second process: %s.", error)
        return [None] * len(requests)


_pages: dict[int, tuple[Game, Diff]] = {}
"""In the second process. A page that it does not know, as after a restart, is sent its whole scene."""


def _render_batch(requests: list[_Request], closed_pages: list[int]) -> list[SceneUpdate | None]:
    gc.set_threshold(GC_THRESHOLD)
    updates = [_render(request) for request in requests]
    for page in closed_pages:
        _pages.pop(page, None)
    return updates


def _render(request: _Request) -> SceneUpdate | None:
    try:
        if request.page not in _pages:
            _pages[request.page] = game_of(request.setup), Diff()
        game, diff = _pages[request.page]
        return diff.update(internal.artist(game).scene(*decoder_for(game).decode(request.scene_input)))
    except Exception:  # the server tries it too, and reports any fault of the game's
        return None


@lru_cache(maxsize=64)
def decoder_for(game: Game) -> "msgpack.Decoder[tuple[Any, list[str], Company]]":
    """Reads a `SceneInput` by the annotations of the game's view."""
    view = internal.view(game.new(0), 0)
    kind = type(view)
    if msgpack.decode(msgpack.encode(view), type=kind) != view:
        raise TypeError(f"A view of {game.id} does not read back as it was. Its annotations must say what it holds.")
    return msgpack.Decoder(tuple[kind, list[str], Company])  # type: ignore[valid-type]
