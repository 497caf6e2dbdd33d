"""How often the turn passes from one person to another in a whole game at a slow table. Each time may cost a day.

    .venv/bin/python -m benchmarks.slow_tables [--games 20] [--players 2] [--only aristeia]

People choose as greedy does. Each stays for as long as they are asked something, and then the next one comes. A visit
is idle if nothing in it had a second option. Aristeia! is played with no standing orders, and with all set to decide.
"""

import argparse
import statistics
from collections.abc import Mapping
from typing import Any, NamedTuple

import startable
from startable.engine.game import Game
from startable.games.aristeia.judgement import orders
from startable.server.tables.meta import Seat
from startable.server.tables.position import Position, opening

DAY = 86_400
ALL_DECIDE = dict.fromkeys(orders.KEYS, orders.AUTO)
_OPTIONS: dict[str, dict[str, Any]] = {"aristeia": {"scenario": "random"}, "masseffect": {"mission": "1a"}}


class Visits(NamedTuple):
    passes: int
    idle: int


def play(game: Game, seed: int, settings: Mapping[str, str]) -> Visits:
    seats = [Seat(f"Player {seat}", token_hash=str(seat), settings=dict(settings)) for seat in range(game.players)]
    position, bot = _answered(opening(game, seed, seats, "instant", 0.0, DAY)[0]), startable.bot("greedy", seed=seed)
    chose = []
    while not position.state.over:
        seat = position.due[0]
        chose.append(False)
        while legal := position.legal(seat):
            chose[-1] |= len(legal) > 1
            position = _answered(position.after(position.play(seat, bot.choose(position.state, seat)))[0])
    return Visits(len(chose) - 1, chose.count(False))


def _answered(position: Position) -> Position:
    while change := position.reflex():
        position = position.after(change)[0]
    return position


def _mean(counts: list[int]) -> str:
    """With its 95% interval."""
    return f"{statistics.mean(counts):.1f} ± {1.96 * statistics.stdev(counts) / len(counts) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--only", nargs="+", default=startable.game_ids())
    asked = parser.parse_args()
    print("| Game | Passes of the turn | Idle visits |\n|---|--:|--:|")
    for game_id in asked.only:
        game = startable.load(game_id, asked.players, **_OPTIONS.get(game_id, {}))
        variants = {", no orders": {}, ", standing orders": ALL_DECIDE} if game_id == "aristeia" else {"": {}}
        for label, settings in variants.items():
            passes, idle = zip(*(play(game, seed, settings) for seed in range(asked.games)), strict=True)
            print(f"| {game_id}{label} | {_mean(list(passes))} | {_mean(list(idle))} |", flush=True)


if __name__ == "__main__":
    main()
