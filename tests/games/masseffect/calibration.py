"""Plays search and greedy squads on the same seeds: python -m tests.games.masseffect.calibration GAMES MISSION...

The squads take turns. It prints the manual's table, and how much more often search won, with the missions pooled.
"""

import statistics
import sys
from functools import cache

from scipy.stats import binomtest

import startable
from startable.games.masseffect.rules.missions import PARAGON, RENEGADE, VICTORIES
from tests.playing import play_out

FIRST_SEED = 70_000


@cache
def games_of(mission):
    box = startable.load("masseffect")._rules.box
    squads = [squad.removeprefix("squad ") for squad in box.squads_for(box.mission_named[mission])]
    return [startable.load("masseffect", mission=mission, squad=squad) for squad in squads]


def endings(mission, number):
    """Search's, then greedy's."""
    games, seed = games_of(mission), FIRST_SEED + number
    return [play_out(games[number % len(games)].new(seed=seed), [bot], seed).ending for bot in ("search", "greedy")]


def rate(outcomes):
    wins = sum(outcome in VICTORIES for outcome in outcomes)
    low, high = binomtest(wins, len(outcomes)).proportion_ci(method="wilson")
    return f"{wins / len(outcomes):.0%} ({100 * low:.0f} to {100 * high:.0f})"


def report(played):
    print("| Mission | Games | Search wins | Paragon + Renegade | Greedy wins |\n|---|--:|--:|--:|--:|")
    for mission, pairs in played.items():
        search, greedy = zip(*pairs, strict=True)
        kinds = f"{search.count(PARAGON)} + {search.count(RENEGADE)}"
        print(f"| {mission} | {len(pairs)} | {rate(search)} | {kinds} | {rate(greedy)} |")
    gains = [(search in VICTORIES) - (greedy in VICTORIES) for pairs in played.values() for search, greedy in pairs]
    gain, margin = 100 * statistics.fmean(gains), 196 * statistics.stdev(gains) / len(gains) ** 0.5
    print(f"\nSearch wins {gain:.0f} points more often ({gain - margin:.0f} to {gain + margin:.0f}), n = {len(gains)}.")


if __name__ == "__main__":
    report({mission: [endings(mission, number) for number in range(int(sys.argv[1]))] for mission in sys.argv[2:]})
