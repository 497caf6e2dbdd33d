"""Whether opening a table or making a move costs more in a long game, or in a full database.

    python3 run.py install bench
    .venv/bin/python -m benchmarks.serving.depth

Three servers take turns, each with a database of its own: 100 tables at step 50; tables at step 5,000; and 10,000
tables at step 50. A game has the same position in all three, since the long history adds only moves that were taken
back, and talk. Each opening is of a table that the server has never read. Before each round, SQLite's files are all put
in the system's cache, or with --cold all taken out of it (on Linux). A figure is the mean of the five games' medians,
in milliseconds.
"""

import argparse
import os
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import uvloop

import startable
from startable.store import database

from . import api, histories, scripts
from .pages import Page
from .parties import PLAYER_COUNTS
from .places import KINDS, places
from .processes import Server

SHORT, FEW = 50, 100
_SEED = 1
_MOVES_A_TABLE = 6


class Subject:
    """A server, its stored tables, and its times."""

    def __init__(self, place: str, log: Path, length: int, tables: int) -> None:
        self.name = f"{tables:,} tables at step {length:,}"
        self.server = Server.ours(place, log)
        self.times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        """By what was done, and by game."""
        self.states: list[str] = []
        self._place, self._length, self._tables = place, length, tables
        self._unread: dict[str, list[api.Table]] = {}
        self._moves: dict[str, list[tuple[int, str]]] = {}

    async def fill(self, games: Sequence[scripts.Script]) -> None:
        with self.server.client() as client:
            originals = [
                await api.new_table(client, script.game.id, ["human"] * script.game.players, {"seed": script.seed})
                for script in games
            ]
        for script, table in zip(games, originals, strict=True):
            await scripts.keep_to_script(self.server, script.game.id, table)
        engine = database.engine_at(self._place)
        with engine.begin() as connection:
            if database.is_postgres(self._place):
                connection.exec_driver_sql("SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0")
            for script, table in zip(games, originals, strict=True):
                history = histories.History(connection, table.id)
                self._moves[script.game.id] = history.play(script, SHORT, self._length - SHORT)[:_MOVES_A_TABLE]
                self.states.append(history.position.state.to_json())
            copies = histories.copy(connection, originals, self._tables // len(games) - 1)
        if database.is_postgres(self._place):
            with engine.begin() as connection:  # as it would have by itself, had the rows come over time
                connection.exec_driver_sql("ANALYZE; CHECKPOINT")
        engine.dispose()
        self._unread = dict(zip(self._moves, copies, strict=True))

    def settle_cache(self, cold: bool) -> None:
        """Or a system that trims its cache would have kept only the database that was filled last."""
        if database.is_postgres(self._place):
            return
        for name in (self._place, f"{self._place}-wal"):
            with Path(name).open("rb", buffering=0) as file:
                if cold:
                    os.fsync(file.fileno())
                    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
                else:
                    while file.read(2**20):
                        pass

    async def measure(self, game: str) -> None:
        assert self.server.port is not None
        table = self._unread[game].pop()
        page = Page(self.server.port, table, 0)
        with self._timing("Open the page, to its first frame", game):
            await page.open()
        page.close()
        table = self._unread[game].pop()
        for number, (seat, action) in enumerate(self._moves[game]):
            with self.server.client(table.tokens[seat]) as client:
                await client.fetch("GET", "/healthz")  # connecting is not timed
                with self._timing("Look at an open table" if number else "Open through the API", game):
                    seen = await api.look(client, table)
                with self._timing("Make a move", game):
                    await api.act(client, table, action, seen.prompt)
                with self._timing("Repeat a move that was made", game):
                    await api.act(client, table, action, seen.prompt)

    @contextmanager
    def _timing(self, what: str, game: str) -> Iterator[None]:
        began = perf_counter()
        yield
        self.times[what][game].append(1000 * (perf_counter() - began))


async def compare(where: Sequence[str], folder: Path, options: argparse.Namespace) -> None:
    games = [scripts.write(startable.load(game, counts[0]), _SEED) for game, counts in PLAYER_COUNTS.items()]
    needed = len(games) * (2 * (options.rounds + 1) + 1)
    sizes = [(SHORT, max(FEW, needed)), (options.steps, needed), (SHORT, max(options.tables, needed))]
    subjects = [Subject(where[n], folder / f"server{n}.log", *size) for n, size in enumerate(sizes)]
    async with AsyncExitStack() as stack:
        for subject in subjects:
            await stack.enter_async_context(subject.server.running())
            await subject.fill(games)
        if any(subject.states != subjects[0].states for subject in subjects):
            sys.exit("The histories end at different positions.")
        for turn in range(options.rounds + 1):
            for subject in subjects:
                subject.settle_cache(options.cold)
            for place, script in enumerate(games):
                first = (turn + place) % len(subjects)
                for subject in subjects[first:] + subjects[:first]:
                    await subject.measure(script.game.id)
            if turn == 0:  # it has loaded each game's code
                for subject in subjects:
                    subject.times.clear()
    _report(*subjects)


def _report(base: Subject, *others: Subject) -> None:
    print(f"| | {base.name} |", *(f"{other.name} | Ratio | Worst game |" for other in others))
    print("|---|--:|" + "--:|--:|--:|" * len(others))
    for what, by_game in base.times.items():
        usual = [median(times) for times in by_game.values()]
        cells = [what, f"{mean(usual):.2f}"]
        for other in others:
            its = [median(other.times[what][game]) for game in by_game]
            worst = max(one / another for one, another in zip(its, usual, strict=True))
            cells += [f"{mean(its):.2f}", f"{mean(its) / mean(usual):.2f}", f"{worst:.2f}"]
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=5000, help="of the long history")
    parser.add_argument("--tables", type=int, default=10_000, help="in the full database")
    parser.add_argument("--rounds", type=int, default=7, help="openings of each game, in each way")
    parser.add_argument("--cold", action="store_true", help="read SQLite's files from the disk")
    parser.add_argument("--only", choices=KINDS)
    options = parser.parse_args()
    for kind in [options.only] if options.only else KINDS:
        print(f"\n{kind}\n", flush=True)
        with places(kind, 3) as (where, folder):
            uvloop.run(compare(where, folder, options))


if __name__ == "__main__":
    main()
