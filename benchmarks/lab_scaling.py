"""What a second worker gains, and whether memory grows with the games. It needs two idle cores.

    python3 run.py install bench
    .venv/bin/python benchmarks/lab_scaling.py

Both measure the whole `startable simulate void --bots random` command, its start included. Memory is the peak
of the resident sizes of the command and its workers together.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median

import psutil

COMMAND = [sys.executable, "-m", "startable", "simulate", "void", "--bots", "random", "--json"]


def timed(games: int, workers: int) -> tuple[float, object]:
    began = time.perf_counter()
    line = [*COMMAND, "--games", str(games), "--workers", str(workers)]
    figures = json.loads(subprocess.check_output(line, stderr=subprocess.DEVNULL))
    return time.perf_counter() - began, figures | {"seconds": 0}


def speed(games: int, rounds: int) -> None:
    runs = [(timed(games, 1), timed(games, 2)) for _ in range(rounds)]
    if any(one[1] != two[1] for one, two in runs):
        sys.exit("One worker and two gave different figures.")
    alone, paired = (median(run[place][0] for run in runs) for place in (0, 1))
    print(f"{games:,} games: one worker {alone:.1f} s, two {paired:.1f} s, {alone / paired:.2f} times as fast.")


def peak_megabytes(games: int, rows: bool) -> float:
    with tempfile.TemporaryDirectory() as folder:
        line = [*COMMAND, "--games", str(games), "--workers", "2"]
        line += ["--csv", f"{folder}/rows.csv", "--records", folder] * rows
        process, peak = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.1)
        if process.returncode:
            sys.exit(f"The run failed with status {process.returncode}.")
    return peak / 1e6


def memory(games: int, rows: bool) -> None:
    small, large = peak_megabytes(games, rows), peak_megabytes(10 * games, rows)
    print(f"{games:,} games: {small:.0f} MB. {10 * games:,} games: {large:.0f} MB, {large / small:.2f} times as much.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=20_000, help="for the timing")
    parser.add_argument("--rows", action="store_true", help="write rows and records too, which takes twice as long")
    parser.add_argument("--rounds", type=int, default=3, help="of the timing; the figures are medians")
    parser.add_argument("--only", choices=("speed", "memory"))
    arguments = parser.parse_args()
    if arguments.only != "memory":
        speed(arguments.games, arguments.rounds)
    if arguments.only != "speed":
        memory(10_000, arguments.rows)
