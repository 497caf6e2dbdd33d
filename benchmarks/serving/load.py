"""How soon every seat sees a move when the server is full, and the highest rate that it holds. It needs two idle cores.

    python3 run.py install bench
    .venv/bin/python -m benchmarks.serving.load

Every player has a cookie and the page's socket, and posts moves as the page does. The games are random, in equal
numbers, on SQLite; each table starts at a random point of its game and is replaced at the end. ETHER3D6 runs on its
real clock, and is replaced before a setback. A move is timed from when it was due until the last seat has its frame. A
rate is held if no move fails and the 99th percentile is under 150 ms. The peer echoes a message on one socket, after a
commit.
"""

import argparse
import asyncio
import gc
import random
import resource
import sys
import tempfile
from collections.abc import Awaitable, Iterable, Sequence
from pathlib import Path
from time import perf_counter

import uvloop

from startable.engine import state
from startable.store.database import engine_at
from startable.store.schema import tables

from . import histories, ladder, schedule
from .callers import Caller
from .parties import Party, gather_parties
from .processes import Server
from .schedule import Run, percentile

MAX_MEGABYTES = 500
_AT_ONCE = 16
_SETTLING_SECONDS = 8
"""So many pages at once start the server's second process, which then renders for all of them."""
_LADDER_MOVES = 30_000
_ECHO_HEAD_START = 8


async def main(options: argparse.Namespace, folder: Path) -> bool:
    database = str(folder / "tables.db")
    server = Server.ours(database, folder / "server.log")
    moves = options.rate * options.seconds + (0 if "ceiling" in options.skip else _LADDER_MOVES)
    parties = gather_parties(server, options.tables, moves / options.tables)
    ceiling, passed = None, True
    async with server.running():
        build = "plain" if state.__file__.endswith(".py") else "compiled"
        print(f"The server ({build}) has the pid {server.pid}.")
        await _fill(server, database, parties, options.spread)
        if "steady" not in options.skip:
            print(f"Timing {options.rate:g} moves a second for {options.seconds:g} seconds.")
            run = await schedule.keep(server, parties, options.rate, options.seconds)
            _report(run, parties)
            passed = run.held and run.peak_megabytes < MAX_MEGABYTES
        if "ceiling" not in options.skip:
            print(f"Our highest rate, in steps of {options.step:g} seconds:")
            ceiling = await ladder.climb(server, parties, 2 * options.rate, options.step)
            _conclude("We hold", ceiling)
        if errors := server.errors():
            print(f"The server logged an error:\n{errors}")
            passed = False
    for party in parties:
        party.leave()
    if "echo" not in options.skip:
        peer = await _echo(options, folder)
        if ceiling and peer.rate:
            print(f"Ours is {ceiling.rate / peer.rate:.3f} times the echo's rate.")
    return passed


async def _fill(server: Server, database: str, parties: Sequence[Party], spread: float) -> None:
    began = perf_counter()
    await _a_few_at_once(party.sit_down() for party in parties)
    await _skip_ahead(server, database, parties, spread)
    await _a_few_at_once(party.open_pages() for party in parties)
    await _a_few_at_once(party.resume() for party in parties)
    await asyncio.sleep(_SETTLING_SECONDS)
    gc.collect()
    gc.freeze()  # a full collection in the generator would be counted against the server
    players = sum(party.players for party in parties)
    print(f"{players:,} players are connected at {len(parties)} tables, after {perf_counter() - began:.0f} seconds.")


async def _skip_ahead(server: Server, database: str, parties: Sequence[Party], spread: float) -> None:
    """Moves each party to a copy of its table that the server has not yet read, and writes that copy's past."""
    engine, chooser = engine_at(database), random.Random(0)
    with engine.begin() as connection:
        connection.execute(tables.update().values(restless=tables.c.restless))  # takes the lock before any reading
        copies = histories.copy(connection, [party.table for party in parties], 1)
    for party, [copy] in zip(parties, copies, strict=True):
        with server.client(party.table.tokens[0]) as client:
            await client.fetch("DELETE", party.table.path)
        party.table = copy
    with engine.begin() as connection:
        for party in parties:
            party.skip_ahead(histories.History(connection, party.table.id), spread * chooser.random())
    engine.dispose()


async def _echo(options: argparse.Namespace, folder: Path) -> ladder.Ceiling:
    command = [sys.executable, "-P", str(Path(__file__).with_name("echo.py")), str(folder / "echo.db")]
    async with Server(command, folder / "echo.log").running() as server:
        assert server.port is not None
        callers = [Caller(server.port) for _ in range(options.tables)]
        await _a_few_at_once(caller.socket.open() for caller in callers)
        print(f"The echo's highest rate, on {len(callers)} sockets:")
        ceiling = await ladder.climb(server, callers, _ECHO_HEAD_START * options.rate, options.step)
    for caller in callers:
        caller.socket.close()
    _conclude("The echo holds", ceiling)
    return ceiling


async def _a_few_at_once(jobs: Iterable[Awaitable[None]]) -> None:
    waiting = iter(jobs)

    async def work() -> None:
        for job in waiting:
            await job

    await asyncio.gather(*(work() for _ in range(_AT_ONCE)))


def _report(run: Run, parties: Sequence[Party]) -> None:
    print("\n| Game | Moves | p50, ms | p99, ms | Slowest, ms |\n|---|--:|--:|--:|--:|")
    for name, latencies in [*sorted(run.latencies.items()), ("all", run.all)]:
        figures = " | ".join(f"{percentile(latencies, percent) * 1000:.1f}" for percent in (50, 99, 100))
        print(f"| {name} | {len(latencies):,} | {figures} |")
    replaced = sum(party.tables_opened - 1 for party in parties)
    print(f"\n{run.made:,} of {len(run.all):,} moves were made, and {replaced} tables replaced.")
    for why, count in run.failures.most_common():
        print(f"  {count} × {why}")
    server, own = (1000 * seconds / max(run.made, 1) for seconds in (run.server_cpu, run.own_cpu))
    print(f"CPU for a move: the server {server:.2f} ms, the generator {own:.2f} ms.")
    print(f"Peak memory of the server's processes: {run.peak_megabytes:.0f} MB (limit {MAX_MEGABYTES}).")
    print(f"The rate was {'held' if run.held else 'NOT held'}.\n")


def _conclude(who: str, ceiling: ladder.Ceiling) -> None:
    caveat = " The generator was at its own limit, so the true rate may be higher." * ceiling.generator_was_busy
    print(f"{who} {ceiling.rate:,.0f} a second.{caveat}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--rate", type=float, default=200, help="moves a second, in all")
    parser.add_argument("--seconds", type=float, default=300, help="of the steady run")
    parser.add_argument("--step", type=float, default=8, help="seconds at each rate, in the search for the highest")
    parser.add_argument("--spread", type=float, default=1, help="tables start within this share of their games")
    parser.add_argument("--skip", nargs="+", default=[], choices=("steady", "ceiling", "echo"))
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not uvloop.run(main(arguments, Path(temporary))))
