"""Twin tables at every kind of decision in every game. Exits with 1 if a seat or a spectator could tell two apart.

.venv/bin/python -m benchmarks.twins [--second-process] [--postgresql]
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from fastapi.testclient import TestClient

from startable.server.app import create_app
from startable.server.clock import Clock
from startable.server.limits import RateLimit
from startable.server.services import Services
from startable.store.store import Store
from tests.databases import Cluster

from .games import SECRETS
from .listening import brief_hints, leaks, transcript
from .pairs import moments, richest_pair
from .second_process import drawing_in_it


class StoppedClock(Clock):
    def now(self) -> float:
        return 0.0

    def wall_time(self) -> float:
        return 1.7e9

    async def sleep(self, seconds: float) -> None:
        await super().sleep(1e9)


@contextmanager
def served(postgresql: bool = False) -> Iterator[TestClient]:
    with tempfile.TemporaryDirectory() as folder, Cluster() if postgresql else nullcontext() as cluster:
        place = cluster.new_database() if cluster else str(Path(folder, "tables.db"))
        app = create_app(Services(Store(place), clock=StoppedClock()))
        for name, limit in list(vars(app.state.limits).items()):
            if isinstance(limit, RateLimit):  # a fast machine outruns them, and would refuse only one of two twins
                setattr(app.state.limits, name, RateLimit(name, burst=10**9, per_second=1))
        with TestClient(app, base_url="http://127.0.0.1") as http:
            yield http


def check(http: TestClient, game_id: str, seed: int, length: int, counts: Counter[str], decisions: set[str]) -> None:
    for number, (kind, states) in enumerate(moments(game_id, seed, "greedy" if seed % 2 else "random").items(), seed):
        pair = richest_pair(states, seed, length, same_dice=number % 2 == 1)
        one, other = (transcript(http, pair, side) for side in (0, 1))
        for channel, texts in leaks(one, other).items():
            counts["leaks"] += 1
            print(f"{game_id}, seed {seed}, {kind}, seat {pair.viewer}: {channel}: {texts}", file=sys.stderr)
        decisions |= {kind, *pair.decisions}
        counts.update(pairs=1, moves=len(pair.moves), messages=len(one))
        counts["secret moves"] += pair.secret_moves
        counts["undos"] += sum(channel == "undo" and text.startswith("200") for channel, text in one)
        counts["hints"] += sum(channel == "hint" for channel, _ in one)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--game", choices=SECRETS, action="append")
    parser.add_argument("--seeds", type=int, default=2, help="games of each title to take moments from")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--moves", type=int, default=8, help="the most that a pair plays")
    parser.add_argument("--second-process", action="store_true", help="draw the scenes as a busy server does")
    parser.add_argument("--postgresql", action="store_true", help="start a throw-away one, in place of a SQLite file")
    arguments = parser.parse_args()
    columns = ("pairs", "moves", "secret moves", "undos", "hints", "messages", "leaks")
    print(f"| Game | Kinds of decision | {' | '.join(map(str.capitalize, columns))} |\n|---|{'--:|' * 8}")
    leaked = False
    for game_id in arguments.game or SECRETS:
        counts: Counter[str] = Counter()
        decisions: set[str] = set()
        with (
            brief_hints(iterations=4),
            served(arguments.postgresql) as http,
            drawing_in_it() if arguments.second_process else nullcontext(),
        ):
            for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
                check(http, game_id, seed, arguments.moves, counts, decisions)
        print(f"| {game_id} | {len(decisions)} | {' | '.join(f'{counts[name]:,}' for name in columns)} |", flush=True)
        leaked |= bool(counts["leaks"])
    sys.exit(leaked)
