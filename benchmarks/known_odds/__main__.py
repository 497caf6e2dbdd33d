"""How often the lab's statistics are wrong, on a game with known odds.

.venv/bin/python -m benchmarks.known_odds
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from . import trials

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--fair-games", type=int, default=200, help="in a trial with nothing to find")
    parser.add_argument("--stopping-games", type=int, default=200, help="the most in such a trial that may stop early")
    parser.add_argument("--planted-games", type=int, default=1300, help="in a trial where the first player wins 55%%")
    parser.add_argument("--play-all", action="store_true", help="play those games too, rather than draw their outcomes")
    parser.add_argument("--workers", type=int, default=None)
    arguments = parser.parse_args()
    planted = trials.planted if arguments.play_all else trials.planted_by_lot
    print(f"| Outcome | Games in a trial | Of {arguments.trials:,} trials |\n|---|--:|--:|")
    kinds = {
        trials.fair: arguments.fair_games,
        trials.fair_with_early_stopping: arguments.stopping_games,
        planted: arguments.planted_games,
    }
    with ProcessPoolExecutor(arguments.workers) as pool:
        for trial, games in kinds.items():
            counts: Counter[str] = Counter()
            for found in pool.map(partial(trial, games=games), range(arguments.trials if games else 0), chunksize=10):
                counts.update(found)
            for outcome, count in counts.items():
                print(f"| {outcome} | {games:,} | {count:,} |", flush=True)
