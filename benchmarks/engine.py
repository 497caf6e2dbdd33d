"""The engine's speed, plain and compiled, against Catanatron, python-chess, OpenSpiel and PettingZoo in the same run.

    python3 run.py install bench
    .venv/bin/python benchmarks/engine.py

Without --built it first compiles the checkout in a temporary folder. The contenders then take turns, one at a
time, for several rounds. Rates are by CPU time, and the figures are medians. Dealing is part of the time.
`contenders.py` says how each engine is driven, and `rates.py` what is measured.
"""

import argparse
import platform
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import astuple
from importlib.metadata import entry_points, version
from statistics import median

import builds
from contenders import CATANATRON, LEARNING_PEERS, OPENSPIEL_CHESS, OUR_LEARNERS, PEERS
from rates import Rates, measure, measure_learning

PEER, PLAIN, COMPILED = "peer", "plain", "compiled"
BASELINES = (CATANATRON, OPENSPIEL_CHESS)

Entry = tuple[str, str]
"""A contender's name and its build."""


def process_for(build: str, built: str, cleanup: ExitStack) -> ProcessPoolExecutor:
    folder = builds.folder_of(built, cleanup) if build == COMPILED else builds.ROOT / "src"
    process = builds.process_on(folder, cleanup, build == COMPILED)
    if build != PEER and process.submit(builds.is_compiled).result() != (build == COMPILED):
        sys.exit(f"The build in {folder} is not {build}.")
    return process


def compare(
    playing: list[Entry], learning: list[Entry], seconds: float, rounds: int, built: str
) -> tuple[dict[Entry, list[Rates]], dict[Entry, list[list[float]]]]:
    """Each round's rates of play, and of steps in each environment."""
    plays: dict[Entry, list[Rates]] = {entry: [] for entry in playing}
    steps: dict[Entry, list[list[float]]] = {entry: [] for entry in learning}
    with ExitStack() as cleanup:
        processes = {build: process_for(build, built, cleanup) for build in {build for _, build in learning}}
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)
            for name, build in playing:
                plays[name, build].append(processes[build].submit(measure, name, seconds, number).result())
            for name, build in learning:
                steps[name, build].append(processes[build].submit(measure_learning, name, seconds).result())
    return plays, steps


def report_play(plays: dict[Entry, list[Rates]]) -> None:
    found = {entry: Rates(*map(median, zip(*map(astuple, rounds), strict=True))) for entry, rounds in plays.items()}
    catan, chess = (found[name, PEER] for name in BASELINES)
    table(
        ["Decisions a second", "Games a second", f"Times {OPENSPIEL_CHESS}", f"Times {CATANATRON}"],
        {
            entry: [
                f"{rates.decisions:,.0f}",
                f"{rates.games:,.1f}",
                f"{rates.decisions / chess.decisions:.2f}",
                f"{rates.decisions / catan.decisions:.1f}",
            ]
            for entry, rates in found.items()
        },
    )
    table(
        ["Copies a second", f"Times {CATANATRON}", "Resamples a second", "Bytes in memory", "Bytes as JSON"],
        {
            entry: [
                f"{rates.copies:,.0f}",
                f"{rates.copies / catan.copies:.1f}",
                *(f"{n:,.0f}" if n else "" for n in (rates.resamples, rates.bytes_in_memory, rates.bytes_as_json)),
            ]
            for entry, rates in found.items()
        },
    )


def report_learning(steps: dict[Entry, list[list[float]]]) -> None:
    """A ratio is the median of the rounds' own ratios, with their lowest and highest."""
    peers = {name: [rates[0] for rates in steps[name, PEER]] for name in LEARNING_PEERS}
    table(["Steps a second"], {(name, PEER): [f"{median(rates):,.0f}"] for name, rates in peers.items()})
    rows: dict[Entry, list[str]] = {entry: [] for entry in steps if entry[1] != PEER}
    headings = []
    for column, (environment, (_, peer)) in enumerate(OUR_LEARNERS.items()):
        headings += [f"{environment}: steps a second", f"Times {peer}"]
        for entry, cells in rows.items():
            rates = [each[column] for each in steps[entry]]
            ratios = [ours / theirs for ours, theirs in zip(rates, peers[peer], strict=True)]
            cells += [f"{median(rates):,.0f}", f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"]
    table(headings, rows)


def table(headings: list[str], rows: dict[Entry, list[str]]) -> None:
    print(f"\n| Game | Build | {' | '.join(headings)} |\n|---|---|{'--:|' * len(headings)}")
    for entry, cells in rows.items():
        print(f"| {' | '.join([*entry, *cells])} |")


def main() -> None:
    games = sorted(entry_points(group="startable.games").names)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", nargs="+", choices=games, default=games)
    parser.add_argument("--builds", nargs="+", choices=(PLAIN, COMPILED), default=(PLAIN, COMPILED))
    parser.add_argument("--few-peers", action="store_true", help="only the peers that the ratios need")
    parser.add_argument("--only-learning", action="store_true", help="only the steps with observations and masks")
    parser.add_argument("--seconds", type=float, default=2.5, help="for each contender in each round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--built", "--wheel", default=builds.ROOT, help=f"{builds.HELP} (default: this checkout)")
    given = parser.parse_args()
    if not given.seconds > 0 or given.rounds < 1:
        parser.error("--seconds and --rounds must be above 0")
    packages = ["open-spiel", "pettingzoo", *([] if given.only_learning else ["catanatron", "chess"])]
    peers = ", ".join(f"{package} {version(package)}" for package in packages)
    print(f"Python {platform.python_version()} on {platform.machine()}; {peers}")
    ours = [(name, build) for name in given.games for build in given.builds]
    playing = [] if given.only_learning else [(name, PEER) for name in (BASELINES if given.few_peers else PEERS)] + ours
    learning = [(name, PEER) for name in LEARNING_PEERS] + ours
    plays, steps = compare(playing, learning, given.seconds, given.rounds, given.built)
    if plays:
        report_play(plays)
    report_learning(steps)


if __name__ == "__main__":
    main()
