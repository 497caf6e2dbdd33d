"""What a decision costs the search bot with its usual iterations, beside greedy's in the same positions.

python benchmarks/search_time.py
"""

import argparse
import statistics
import time

import startable
from startable.bots.guides import search_guide


def costs(game: startable.Game, seed: int) -> tuple[list[float], list[float]]:
    """Seconds of CPU time for each decision of a game between search bots, and for greedy in its place."""
    state, bots = game.new(seed), [startable.bot("greedy", seed), startable.bot("search", seed)]
    greedy: list[float] = []
    search: list[float] = []
    while not state.over:
        seat = state.to_act[0]
        for bot, times in zip(bots, (greedy, search), strict=True):
            began = time.process_time()
            action = bot.choose(state, seat)
            times.append(time.process_time() - began)
        state.apply(seat, action)
    return greedy, search


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=startable.game_ids())
    parser.add_argument("--decisions", type=int, default=2000, help="whole games are played until there are this many")
    asked = parser.parse_args()
    print("| Game | Iterations | Mean, ms | Slowest, ms | Times greedy |\n|---|--:|--:|--:|--:|")
    for game_id in asked.games:
        game = startable.load(game_id)
        greedy: list[float] = []
        search: list[float] = []
        while len(search) < asked.decisions:
            quick, slow = costs(game, seed=len(search))
            greedy += quick
            search += slow
        iterations = search_guide(game).iterations
        mean, slowest = 1000 * statistics.fmean(search), 1000 * max(search)
        print(
            f"| {game_id} | {iterations} | {mean:.1f} | {slowest:.0f} | {sum(search) / sum(greedy):.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
