"""A client of the echo, whose message is the size of a move."""

import asyncio
from time import perf_counter

from .sockets import Socket


class Caller:
    name = "echo"

    def __init__(self, port: int) -> None:
        self.socket = Socket(port, "/", self._receive)
        self._sent = 0
        self._heard = b""
        self._heard_at = 0.0
        self._waking = asyncio.Event()

    async def get_ready(self) -> None:
        pass

    async def move(self) -> float:
        self._sent += 1
        message = b'{"action":"advance c4","prompt":"p%d.0"}' % self._sent
        self.socket.send(message)
        while self._heard != message:
            self._waking.clear()
            await self._waking.wait()
        return self._heard_at

    def _receive(self, message: bytes) -> None:
        self._heard, self._heard_at = message, perf_counter()
        self._waking.set()
