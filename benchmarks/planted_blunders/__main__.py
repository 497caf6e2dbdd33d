"""How often a review marks a planted blunder, how many marks a game without one gets, and how long a review takes.

python -m benchmarks.planted_blunders --games void --count 20 --unspoiled 5

`planting.py` says what a blunder is. Games that the file lacks are planted and added to it, so give another file
and seed while you work on the review. Intervals are 95%.
"""

import argparse
import statistics
import time
from itertools import islice
from pathlib import Path

import startable
from startable.lab.stats.estimates import Sums

from .kept import planted_games
from .planting import dealt

SEEDS = 1000
"""How many are tried for blunders. Unspoiled games have the seeds after those."""
HEADS = ["Game", "Blunders marked", "Median cost", "Marks with none planted", "Mean CPU seconds", "Slowest"]


def row(game: startable.Game, asked: argparse.Namespace) -> list[str]:
    seeds = range(asked.seed + 1, asked.seed + SEEDS)
    found, marks, costs, times = Sums(is_share=True), Sums(is_share=False), [], []
    for planted in islice(planted_games(game, asked.bot, seeds, asked.file), asked.count):
        began = time.process_time()
        found.add(planted.is_marked(planted.course.review()))
        times.append(time.process_time() - began)
        costs.append(planted.cost)
    if not (share := found.estimate()):
        raise SystemExit(f"No blunder could be planted in {game.id}.")
    for seed in range(seeds.stop, seeds.stop + asked.unspoiled):
        review = dealt(game.new(seed)).finish(asked.bot, seed).review()
        marks.add(sum(len(seat.costliest) for seat in review.seats))
    mean = marks.estimate()
    return [
        game.id,
        f"{found.total:.0f} of {found.trials} ({share.low:.0%} to {share.high:.0%})",
        f"{statistics.median(costs):.2f}",
        f"{mean.mean:.1f} ({max(0, mean.low):.1f} to {mean.high:.1f})" if mean else "",
        f"{statistics.fmean(times):.1f}",
        f"{max(times):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", nargs="+", default=startable.game_ids())
    parser.add_argument("--players", type=int)
    parser.add_argument("--count", type=int, default=20, help="games with a blunder, for each of them")
    parser.add_argument("--unspoiled", type=int, default=0, help="games without one")
    parser.add_argument("--bot", default="search")
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--file", type=Path, default=Path(__file__).with_name("games.jsonl"))
    asked = parser.parse_args()
    print(f"| {' | '.join(HEADS)} |\n|---|{'--:|' * (len(HEADS) - 1)}")
    for game_id in asked.games:
        print(f"| {' | '.join(row(startable.load(game_id, asked.players), asked))} |", flush=True)


if __name__ == "__main__":
    main()
