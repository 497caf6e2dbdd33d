"""Has a busy server's scenes drawn in a second process, on a second core. That is about half of a move's cost.

It is only ever a help: whatever it cannot draw, the server draws itself.
"""

import asyncio
import itertools
import json
import logging
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

from msgspec import Raw, msgpack

from startable.engine import registry
from startable.engine.scene import Company
from startable.kit.drawing import memo
from startable.server import messages
from startable.server.easel import Frame
from startable.server.workers import painting
from startable.server.workers.pool import WorkerFailed, cores
from startable.server.workers.setups import Setup

logger = logging.getLogger(__name__)

FEWEST_PAGES = 100
"""The process starts when this many are open, and ends when none is."""
PATIENCE_SECONDS = 10.0
"""For any one frame."""
RETRY_SECONDS = 60.0
_MOVING_SECONDS = 0.015
"""Between two open pages that go over to it. Each is drawn from nothing there, and all at once would hold up play."""

Subject = tuple[object, list[str], Company]
"""All that an artist is given."""

_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; import {painting.__name__} as p; p.main(sys.argv[1])"


class _Process(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.ready = asyncio.Event()
        self.ended = False
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.SubprocessTransport | None = None
        self._orders: list[painting.Order] = []
        self._received = bytearray()
        self._awaited: deque[asyncio.Future[bytes]] = deque()

    async def run(self, in_play: list[str]) -> None:
        """Until it ends, or stops answering."""
        games = {name: point.value for name, point in registry._installed().items()}
        command = sys.executable, "-c", _PROGRAM, json.dumps([games, in_play]), *sys.path
        try:
            await self._loop.subprocess_exec(lambda: self, *command, stderr=None)
            while not self.ended:
                oldest = self._awaited[0] if self._awaited else None
                await asyncio.sleep(PATIENCE_SECONDS)
                if self._awaited and self._awaited[0] is oldest:
                    break
        finally:
            self.end()

    def tell(self, order: painting.Order) -> None:
        if not self._orders:
            self._loop.call_soon(self._send)  # a table's seats go together
        self._orders.append(order)

    def ask(self, order: painting.Complete) -> asyncio.Future[bytes]:
        self.tell(order)
        self._awaited.append(answer := self._loop.create_future())
        return answer

    def end(self) -> None:
        self.ended = True
        if self._transport is not None:
            with suppress(ProcessLookupError):
                self._transport.close()  # which kills it
        while self._awaited:
            if not (answer := self._awaited.popleft()).done():
                answer.set_exception(WorkerFailed("its process ended"))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self._input = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if self.ended:
            return
        self._received += data
        for batch in painting.unwrap(self._received):
            self.ready.set()
            for outcome in msgpack.decode(batch):
                if (answer := self._awaited.popleft()).done():
                    continue  # its page has closed
                if type(outcome) is bytes:
                    answer.set_result(outcome)
                else:
                    logger.warning("A page's scenes cannot be drawn in the second process.\n%s", outcome)
                    answer.set_exception(WorkerFailed("it could not draw that"))

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self.end()

    def _send(self) -> None:
        orders, self._orders = self._orders, []
        if not self.ended and not self._input.is_closing():
            self._input.write(painting.wrapped(orders))


class Commission:
    """One page's dealings with the studio. It asks for one frame at a time, so a studio that is behind skips steps."""

    def __init__(self, page: int, setup: Setup, redraw: Callable[[], None]) -> None:
        self.setup = setup
        self.redraw = redraw
        self._page = page
        self._process: _Process | None = None

    @property
    def taken(self) -> bool:
        return self._process is not None and not self._process.ended

    def give_to(self, process: _Process) -> None:
        self._process = process
        process.tell(painting.Begin(self._page, self.setup))

    def complete(self, frame: Frame, subject: Subject) -> asyncio.Future[bytes]:
        """The page's message, once the scene's changes have been added to the frame."""
        assert self._process is not None
        return self._process.ask(painting.Complete(self._page, frame, Raw(messages.pack(subject))))

    def withdraw(self) -> None:
        if self._process is not None:
            self._process.tell(painting.End(self._page))
        self._process = None


class Studio:
    def __init__(self) -> None:
        self._process: _Process | None = None
        self._running: asyncio.Task[None] | None = None
        self._commissions: set[Commission] = set()
        self._numbers = itertools.count()

    @contextmanager
    def commission(self, setup: Setup, redraw: Callable[[], None]) -> Iterator[Commission]:
        commission = Commission(next(self._numbers), setup, redraw)
        self._commissions.add(commission)
        if self._process is not None and self._process.ready.is_set():
            commission.give_to(self._process)
        if self._running is None and len(self._commissions) >= FEWEST_PAGES and cores() > 1:
            self._running = asyncio.create_task(self._keep_open())
        try:
            yield commission
        finally:
            commission.withdraw()
            self._commissions.remove(commission)
            if not self._commissions:
                self.close()

    def close(self) -> None:
        if self._running is not None:
            self._running.cancel()
        if self._process is not None:
            self._process.end()
        self._running = self._process = None

    async def _keep_open(self) -> None:
        while True:
            began, self._process = time.monotonic(), _Process()
            moving = asyncio.create_task(self._move_pages_to(self._process))
            cause = "it died or stopped answering"
            try:
                await self._process.run(list({commission.setup.game for commission in self._commissions}))
            except (OSError, NotImplementedError) as error:
                cause = repr(error)
            finally:
                moving.cancel()
            logger.warning("The server draws its scenes itself for now, without its second process: %s.", cause)
            await asyncio.sleep(began + RETRY_SECONDS - time.monotonic())

    async def _move_pages_to(self, process: _Process) -> None:
        await process.ready.wait()
        for commission in [each for each in self._commissions if not each.taken]:
            if commission in self._commissions:
                commission.give_to(process)
                commission.redraw()
                await asyncio.sleep(_MOVING_SECONDS)
        memo.forget()
