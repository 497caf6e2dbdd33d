"""Greedy's games a second against another build, and whether both make the same choices.

    .venv/bin/python benchmarks/greedy.py --base HEAD~10 --games aristeia void

Greedy plays every seat, with each game's default players and options. In each round both builds play the same fresh
deals, one after the other, by CPU time. The ratio is the median of the rounds, with their lowest and highest.
The script fails if a choice differs.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from importlib.metadata import entry_points
from statistics import median
from time import process_time
from typing import Any

import builds

Moves = list[tuple[int, str]]


@cache
def loaded(game_id: str) -> Any:
    import startable

    return startable.load(game_id)


def play(game_id: str, seeds: range) -> tuple[float, list[Moves]]:
    """The CPU time that the games took, and each one's moves."""
    import startable

    game, games, began = loaded(game_id), [], process_time()
    for seed in seeds:
        state, bot, moves = game.new(seed), startable.bot("greedy", seed=seed), Moves()
        while due := state.to_act:
            moves.append((due[0], bot.choose(state, due[0])))
            state.apply(*moves[-1])
        games.append(moves)
    return process_time() - began, games


def compare(game_id: str, base: ProcessPoolExecutor, new: ProcessPoolExecutor, deals: int, rounds: int) -> bool:
    """Prints a row, and returns whether all the choices were the same. A first round, untimed, warms the caches."""
    times: dict[ProcessPoolExecutor, list[float]] = {base: [], new: []}
    differing = []
    for number in range(rounds + 1):
        seeds, games = range(number * deals, (number + 1) * deals), []
        for process in (base, new) if number % 2 else (new, base):
            seconds, moves = process.submit(play, game_id, seeds).result()
            times[process] += [seconds] if number else []
            games.append(moves)
        differing += [seed for seed, one, other in zip(seeds, *games, strict=True) if one != other]
    ratios = [before / now for before, now in zip(times[base], times[new], strict=True)]
    rates = " | ".join(f"{deals / median(seconds):,.1f}" for seconds in times.values())
    choices = f"DIFFER in {len(differing)}, first with seed {differing[0]}" if differing else "the same"
    ratio = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"| {game_id} | {rates} | {ratio} | {choices}, of {deals * (rounds + 1)} games |", flush=True)
    return not differing


def main() -> None:
    games = sorted(entry_points(group="startable.games").names)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--base", required=True, help=builds.HELP)
    parser.add_argument("--built", default=builds.ROOT, help="the build to measure, likewise (default: this checkout)")
    parser.add_argument("--games", nargs="+", choices=games, default=games)
    parser.add_argument("--deals", type=int, default=10, help="in each round")
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()
    if given.deals < 1 or given.rounds < 1:
        parser.error("--deals and --rounds must be above 0")
    with ExitStack() as cleanup:
        base, new = (builds.process_on(builds.folder_of(each, cleanup), cleanup) for each in (given.base, given.built))
        kinds = ["compiled" if each.submit(builds.is_compiled).result() else "plain" for each in (base, new)]
        print(f"| Game | Games a second: base, {kinds[0]} | This build, {kinds[1]} | Ratio | Choices |")
        print("|---|--:|--:|--:|---|")
        same = [compare(game_id, base, new, given.deals, given.rounds) for game_id in given.games]
    sys.exit(not all(same))


if __name__ == "__main__":
    main()
