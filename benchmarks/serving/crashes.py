"""Kills servers at random moments while people and bots play, then checks the database for what that cost.

    python3 run.py install bench
    .venv/bin/python -m benchmarks.serving.crashes

SQLite has one server. PostgreSQL has three, and each request goes to any that is up. A killed server is started again,
but for the last on PostgreSQL, whose bots and clocks the others must take over. Players repeat a move that got no
answer, and resume a table that a crash paused. A kill waits a random time, and then for a request to be under way.
After the last, each table with a bot or a clock must store a step unasked; for a clock, that may be the pause.
"""

import argparse
import asyncio
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from time import monotonic

import psutil
import sqlalchemy as sa
import uvloop

from startable.store import database

from . import api, audit, stored, stuck
from .parties import OPTIONS, PLAYER_COUNTS
from .places import KINDS, places
from .processes import Server
from .regulars import PATIENCE, Regulars

SERVERS = {"sqlite": 1, "postgresql": 3}
_SHORT_LIFE, _LONG_LIFE = 1.0, 5.0
"""The most seconds before a kill. One in five may be long, so that bots' workers get going."""
_AIM_SECONDS = 0.01
_KILLS_BETWEEN_LONE_TABLES = 34
_LONE_CLOCK = ("ether3d6", ["human"], {"options": OPTIONS["ether3d6"]})
"""Alone, the clock starts after the first cards."""


def _settings() -> Iterator[tuple[str, list[str], dict[str, object]]]:
    for game, (players, *_) in PLAYER_COUNTS.items():
        more: dict[str, object] = {"options": OPTIONS.get(game, {}), "pace": "instant"}
        yield game, ["human"] * players, more
        yield game, ["human"] * players, more
        yield game, ["human"] * (players - 1) + ["greedy"], more
        yield game, ["human"] + ["random"] * (players - 1), more
    yield _LONE_CLOCK[0], _LONE_CLOCK[1], dict(_LONE_CLOCK[2])


class Havoc:
    def __init__(self, servers: Sequence[Server], seed: int) -> None:
        self.regulars = Regulars(servers, random.Random(seed))
        self.kills_amid_requests = 0
        self.workers: list[psutil.Process] = []
        """Of the servers that were killed."""
        self._servers = servers
        self._chooser = random.Random(seed)

    async def wreak(self, kills: int) -> None:
        """Returns at the last kill, after which nobody asks for anything."""
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self.regulars.play(*setting)) for setting in _settings()]
            for left in reversed(range(kills)):
                # Some server must outlive each kill on a shared database, or none would have to take over.
                while len(up := [each for each in self._servers if each.port]) < min(2, len(self._servers)):
                    await asyncio.sleep(0.02)
                victim = self._chooser.choice(up)
                if left % _KILLS_BETWEEN_LONE_TABLES == 0:
                    await self._open_lone_tables(victim)
                await self._kill(victim)
                if left:
                    group.create_task(victim.start())
                if left % 10 == 0:
                    print(f"  {kills - left} kills, {len(self.regulars.receipts):,} moves acknowledged", flush=True)
            for task in playing:
                task.cancel()

    async def _kill(self, victim: Server) -> None:
        longest = _LONG_LIFE if self._chooser.random() < 1 / 5 else _SHORT_LIFE
        await asyncio.sleep(self._chooser.uniform(0, longest))
        self.workers += victim.family()[1:]
        async with asyncio.timeout(PATIENCE):
            while not self.regulars.unanswered[victim]:
                await asyncio.sleep(0.001)
        await asyncio.sleep(self._chooser.uniform(0, _AIM_SECONDS))
        self.kills_amid_requests += bool(self.regulars.unanswered[victim])
        victim.kill()

    async def _open_lone_tables(self, server: Server) -> None:
        """Bots of every game and a running clock, which this server runs and nobody follows."""
        with server.client() as client:
            for game, (players, *_) in PLAYER_COUNTS.items():
                self.regulars.tables.append(await api.new_table(client, game, ["random"] * players, {"pace": "slow"}))
            table = await api.new_table(client, *_LONE_CLOCK)
        self.regulars.tables.append(table)
        with server.client(table.tokens[0]) as client:
            seen = await api.look(client, table)
            while seen.deadline is None:
                seen = await api.act(client, table, seen.legal[0], seen.prompt)


