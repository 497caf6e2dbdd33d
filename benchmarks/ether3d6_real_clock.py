"""ETHER3D6 Takedown on the real clock at people's pace: search with and without its weights, and their calibration.

python benchmarks/ether3d6_real_clock.py --games 150 --seed 900000

In the lab and on the yardstick an action takes one second, and bots then always win. Here each deal has a pace of its
own, and each action takes a random time. Both bots play the same deals.
"""

import argparse
import random
import time
from collections.abc import Iterator

import numpy as np

import startable
from startable.bots import values
from startable.engine import internal
from startable.engine.hooks.value import CHANCE
from startable.lab import phrases
from startable.lab.stats.estimates import Sums
from startable.training import calibration

_PLAIN, _LEARNED = "search:weights=none", "search"
_PACE_SPREAD = 0.15


def play(state: startable.State, name: str, seed: int, seconds: float) -> Iterator[None]:
    """Plays until the full win is decided. Yields as each timed round begins."""
    world, features = internal.world(state), values.features_of(state.game)
    bot, delays = startable.bot(name, seed), random.Random(seed)
    pace = seconds * delays.uniform(1 - _PACE_SPREAD, 1 + _PACE_SPREAD)
    while features.outcome(world, 0) is None:
        if features.is_leaf(world):
            yield
        seat, timed = state.to_act[0], state.deadline is not None
        state.apply(seat, bot.choose(state, seat))
        if timed and not state.over:
            state.advance(delays.expovariate(1 / pace))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1, help="of the first deal; the others count up from it")
    parser.add_argument("--seconds", type=float, default=3.1, help="for an action, on average")
    parser.add_argument("--iterations", type=int, default=8)
    asked = parser.parse_args()

    game = startable.load("ether3d6", clock="real")
    value = values.learned_value(game)
    assert value
    wins: dict[str, list[float]] = {_PLAIN: [], _LEARNED: []}
    cpu, rated = dict.fromkeys(wins, 0.0), []
    for seed in range(asked.seed, asked.seed + asked.games):
        for name, won in wins.items():
            state, began = game.new(seed), time.process_time()
            world, bot = internal.world(state), f"{name}:iterations={asked.iterations}"
            ratings = [value.of(world, 0) for _ in play(state, bot, seed, asked.seconds)]
            cpu[name] += time.process_time() - began
            won.append(value.of(world, 0))
            if name == _LEARNED:
                rated += [(rating, won[-1], seed) for rating in ratings]

    for name, won in wins.items():
        print(f"{name}: outcome 1 in {np.mean(won):.1%}, {cpu[name] / asked.games:.2f} CPU seconds a game")
    gains = Sums(False)
    for plain, learned in zip(*wins.values(), strict=True):
        gains.add(100 * (learned - plain))
    if gain := gains.estimate():
        print(f"The weights gain {gain.mean:.1f} games in 100 (95% interval {gain.low:.1f} to {gain.high:.1f})")
    for band in calibration.bands(CHANCE, *np.array(rated).T):
        level, span = phrases.level_and_span(band.outcome, True)
        print(f"Rated {band.rated:.1%}: {level} won ({span}), in {band.games} games")


if __name__ == "__main__":
    main()
