"""The engine's speed, plain and compiled, against Catanatron, python-chess and OpenSpiel in the same run.

    python3 run.py install bench
    .venv/bin/python benchmarks/engine.py

Without --wheel it first compiles the checkout in a temporary folder. The contenders then take turns, one at a
time, for several rounds. Rates are by CPU time, and the figures are medians. Dealing is part of the time.
`contenders.py` says how each engine is driven, and `rates.py` what is measured.
"""

import argparse
import platform
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import astuple
from importlib.metadata import entry_points, version
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from contenders import CATANATRON, OPENSPIEL_CHESS, PEERS
from rates import Rates, measure, use_build

ROOT = Path(__file__).resolve().parents[1]
PEER, PLAIN, COMPILED = "peer", "plain", "compiled"
BASELINES = (CATANATRON, OPENSPIEL_CHESS)

Entry = tuple[str, str]
"""A contender's name and its build."""


def process_for(build: str, wheel: Path | None, cleanup: ExitStack) -> ProcessPoolExecutor:
    """A fresh process that has imported that build."""
    process = cleanup.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
    if build == PLAIN:
        process.submit(use_build, str(ROOT / "src"), compiled=False).result()
    elif build == COMPILED:
        print("Installing the wheel..." if wheel else "Compiling, which takes minutes...", file=sys.stderr)
        folder = cleanup.enter_context(tempfile.TemporaryDirectory())
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
        subprocess.run([*install, "--disable-pip-version-check", wheel or ROOT], check=True)
        process.submit(use_build, folder, compiled=True).result()
    return process


def compare(entries: list[Entry], seconds: float, rounds: int, wheel: Path | None) -> dict[Entry, Rates]:
    runs: dict[Entry, list[Rates]] = {entry: [] for entry in entries}
    with ExitStack() as cleanup:
        processes = {build: process_for(build, wheel, cleanup) for build in {build for _, build in entries}}
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)
            for name, build in entries:
                runs[name, build].append(processes[build].submit(measure, name, seconds, number).result())
    return {entry: Rates(*map(median, zip(*map(astuple, found), strict=True))) for entry, found in runs.items()}


def report(found: dict[Entry, Rates]) -> None:
    peers = ", ".join(f"{package} {version(package)}" for package in ("catanatron", "chess", "open-spiel"))
    print(f"Python {platform.python_version()} on {platform.machine()}; {peers}")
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
    table(
        [f"{what}{unit}" for what in ("env", "vector_env") for unit in (": steps a second", ": times chess")],
        {
            entry: [
                cell if steps else ""
                for steps in (rates.env_steps, rates.vector_steps)
                for cell in (f"{steps:,.0f}", f"{steps / chess.env_steps:.2f}")
            ]
            for entry, rates in found.items()
            if rates.env_steps
        },
    )


def table(headings: list[str], rows: dict[Entry, list[str]]) -> None:
    print(f"\n| Game | Build | {' | '.join(headings)} |\n|---|---|{'--:|' * len(headings)}")
    for entry, cells in rows.items():
        print(f"| {' | '.join([*entry, *cells])} |")


def main() -> None:
    games = sorted(entry_points(group="startable.games").names)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", nargs="+", choices=games, default=games)
    parser.add_argument("--builds", nargs="+", choices=(PLAIN, COMPILED), default=(PLAIN, COMPILED))
    parser.add_argument("--few-peers", action="store_true", help="only the two peers that the ratios need")
    parser.add_argument("--seconds", type=float, default=2.5, help="for each contender in each round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--wheel", type=Path, help="a compiled wheel of this checkout, to save building one")
    given = parser.parse_args()
    if not given.seconds > 0 or given.rounds < 1:
        parser.error("--seconds and --rounds must be above 0")
    if given.wheel and not given.wheel.is_file():
        parser.error(f"there is no wheel at {given.wheel}")
    entries = [(name, PEER) for name in (BASELINES if given.few_peers else PEERS)]
    entries += [(name, build) for name in given.games for build in given.builds]
    report(compare(entries, given.seconds, given.rounds, given.wheel))


if __name__ == "__main__":
    main()