async def trial(kind: str, place: str, folder: Path, kills: int, seed: int) -> list[str]:
    """Prints what was checked, and gives the faults."""
    servers = [Server.ours(place, folder / f"server{number}.log") for number in range(SERVERS[kind])]
    engine, havoc, began = database.engine_at(place), Havoc(servers, seed), monotonic()
    async with AsyncExitStack() as stack:
        stack.callback(engine.dispose)
        for server in servers:
            await stack.enter_async_context(server.running())
        await havoc.wreak(kills)
        print(f"{kills} kills in {monotonic() - began:.0f} s, {havoc.kills_amid_requests} with a request under way.")
        faults = await _stuck_tables(engine, servers, havoc.regulars)
        faults += _outliving(havoc.workers)
        for server in servers:
            server.kill()
        faults += _audit(engine, havoc.regulars)
    faults += [f"A server logged an error:\n{server.errors()}" for server in servers if server.errors()]
    return faults + havoc.regulars.faults


async def _stuck_tables(engine: sa.Engine, servers: Sequence[Server], regulars: Regulars) -> list[str]:
    survivor = next((server for server in servers if server.port), servers[0])
    if not survivor.port:
        await survivor.start()
    count, idle = await stuck.left_alone(engine)
    print(f"After the last kill, {count - len(idle)} of {count} tables with a bot or a clock went on unasked.")
    frozen = await stuck.when_asked(survivor, regulars, regulars.tables)
    print(f"{len(regulars.tables) - len(frozen)} of {len(regulars.tables)} tables then took a move, or were over.")
    count, still_idle = await stuck.left_alone(engine)
    print(f"With the clocks resumed, {count - len(still_idle)} of {count} went on unasked.")
    return [f"stuck: {table_id}" for table_id in sorted({*idle, *frozen, *still_idle})]


def _outliving(workers: Sequence[psutil.Process]) -> list[str]:
    faults = []
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            if worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
                faults.append(f"A worker outlived its server: {worker.cmdline()}")
                worker.kill()
    return faults


def _audit(engine: sa.Engine, regulars: Regulars) -> list[str]:
    with engine.connect() as connection:
        table_ids = stored.table_ids(connection)
        findings = audit.check(connection, table_ids, regulars.receipts)
    print(f"Checked {len(regulars.receipts):,} acknowledged moves at {len(table_ids)} tables:")
    for sort, count in findings.seen.most_common():
        print(f"  {count:7,} {sort}")
    kinds = [kind for kind, _ in findings.faults]
    print(f"{kinds.count(audit.LOST)} lost, {kinds.count(audit.DOUBLED)} doubled.")
    missed = audit.planted_faults_missed(engine, regulars.receipts)
    print(f"The check caught {2 - len(missed)} of 2 planted faults, a loss and a double.")
    return [f"{kind}: {where}" for kind, where in findings.faults] + [f"planted, and missed: {kind}" for kind in missed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=100, help="on each database")
    parser.add_argument("--only", choices=KINDS)
    parser.add_argument("--seed", type=int, default=0, help="of the waits and the choices")
    options, failed = parser.parse_args(), False
    for kind in [options.only] if options.only else KINDS:
        print(f"\n{kind}", flush=True)
        with places(kind, 1) as ([place], folder):
            faults = uvloop.run(trial(kind, place, folder, options.kills, options.seed))
        print(f"{len(faults)} faults.", *faults[:20], sep="\n  ", flush=True)
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
