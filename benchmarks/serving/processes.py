"""A server as a child process on a free port of 127.0.0.1, and what it costs."""

import asyncio
import re
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from .requests import Client

_START_SECONDS = 120
_ADDRESS = re.compile(r"http://127\.0\.0\.1:(\d+)")

_ORPHAN = re.compile(r"Traceback \(most recent call last\):\n(  .*\n)*?.* in spawn_main\n(  .*\n)*EOFError.*\n")
"""Python's own last words for a worker whose server was killed while starting it."""


class Server:
    """The command must print its address, and answer at /healthz."""

    def __init__(self, command: Sequence[str], log: Path) -> None:
        self.port: int | None = None
        """None while it is down. Each start takes a new one."""
        self.log = log
        self._command = command
        self._process: psutil.Popen | None = None

    @classmethod
    def ours(cls, database: str, log: Path) -> "Server":
        return cls([sys.executable, "-m", "startable", "serve", "--no-browser", "--port", "0", "--db", database], log)

    @property
    def pid(self) -> int:
        assert self._process is not None
        return int(self._process.pid)

    async def start(self) -> None:
        with self.log.open("ab") as log:
            earlier = log.tell()
            self._process = psutil.Popen(self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        async with asyncio.timeout(_START_SECONDS):
            while not (found := _ADDRESS.search(said := self.log.read_bytes()[earlier:].decode(errors="replace"))):
                if self._process.poll() is not None:
                    raise RuntimeError(f"The server did not start:\n{said}")
                await asyncio.sleep(0.05)
            with Client(int(found[1])) as client:
                await client.fetch("GET", "/healthz")
        self.port = int(found[1])

    def kill(self) -> None:
        """SIGKILL, for the server alone. Its workers must end by themselves."""
        self.port = None
        if self._process is not None:
            with suppress(psutil.NoSuchProcess):
                self._process.kill()
            self._process.wait()
            self._process = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Server"]:
        try:
            await self.start()
            yield self
        finally:
            self.kill()

    def client(self, token: str | None = None) -> Client:
        if self.port is None:
            raise ConnectionRefusedError("The server is down.")
        return Client(self.port, token)

    def family(self) -> list[psutil.Process]:
        return [] if self._process is None else [self._process, *self._process.children(recursive=True)]

    async def megabytes(self) -> AsyncIterator[float]:
        """The resident sizes of all its processes together, five times a second."""
        while True:
            family = self.family()  # this reads the system's whole list, so it is done seldom
            for _ in range(25):
                total = 0.0
                for process in family:
                    with suppress(psutil.NoSuchProcess):
                        total += process.memory_info().rss / 1e6
                yield total
                await asyncio.sleep(0.2)

    def cpu_seconds(self) -> float:
        total = 0.0
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def errors(self) -> str:
        """The first traceback that it logged, if any."""
        said = _ORPHAN.sub("", self.log.read_text(errors="replace"))
        found = said.find("Traceback (most recent call last)")
        return "" if found < 0 else said[max(0, found - 300) : found + 4000]
