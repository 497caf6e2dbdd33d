"""The search for the highest rate that a server holds."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass

from .processes import Server
from .schedule import Mover, Run, keep, percentile

_CLOSE_ENOUGH = 1.07
_LOWEST_RATE = 5
_TRIES = 2
"""One stall of the machine must not set either side's figure."""
_BUSY = 0.85
"""Of one core. A generator that uses more may itself be what is late."""


@dataclass(frozen=True)
class Ceiling:
    rate: float
    generator_was_busy: bool


async def climb(server: Server, movers: Sequence[Mover], rate: float, seconds: float) -> Ceiling:
    """Doubles or halves the rate until one holds and one fails, then closes in between them."""
    held = 0.0
    failed: Run | None = None
    while failed is None or (failed.rate > held * _CLOSE_ENOUGH and rate >= _LOWEST_RATE):
        for _ in range(_TRIES):
            await asyncio.sleep(0.5)
            run = await keep(server, movers, rate, seconds, give_up=True)
            print(_line(run))
            if run.held:
                break
        if run.held:
            held = rate
        else:
            failed = run
        rate = 2 * held if failed is None else math.sqrt(held * failed.rate) or failed.rate / 2
    return Ceiling(held, failed.own_cpu / failed.seconds > _BUSY)


def _line(run: Run) -> str:
    verdict = f"{'held,  ' if run.held else 'failed,'} p99 {percentile(run.all, 99) * 1000:4.0f} ms"
    cpu = f"the server used {run.server_cpu / run.seconds:.0%} of a core, the generator {run.own_cpu / run.seconds:.0%}"
    failures = [f"{count} × {why}" for why, count in run.failures.most_common(2)]
    return "; ".join([f"  {run.rate:7,.0f} a second: {verdict}", cpu, *failures])
