"""What it costs to draw every seat's scene after each move, with many tables of all games moving in random order.

python benchmarks/scenes.py

Each table starts somewhere in a game of random moves. A seat's cost is the CPU time of its view and its scene. It is
set beside the cost of some of those tables' last scenes with the memo emptied.
"""

import argparse
import gc
import random
import resource
import statistics
import time
import zlib
from collections import defaultdict
from dataclasses import dataclass, field

import startable
from startable.engine import internal
from startable.engine.scene import Company, Scene
from startable.kit.drawing import memo
from startable.server.http.encoding import to_json
from startable.server.render.diff import Diff

DEEPEST_START = 250
"""Moves."""
COLD_TABLES = 75


@dataclass
class Costs:
    """For each scene."""

    due: list[float] = field(default_factory=list)
    waiting: list[float] = field(default_factory=list)
    cold: list[float] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    deflated: list[int] = field(default_factory=list)


class Table:
    def __init__(self, game: startable.Game, number: int) -> None:
        self.game = game
        self._chance = random.Random(number)
        self._company = Company([f"Player {seat} of {number}" for seat in range(game.players)])
        self._state = game.new(number)
        self._diffs = [Diff() for _ in range(game.players)]
        for _ in range(self._chance.randrange(DEEPEST_START)):
            self.move()

    def move(self) -> None:
        if self._state.over:
            self._state = self.game.new(self._chance.getrandbits(32))
        else:
            seat = self._chance.choice(self._state.to_act)
            self._state.apply(seat, self._chance.choice(self._state.legal(seat)))

    def draw(self, seat: int) -> tuple[Scene, float]:
        legal = self._state.legal(seat)
        began = time.process_time()
        scene = internal.artist(self.game).scene(internal.view(self._state, seat), legal, self._company)
        return scene, time.process_time() - began

    def push(self, costs: Costs) -> None:
        for seat in range(self.game.players):
            scene, seconds = self.draw(seat)
            (costs.due if seat in self._state.to_act else costs.waiting).append(seconds)
            changed = to_json(self._diffs[seat].update(scene).regions)
            costs.changed.append(len(changed))
            costs.deflated.append(len(zlib.compress(changed, 1)))


def seat_tables(game_ids: list[str], count: int) -> list[Table]:
    """Each game in turn, at its three largest player counts."""
    games = {}
    for game_id in game_ids:
        counts = [players for players in internal.title(startable.load(game_id)).player_counts if players > 1]
        games[game_id] = [startable.load(game_id, players=players) for players in counts[-3:]]
    sizes = (games[game_ids[number % len(game_ids)]] for number in range(count))
    return [Table(some[number // len(game_ids) % len(some)], number) for number, some in enumerate(sizes)]


def play(tables: list[Table], rounds: int) -> dict[str, Costs]:
    costs: dict[str, Costs] = defaultdict(Costs)
    for table in random.Random(rounds).choices(tables, k=rounds * len(tables)):
        table.move()
        table.push(costs[table.game.id])
    return costs


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=startable.game_ids())
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--moves", type=int, default=40, help="at each table on average, after half as many to warm up")
    asked = parser.parse_args()
    tables = seat_tables(list(asked.games), asked.tables)
    before = peak_megabytes()
    play(tables, asked.moves // 2)
    gc.freeze()  # a pass over all that the process holds is no cost of the scene that it happens to fall in
    costs = play(tables, asked.moves)
    remembered, grown = memo.usage.bytes / 2**20, peak_megabytes() - before
    for table in tables[:COLD_TABLES]:
        for seat in range(table.game.players):
            memo.clear()
            costs[table.game.id].cold.append(table.draw(seat)[1])

    print("| Game | Mean, ms | Due | Waiting | Worst | Cold | Cold ÷ mean | Changed, KB | Deflated |")
    print("|---|" + "--:|" * 8)
    for game_id, cost in sorted(costs.items()):
        warm = cost.due + cost.waiting
        mean, due, waiting, cold = (1000 * statistics.fmean(s) for s in (warm, cost.due, cost.waiting, cost.cold))
        changed, deflated = (statistics.fmean(sizes) / 1000 for sizes in (cost.changed, cost.deflated))
        print(
            f"| {game_id} | {mean:.2f} | {due:.2f} | {waiting:.2f} | {1000 * max(warm):.1f} | {cold:.1f} "
            f"| {cold / mean:.0f} | {changed:.1f} | {deflated:.1f} |"
        )
    seats = sum(table.game.players for table in tables)
    print(f"\n{seats} seats. The memo counts {remembered:.0f} MB; with their last scenes, drawing took {grown:.0f} MB.")


if __name__ == "__main__":
    main()
