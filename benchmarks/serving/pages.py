"""One seat's open page: the socket that brings its frames, and when each of them came."""

import asyncio
from collections import deque
from time import perf_counter

import msgspec

from .api import Table
from .requests import Cookie
from .sockets import Socket

_REMEMBERED = 64


class Frame(msgspec.Struct, gc=False):
    """The little that is read of one."""

    step: int
    prompt: str | None
    deadline: float | None


_decode = msgspec.json.Decoder(Frame).decode


class Page:
    def __init__(self, port: int, table: Table, seat: int) -> None:
        self.frame = Frame(-1, None, None)
        self.closed = False
        token = table.tokens[seat]
        cookie = token if isinstance(token, Cookie) else ""
        self._token = None if cookie else token
        self._arrivals: deque[tuple[int, float]] = deque(maxlen=_REMEMBERED)
        self._waking = asyncio.Event()
        self._socket = Socket(port, f"/ui/tables/{table.id}/frames?seat={seat}", self._receive, self._lose, cookie)

    async def open(self) -> None:
        """Returns when the first frame has come."""
        await self._socket.open()
        self._socket.send(msgspec.json.encode({"token": self._token, "blind": False}))
        await self.shown(0)

    async def shown(self, step: int) -> float:
        """The moment at which the first frame of that step or a later one came."""
        while self.frame.step < step:
            if self.closed:
                raise ConnectionResetError("A page's socket has closed.")
            self._waking.clear()
            await self._waking.wait()
        while self._arrivals[0][0] < step:
            self._arrivals.popleft()
        return self._arrivals[0][1]

    def close(self) -> None:
        self._socket.close()

    def _receive(self, message: bytes) -> None:
        self.frame = _decode(message)
        self._arrivals.append((self.frame.step, perf_counter()))
        self._waking.set()

    def _lose(self) -> None:
        self.closed = True
        self._waking.set()
