"""The studio's own side: a process that is given views, and gives back finished messages for pages.

Lists of orders come on standard input, and lists of answers go to standard output, in the same order. An answer is a
message in bytes, or the text of an error. The first list is empty, and says that it is ready. It ends with its input.
"""

import os
import signal
import struct
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.metadata import EntryPoint
from itertools import chain
from typing import Any, BinaryIO

import msgspec
from msgspec import Raw, Struct, msgpack

from startable.engine import registry
from startable.engine.game import Game
from startable.engine.scene import Company, Scene
from startable.server import messages
from startable.server.easel import Easel, Frame
from startable.server.workers.setups import Setup, game_of

_HEAD = struct.Struct("<I")
"""Before each list: its length."""
_GATHER_SECONDS = 0.005
"""Answers that are ready within this time go together, because each write wakes the server."""


class Begin(Struct, tag=0, array_like=True):
    page: int
    setup: Setup


class Complete(Struct, tag=1, array_like=True, gc=False):
    """The only order that is answered."""

    page: int
    frame: Frame
    subject: Raw
    """What the artist is given, as MessagePack."""


class End(Struct, tag=2, array_like=True):
    page: int


Order = Begin | Complete | End


def wrapped(batch: Sequence[object]) -> bytes:
    body = messages.pack(batch)
    return _HEAD.pack(len(body)) + body


def unwrap(received: bytearray) -> Iterator[bytearray]:
    """Takes off the front all that has wholly arrived."""
    while len(received) >= _HEAD.size:
        if len(received) < (end := _HEAD.size + _HEAD.unpack_from(received)[0]):
            return
        body = received[_HEAD.size : end]
        del received[:end]
        yield body


class _Page:
    def __init__(self, setup: Setup) -> None:
        self._setup: Setup | None = setup
        self._easel = Easel()
        self._subject = b""

    def complete(self, order: Complete) -> bytes:
        if self._setup is not None:
            self._game, self._setup = game_of(self._setup), None
        if (subject := bytes(order.subject)) != self._subject:  # others' secret moves change none of it
            self._scene, self._subject = _scene(self._game, subject), subject
        return messages.encode(self._easel.complete(order.frame, self._scene))


@lru_cache(maxsize=8)  # a table's spectators are all shown the same
def _scene(game: Game, subject: bytes) -> Scene:
    return game._artist.scene(*_reader(game).decode(subject))


@lru_cache(maxsize=64)
def _reader(game: Game) -> "msgpack.Decoder[tuple[Any, list[str], Company]]":
    view = game._rules.view(game.new(0)._world, 0)
    kind = type(view)
    if msgpack.decode(msgpack.encode(view), type=kind) != view:
        raise TypeError(f"A view of {game.id} does not read back as it was. Its annotations must say what it holds.")
    return msgpack.Decoder(tuple[kind, list[str], Company])  # type: ignore[valid-type]


def _work(orders: int, answers: BinaryIO) -> None:
    read = msgpack.Decoder(list[Order]).decode
    pages: dict[int, _Page] = {}
    received = bytearray()
    done: list[bytes | str] = []

    def flush() -> float:
        answers.write(wrapped(done))
        answers.flush()
        done.clear()
        return time.monotonic()

    flush()
    while more := os.read(orders, 2**16):
        received += more
        flushed = time.monotonic()
        for order in chain.from_iterable(map(read, unwrap(received))):
            match order:
                case Complete():
                    try:
                        done.append(pages[order.page].complete(order))
                    except Exception:
                        done.append(traceback.format_exc().encode(errors="replace").decode())
                case Begin(page, setup):
                    pages[page] = _Page(setup)
                case End(page):
                    del pages[page]
            if done and time.monotonic() - flushed > _GATHER_SECONDS:
                flushed = flush()
        if done:
            flush()


def main(briefing: str) -> None:
    """`briefing` is JSON: the server's entry points, and the games to load before it says that it is ready."""
    games, in_play = msgspec.json.decode(briefing)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the server ends this one
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a game may print
    for name, value in games.items():
        registry._installed()[name] = EntryPoint(name, value, registry.ENTRY_POINT_GROUP)
    for name in in_play:
        registry.load(name)._artist  # noqa: B018
    try:
        _work(sys.stdin.fileno(), answers)
    except OSError:  # the server has gone
        os._exit(0)
