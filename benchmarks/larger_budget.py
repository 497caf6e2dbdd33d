"""Whether a larger budget plays better: two bots play the same deals of solo Reynoldsworld.

python benchmarks/larger_budget.py --deals 20

Good bots differ by far less than the dice do, so each game's luck is measured and taken off its score. The luck of a
roll is what playouts come to after it, less what they come to when it is rolled afresh. That has a mean of zero however
poor the playouts are, so it narrows the interval and favours neither bot.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import startable
from startable.bots.guides import search_guide
from startable.bots.search import play_out
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.hooks.search import Candidate, Lookahead
from startable.lab.stats.estimates import Sums

_SEAT = 0
_PLAYOUTS = 200
"""Before each roll, and again after it."""


class Outcome(NamedTuple):
    score: int
    luck: float
    seconds: float
    """Of CPU time, for the bot's thinking alone."""


def prospect(state: startable.State, candidate: Candidate, lookahead: Lookahead, seed: int) -> float:
    worlds = (state.resample(_SEAT, seed + number) for number in range(_PLAYOUTS))
    return statistics.fmean(play_out(world, _SEAT, candidate, lookahead) for world in worlds)


def luck_of_roll(before: startable.State, action: str, after: startable.State, seeds: tuple[int, int]) -> float:
    """The study is made before the roll, so both sets of playouts follow one policy."""
    lookahead = search_guide(before.game).lookahead(
        internal.world(before.resample(_SEAT, 0)), _SEAT, before.legal(_SEAT), {}
    )
    return prospect(after, (), lookahead, seeds[1]) - prospect(before, (action,), lookahead, seeds[0])


def play(game: startable.Game, name: str, seed: int) -> Outcome:
    """The game has one seat, which has no secret kept from it but the dice to come."""
    state, bot = game.new(seed), startable.bot(name, derive_seed(seed, "bot"))
    luck, seconds, dice = 0.0, 0.0, derive_seed(seed, "luck")
    rolls: Counter[int] = Counter()
    while (result := state.result) is None:
        began = time.process_time()
        action = bot.choose(state, _SEAT)
        seconds += time.process_time() - began
        before = state.copy()
        state.apply(_SEAT, action)
        if internal.world(state).chance.counters != internal.world(before).chance.counters:
            round = state.view(_SEAT)["round"]
            rolls[round] += 1
            # The playouts before the next roll meet these dice too, as do the other bot's, so their own noise cancels.
            earlier, dice = dice, derive_seed(seed, f"luck/{round}/{rolls[round]}")
            luck += luck_of_roll(before, action, state, (earlier, dice))
    return Outcome(result.scores[_SEAT], luck, seconds)


@cache
def solo_game() -> startable.Game:
    return startable.load("reynoldsworld", players=1)


def play_deal(bots: list[str], seed: int) -> list[Outcome]:
    return [play(solo_game(), name, seed) for name in bots]


def interval(numbers: list[float]) -> str:
    sums = Sums(False)
    for number in numbers:
        sums.add(number)
    estimate = sums.estimate()
    return f"{estimate.mean:.2f} ({estimate.low:.2f} to {estimate.high:.2f})" if estimate else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bots", nargs=2, default=["search:iterations=3000", "search"])
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()

    seeds = [derive_seed(asked.seed, f"deal/{deal}") for deal in range(asked.deals)]
    pairs: list[list[Outcome]] = []
    with ProcessPoolExecutor(asked.workers) as pool:
        for pair in pool.map(partial(play_deal, asked.bots), seeds):
            pairs.append(pair)
            games = "; ".join(f"{score} with luck {luck:.1f} in {seconds:.1f} s" for score, luck, seconds in pair)
            print(f"{len(pairs)} of {asked.deals} deals: {games}", file=sys.stderr, flush=True)

    gaps = [
        Outcome(one.score - other.score, one.luck - other.luck, one.seconds - other.seconds) for one, other in pairs
    ]
    rows = [*zip(asked.bots, zip(*pairs, strict=True), strict=True), ("Difference", tuple(gaps))]
    print("| Bot | Score | Luck | Score less luck | Seconds a game |\n|---|--:|--:|--:|--:|")
    for name, outcomes in rows:
        scores, lucks, seconds = (list(column) for column in zip(*outcomes, strict=True))
        fair = [outcome.score - outcome.luck for outcome in outcomes]
        print(
            f"| {name} | {interval(scores)} | {interval(lucks)} | {interval(fair)} | {statistics.fmean(seconds):.1f} |"
        )


if __name__ == "__main__":
    main()
