"""Plays search and greedy squads on the same seeds: python -m tests.games.masseffect.calibration GAMES MISSION...

The squads take turns. It prints the manual's table, and how much more often search won, with the missions pooled.
With `--aim paragon` both bots play as they do at a table that has chosen that aim.
"""

import argparse
import statistics
from functools import cache

from scipy.stats import binomtest

import startable
from startable.bots import catalog
from startable.engine import internal
from startable.games.masseffect.rules.missions import PARAGON, RENEGADE, VICTORIES

FIRST_SEED = 80_000


@cache
def games_of(mission):
    box = internal.rules(startable.load("masseffect")).box
    squads = [squad.removeprefix("squad ") for squad in box.squads_for(box.mission_named[mission])]
    return [startable.load("masseffect", mission=mission, squad=squad) for squad in squads]


def ending(name, mission, number, wishes):
    games, seed = games_of(mission), FIRST_SEED + number
    state, bot = games[number % len(games)].new(seed=seed), catalog.make(name, seed, wishes)
    while not state.over:
        state.apply(0, bot.choose(state, 0))
    return state.result.ending


def rate(outcomes):
    wins = sum(outcome in VICTORIES for outcome in outcomes)
    low, high = binomtest(wins, len(outcomes)).proportion_ci(method="wilson")
    return f"{wins / len(outcomes):.0%} ({100 * low:.0f} to {100 * high:.0f})"


def report(games, missions, wishes):
    print("| Mission | Search wins | Paragon + Renegade | Greedy wins | Random wins |\n|---|--:|--:|--:|--:|")
    gains = []
    for mission in missions:
        search, greedy, random = (
            [ending(name, mission, number, wishes) for number in range(games)]
            for name in ("search", "greedy", "random")
        )
        kinds = f"{search.count(PARAGON)} + {search.count(RENEGADE)}"
        print(f"| {mission} | {rate(search)} | {kinds} | {rate(greedy)} | {rate(random)} |", flush=True)
        gains += [(one in VICTORIES) - (other in VICTORIES) for one, other in zip(search, greedy, strict=True)]
    gain, margin = 100 * statistics.fmean(gains), 196 * statistics.stdev(gains) / len(gains) ** 0.5
    print(f"\nSearch wins {gain:.0f} points more often ({gain - margin:.0f} to {gain + margin:.0f}), n = {len(gains)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("missions", nargs="+")
    parser.add_argument("--aim", choices=[PARAGON, RENEGADE])
    asked = parser.parse_args()
    report(asked.games, asked.missions, {"aim": asked.aim} if asked.aim else {})
