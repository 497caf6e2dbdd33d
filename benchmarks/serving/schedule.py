"""Moves on a fixed schedule. Each is timed from when it was due, so one that waits behind another is late too."""

import asyncio
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter, process_time
from typing import Protocol

from .processes import Server
from .requests import Refused

LIMIT = 0.150
"""Seconds, for the 99th percentile."""
PATIENCE = 10
"""Seconds that a move may take, and that the schedule may overrun."""
FAILURES = (Refused, OSError)
_LEAD = 0.2


class Mover(Protocol):
    name: str

    async def get_ready(self) -> None:
        """Does what must come between two moves."""

    async def move(self) -> float:
        """Gives the moment, by `perf_counter`, at which everyone had seen it."""


@dataclass
class Run:
    rate: float
    latencies: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """In seconds, by the mover's name. A move that failed or was never sent took for ever."""
    failures: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0
    server_cpu: float = 0.0
    own_cpu: float = 0.0
    peak_megabytes: float = 0.0

    @property
    def all(self) -> list[float]:
        return [latency for each in self.latencies.values() for latency in each]

    @property
    def made(self) -> int:
        return sum(map(math.isfinite, self.all))

    @property
    def held(self) -> bool:
        return not self.failures and percentile(self.all, 99) < LIMIT


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


async def keep(server: Server, movers: Sequence[Mover], rate: float, seconds: float, give_up: bool = False) -> Run:
    """The movers take turns. With `give_up`, the run ends once so many moves are late that it cannot hold."""
    run, count, late = Run(rate), round(rate * seconds), 0
    began = perf_counter() + _LEAD

    async def follow(mover: Mover, turns: range) -> None:
        nonlocal late
        for turn in turns:
            if give_up and late > count / 100 + 1:
                return
            due = began + turn / rate
            try:
                latency = await _move(mover, due, last_call=began + seconds + PATIENCE) - due
            except FAILURES as error:
                latency = math.inf
                run.failures[f"{mover.name}: {str(error) or f'no answer in {PATIENCE} seconds'}"] += 1
            run.latencies[mover.name].append(latency)
            late += latency >= LIMIT

    async def weigh() -> None:
        async for megabytes in server.megabytes():
            run.peak_megabytes = max(run.peak_megabytes, megabytes)

    server_cpu, own_cpu = server.cpu_seconds(), process_time()
    weighing = asyncio.create_task(weigh())
    await asyncio.gather(*(follow(mover, range(first, count, len(movers))) for first, mover in enumerate(movers)))
    weighing.cancel()
    run.seconds = perf_counter() - began
    run.server_cpu, run.own_cpu = server.cpu_seconds() - server_cpu, process_time() - own_cpu
    return run


async def _move(mover: Mover, due: float, last_call: float) -> float:
    if perf_counter() > last_call:
        raise TimeoutError("never sent, because earlier moves took too long")
    async with asyncio.timeout(max(0.0, due - perf_counter()) + PATIENCE):
        await mover.get_ready()
        await asyncio.sleep(due - perf_counter())
        return await mover.move()
