"""Plays a deal between two sides, each in its own process, and keeps their CPU times equal."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import side
from .side import Move, SetUp

_DEALS_TO_CATCH_UP = 8
_MEMORY = 0.9
"""How much a deal counts, beside the next, in the estimate of what an iteration costs."""
_MIN_ITERATIONS = 2
_MAX_EFFORT = 20


@dataclass
class Side:
    process: Executor
    build: Path
    bot: str


def play(set_up: SetUp, seed: int, seating: Iterable[tuple[Side, list[int]]]) -> tuple[dict[str, Any], list[float]]:
    """One game. Returns its result, and each side's CPU seconds."""
    sides = []
    for each, seats in seating:
        each.process.submit(side.begin, set_up, seed, each.bot, seats).result()
        sides.append(each)
    seconds = [0.0] * len(sides)
    results: list[dict[str, Any]] = []
    moves: list[Move] = []
    turn = 0
    while len(results) < len(sides):
        moves, taken, result = sides[turn].process.submit(side.play_on, moves).result()
        seconds[turn] += taken
        results += [result] if result else []
        turn = (turn + 1) % len(sides)
    if results[0]["scores"] != results[-1]["scores"]:
        raise SystemExit("The two builds' rules differ: the same moves gave them different results.")
    return results[0], seconds


class Budget:
    """Steers the challenger's iterations so that its CPU time, over all deals, is the baseline's.

    A limit in seconds would not do: it is wall time, and a bot that searches more of its decisions would get more.
    """

    def __init__(self, usual: int) -> None:
        self.iterations = self._usual = usual
        self._deals = 0
        self._baseline = self._owed = self._recent_seconds = self._recent_iterations = 0.0

    def record(self, challenger: float, baseline: float) -> None:
        """Takes both sides' CPU seconds in a deal, and sets the iterations for the next."""
        self._deals += 1
        self._baseline += baseline
        self._owed += baseline - challenger
        self._recent_seconds = _MEMORY * self._recent_seconds + challenger
        self._recent_iterations = _MEMORY * self._recent_iterations + self.iterations
        seconds = self._baseline / self._deals + self._owed / _DEALS_TO_CATCH_UP
        wanted = seconds * self._recent_iterations / max(self._recent_seconds, 1e-9)
        self.iterations = round(min(_MAX_EFFORT * self._usual, max(_MIN_ITERATIONS, wanted)))
