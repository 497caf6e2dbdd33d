"""One bot against another in Aristeia!, with the scenarios pooled. Each deal is played from both seats.

python benchmarks/arena.py --deals 8
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import startable
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.lab.stats.estimates import Sums


def play_deal(bots: tuple[str, str], scenario: str, seed: int) -> tuple[float, int]:
    """The first bot's wins, and its lead in points, over the two games."""
    game = startable.load("aristeia", scenario=scenario)
    wins, lead = 0.0, 0
    for place in (0, 1):
        state = game.new(seed)
        players = [startable.bot(bots[seat != place], derive_seed(seed, f"bot/{seat}")) for seat in (0, 1)]
        while (result := state.result) is None:
            seat = state.to_act[0]
            state.apply(seat, players[seat].choose(state, seat))
        wins += (place in result.winners) / len(result.winners)
        lead += result.scores[place] - result.scores[1 - place]
    return wins, lead


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs=2, default=["search", "greedy"])
    parser.add_argument("--deals", type=int, default=8, help="for each scenario")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()

    names = list(internal.rules(startable.load("aristeia")).content.scenarios)  # type: ignore[attr-defined]
    scenarios = names * asked.deals
    seeds = [derive_seed(asked.seed, f"deal/{deal}") for deal in range(len(scenarios))]
    wins, leads, by_scenario = Sums(True), Sums(False), dict.fromkeys(names, 0.0)
    with ProcessPoolExecutor(asked.workers) as pool:
        results = pool.map(partial(play_deal, tuple(asked.bots)), scenarios, seeds)
        for done, (scenario, (won, lead)) in enumerate(zip(scenarios, results, strict=True), 1):
            wins.add(won, 2)
            leads.add(lead / 2)
            by_scenario[scenario] += won
            print(f"{done} of {len(scenarios)} deals: {scenario}, {won:g} of 2 won", file=sys.stderr, flush=True)

    for scenario, won in by_scenario.items():
        print(f"{scenario:18} {won:g} of {2 * asked.deals}")
    share, points = wins.estimate(), leads.estimate()
    if share and points:
        print(f"{asked.bots[0]} wins {share.mean:.1%} ({share.low:.1%} to {share.high:.1%}) of {2 * len(scenarios)}")
        print(f"and leads by {points.mean:.2f} points ({points.low:.2f} to {points.high:.2f})")


if __name__ == "__main__":
    main()
