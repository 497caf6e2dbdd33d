"""Renders scenes for a busy server in a second process, which is given only views."""

import asyncio
import gc
import logging
import socket
import struct
import time
from functools import lru_cache, partial
from typing import Any

from msgspec import Raw, Struct, json, msgpack

from startable.engine import internal
from startable.engine.game import Game
from startable.engine.scene import Company
from startable.processes import ChildProcess, Pipe
from startable.server.http.encoding import to_json, to_msgpack
from startable.server.render.diff import Diff, SceneUpdate
from startable.server.workers.setups import Setup, game_of

logger = logging.getLogger(__name__)

BATCH_SECONDS = 30.0
"""For one batch, which may have to wait for the process to start."""
RETRY_SECONDS = 60.0
GC_THRESHOLD = 100_000
"""For the server and this process. At Python's 700, collections take a fifth of a busy server's time, and it falls
seconds behind 200 moves a second."""
_MAX_BATCH = 32
_LENGTH = struct.Struct("<I")
"""It comes before each message."""

SceneInput = tuple[object, list[str], Company]
"""All that an artist is given: a view, the legal actions and the company."""


class _Request(Struct, array_like=True):
    page: int
    scene_input: Raw
    setup: Setup | None = None
    """With the page's first request to a process."""


_decode_batch = msgpack.Decoder(tuple[list[_Request], list[int]]).decode
_decode_updates = json.Decoder(list[SceneUpdate | None]).decode


class RenderProcess:
    """Sends the waiting requests in one batch, and the next batch when that is answered.

    It talks over a socket on the event loop, so that no thread competes with moves for the interpreter's lock.
    """

    def __init__(self) -> None:
        self._running: tuple[ChildProcess, asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._waiting: list[tuple[_Request, asyncio.Future[SceneUpdate | None]]] = []
        self._sending: asyncio.Task[None] | None = None
        self._known_pages: set[int] = set()
        self._closed_pages: list[int] = []
        self._retry_at = 0.0

    async def render(self, page: int, setup: Setup, scene_input: SceneInput) -> SceneUpdate | None:
        """The changes since this page's last scene there. None if the process cannot render it."""
        try:
            request = _Request(page, Raw(to_msgpack(scene_input)), setup)
        except (TypeError, OverflowError):
            return None
        reply: asyncio.Future[SceneUpdate | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, reply))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_batches())
        return await reply

    def forget(self, page: int) -> None:
        if page in self._known_pages:
            self._known_pages.remove(page)
            self._closed_pages.append(page)

    def stop(self) -> None:
        """Ends the process. A later request starts another, which sends each page its whole scene."""
        if self._running is not None:
            process, _, writer = self._running
            process.kill()
            writer.close()
        self._running = None
        self._known_pages.clear()

    async def _send_batches(self) -> None:
        while self._waiting:
            batch = [(request, reply) for request, reply in self._waiting[:_MAX_BATCH] if not reply.done()]
            del self._waiting[:_MAX_BATCH]
            updates: list[SceneUpdate | None] = [None] * len(batch)
            if batch and time.monotonic() >= self._retry_at:
                try:
                    async with asyncio.timeout(BATCH_SECONDS):
                        updates = await self._exchange([request for request, _ in batch])
                except (OSError, EOFError) as error:
                    if not all(reply.done() for _, reply in batch):  # else it was stopped as its last page closed
                        self._retry_at = time.monotonic() + RETRY_SECONDS
                        logger.warning("The server renders its scenes itself for now: %r.", error)
                    self.stop()
            for (_, reply), update in zip(batch, updates, strict=True):
                if not reply.done():  # its page may have closed
                    reply.set_result(update)

    async def _exchange(self, requests: list[_Request]) -> list[SceneUpdate | None]:
        if self._running is None:
            ours, theirs = socket.socketpair()
            with theirs:
                process = ChildProcess(partial(_serve, theirs))
            self._running = process, *await asyncio.open_connection(sock=ours, limit=2**20)
        _, reader, writer = self._running
        for request in requests:
            request.setup = None if request.page in self._known_pages else request.setup
            self._known_pages.add(request.page)
        writer.write(_with_length(to_msgpack((requests, self._closed_pages))))
        self._closed_pages = []
        (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
        return _decode_updates(await reader.readexactly(length))


def _with_length(message: bytes) -> bytes:
    return _LENGTH.pack(len(message)) + message


def _serve(server: socket.socket, _: Pipe) -> None:
    """The second process. It answers each batch with a list of updates, and keeps what each page shows."""
    gc.set_threshold(GC_THRESHOLD)
    pages: dict[int, tuple[Game, Diff]] = {}

    def render(request: _Request) -> SceneUpdate | None:
        try:
            if request.setup is not None:
                pages[request.page] = game_of(request.setup), Diff()
            game, diff = pages[request.page]
            return diff.update(internal.artist(game).scene(*decoder_for(game).decode(request.scene_input)))
        except Exception:  # the server tries it too, and reports any fault of the game's
            return None

    with server.makefile("rb") as stream:
        while head := stream.read(_LENGTH.size):
            requests, closed_pages = _decode_batch(stream.read(_LENGTH.unpack(head)[0]))
            server.sendall(_with_length(to_json([render(request) for request in requests])))
            for page in closed_pages:
                pages.pop(page, None)


@lru_cache(maxsize=64)
def decoder_for(game: Game) -> "msgpack.Decoder[tuple[Any, list[str], Company]]":
    """Reads a `SceneInput` by the annotations of the game's view."""
    view = internal.view(game.new(0), 0)
    kind = type(view)
    if msgpack.decode(msgpack.encode(view), type=kind) != view:
        raise TypeError(f"A view of {game.id} does not read back as it was. Its annotations must say what it holds.")
    return msgpack.Decoder(tuple[kind, list[str], Company])  # type: ignore[valid-type]
