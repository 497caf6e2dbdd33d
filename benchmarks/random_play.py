"""Random play through the public contract, against Catanatron in the same run.

    python3 run.py install bench
    .venv/bin/python benchmarks/random_play.py

It builds a compiled copy of the checkout in a temporary folder. Each contender then plays in a process of
its own, one at a time, in several rounds; the figures are medians. On both sides the loop lists the legal
actions, picks one at random and applies it, and only a step with two or more options counts as a decision.
Dealing is part of the time.
"""

import argparse
import json
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.metadata import version
from itertools import count
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
PEER = "catanatron"


def our_player(game_id: str) -> Callable[[int], int]:
    import startable

    game = startable.load(game_id)

    def play(seed: int) -> int:
        choice, state, decisions = random.Random(seed).choice, game.new(seed), 0
        while not state.over:
            seat = state.to_act[0]
            legal = state.legal(seat)
            decisions += len(legal) > 1
            state.apply(seat, choice(legal))
        return decisions

    return play


def peer_player() -> Callable[[int], int]:
    from catanatron import Color, Game, RandomPlayer
    from catanatron.game import TURNS_LIMIT

    def play(seed: int) -> int:
        choice, game, decisions = random.Random(seed).choice, Game([RandomPlayer(c) for c in Color], seed=seed), 0
        while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
            legal = game.state.playable_actions
            decisions += len(legal) > 1
            game.execute(choice(legal), validate_action=False)  # its fastest way; ours always validates
        return decisions

    return play


def measure(name: str, build: str, seconds: float) -> list[float]:
    """Decisions and games a second, over whole games."""
    if name != PEER:
        from startable.engine import state

        if state.__file__.endswith(".py") != (build == "plain"):
            sys.exit(f"The {build} build is not the one that was imported. Is there a C compiler?")
    play = peer_player() if name == PEER else our_player(name)
    play(0)
    began, decisions, seeds = time.perf_counter(), 0, count(1)
    while (took := time.perf_counter() - began) < seconds:
        games = next(seeds)
        decisions += play(games)
    return [decisions / took, games / took]


def compare(seconds: float, rounds: int, wheel: Path | None) -> None:
    import startable

    with tempfile.TemporaryDirectory() as compiled:
        print("Installing the wheel..." if wheel else "Compiling, which takes minutes...", file=sys.stderr)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", compiled]
        subprocess.run([*install, wheel or ROOT], check=True)
        paths = {"plain": str(ROOT / "src"), "compiled": compiled}
        contenders = [(PEER, "plain"), *((name, build) for name in startable.game_ids() for build in paths)]
        runs: dict[tuple[str, str], list[list[float]]] = {contender: [] for contender in contenders}
        for _ in range(rounds):
            for name, build in contenders:
                command = [sys.executable, __file__, "--seconds", str(seconds), "--only", name, build]
                output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths[build]})
                runs[name, build].append(json.loads(output))

    print(f"Python {platform.python_version()} on {platform.machine()}, Catanatron {version(PEER)}\n")
    print("| Game | Build | Decisions a second | Games a second | Times Catanatron |\n|---|---|--:|--:|--:|")
    peer = median(decisions for decisions, _ in runs[PEER, "plain"])
    for (name, build), found in runs.items():
        decisions, games = (median(figures) for figures in zip(*found, strict=True))
        print(f"| {name} | {build} | {decisions:,.0f} | {games:,.1f} | {decisions / peer:.1f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=3, help="for each contender in each round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--wheel", type=Path, help="a compiled wheel of this checkout, to save building one")
    parser.add_argument("--only", nargs=2, metavar=("NAME", "BUILD"), help="measure one contender, as JSON")
    arguments = parser.parse_args()
    if arguments.only:
        print(json.dumps(measure(arguments.only[0], arguments.only[1], arguments.seconds)))
    else:
        compare(arguments.seconds, arguments.rounds, arguments.wheel)
