"""How fast a person's move is answered while bots think at two other tables, as a ratio to an idle server.

    python3 run.py install test
    .venv/bin/python -m benchmarks.thinking

One real server runs on 127.0.0.1. Tables of hard bots are set and paused by turns, so that both
conditions see the same machine. The person plays both seats of The Void at random, on a fixed schedule.
"""

import argparse
import random
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2

from tests.serving import Server, Table

MOVES_A_SECOND = 20
SETTLING_SECONDS = 0.8
LOOKING_SECONDS = 0.1


class Person:
    def __init__(self, http: httpx2.Client) -> None:
        self._http = http
        self._table = Table(http)
        self._random = random.Random(0)

    def move(self) -> float:
        """The seconds from sending a move to its acknowledgement."""
        for seat in range(2):
            if (seen := self._table.look(seat))["prompt"]:
                began = time.perf_counter()
                self._table.act(seat, self._random.choice(seen["legal"]), seen["prompt"]).raise_for_status().json()
                return time.perf_counter() - began
        self._table = Table(self._http)
        return self.move()

    def play(self, seconds: float) -> list[float]:
        start, waits = time.perf_counter(), []
        for number in range(int(seconds * MOVES_A_SECOND)):
            time.sleep(max(0.0, start + number / MOVES_A_SECOND - time.perf_counter()))
            waits.append(self.move())
        return waits


def keep_bots_playing(address: httpx2.URL, game: str, bot: str, stop: threading.Event) -> int:
    """Sets a new table whenever a game ends, and gives the steps made. The host hands over to a bot, but can pause."""
    steps = 0
    with httpx2.Client(base_url=address, timeout=60, trust_env=False) as http:
        while not stop.is_set():
            table = Table(http, ["human", bot], game)
            table.command(0, "hand-to-bot", bot=bot).raise_for_status()
            while not (seen := table.look(0))["over"] and not stop.wait(LOOKING_SECONDS):
                pass
            table.command(0, "pause")  # refused if its game is over
            steps += seen["step"]
    return steps


def measure(http: httpx2.Client, games: list[str], bot: str, rounds: int, seconds: float) -> None:
    person = Person(http)
    waits: dict[str, list[float]] = {"idle": [], "bots thinking": []}
    bot_moves = 0
    for number in range(rounds + 1):
        idle, stop = person.play(seconds), threading.Event()
        with ThreadPoolExecutor(len(games)) as threads:
            playing = [threads.submit(keep_bots_playing, http.base_url, game, bot, stop) for game in games]
            try:
                time.sleep(SETTLING_SECONDS)
                busy = person.play(seconds)
            finally:
                stop.set()
        steps = sum(table.result() for table in playing)
        time.sleep(SETTLING_SECONDS)
        if number:  # the first round starts the workers
            waits["idle"] += idle
            waits["bots thinking"] += busy
            bot_moves += steps

    figures = {name: [statistics.quantiles(times, n=100)[p - 1] for p in (50, 95, 99)] for name, times in waits.items()}
    print("| Server | Moves | Median | 95th percentile | 99th |\n|---|--:|--:|--:|--:|")
    for name, row in figures.items():
        print(f"| {name} | {len(waits[name])} | " + " | ".join(f"{wait * 1000:.1f} ms" for wait in row) + " |")
    ratios = (slow / quick for quick, slow in zip(*figures.values(), strict=True))
    print("| ratio | | " + " | ".join(f"{ratio:.2f}" for ratio in ratios) + " |")
    print(f"\nThe bots made {bot_moves / (rounds * (SETTLING_SECONDS + seconds)):.0f} moves a second meanwhile.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", nargs="+", default=["aristeia", "masseffect"], help="one for each table of bots")
    parser.add_argument("--bot", default="hard")
    parser.add_argument("--rounds", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=1.5, help="of each condition in each round")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "tables.db") as server:
        measure(server.http, given.games, given.bot, given.rounds, given.seconds)


if __name__ == "__main__":
    main()
