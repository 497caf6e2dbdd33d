"""One round of measurements of one contender, in this process and by its CPU time."""

import sys
import tracemalloc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from statistics import mean
from time import process_time
from typing import Any

from contenders import LEARNING_PEERS, OUR_LEARNERS, PEERS, Contender, Learner, Ours

POSITIONS = range(1, 9)
"""The seeds of the random games whose half-way states are copied, resampled and weighed."""
PLAY_SHARE, COPY_SHARE, RESAMPLE_SHARE = 0.6, 0.2, 0.2
LEARNING_SHARE = 0.4
"""For each environment, on top of the others."""
CALLS_BETWEEN_CLOCK_READINGS = 25
SEEDS_A_ROUND = 1_000_000


@dataclass
class Rates:
    """Each a second, but for the sizes. Peers have only the first three."""

    decisions: float
    games: float
    copies: float
    resamples: float = 0
    bytes_in_memory: float = 0
    bytes_as_json: float = 0


def measure(name: str, seconds: float, round_number: int) -> Rates:
    contender, states = _prepared(name)
    decisions, games = _play(contender, seconds * PLAY_SHARE, round_number)
    copies = _calls_a_second([contender.copier(state) for state in states], seconds * COPY_SHARE)
    if name in PEERS:
        return Rates(decisions, games, copies)
    resamplers = [partial(state.resample, state.to_act[0], round_number) for state in states]
    resamples = _calls_a_second(resamplers, seconds * RESAMPLE_SHARE)
    as_json = mean(len(state.to_json().encode()) for state in states)
    return Rates(decisions, games, copies, resamples, _bytes_of_a_copy(states), as_json)


def measure_learning(name: str, seconds: float) -> list[float]:
    """Every seat's actions a second, with an observation and a mask for each of a learner's, in each environment."""
    return [_steps_a_second(learner, seconds * LEARNING_SHARE) for learner in _learners(name)]


@cache
def _prepared(name: str) -> tuple[Contender, list[Any]]:
    """The contender and its mid-game states. Playing up to them warms its caches."""
    contender = PEERS[name]() if name in PEERS else Ours(name)
    return contender, [contender.play(seed, stop=contender.play(seed)[1] // 2)[0] for seed in POSITIONS]


@cache
def _learners(name: str) -> list[Learner]:
    """Each has played a little, which sets up what it makes on first use."""
    learners = [LEARNING_PEERS[name]()] if name in LEARNING_PEERS else [make(name) for make, _ in OUR_LEARNERS.values()]
    for learner in learners:
        learner.run()
    return learners


def _steps_a_second(learner: Learner, seconds: float) -> float:
    began, steps = process_time(), 0
    while (took := process_time() - began) < seconds:
        steps += learner.run()
    return steps / took


def _play(contender: Contender, seconds: float, round_number: int) -> tuple[float, float]:
    began, decisions, games = process_time(), 0, 0
    while (took := process_time() - began) < seconds:
        games += 1
        decisions += contender.play(round_number * SEEDS_A_ROUND + games)[1]
    return decisions / took, games / took


def _calls_a_second(calls: Sequence[Callable[[], object]], seconds: float) -> float:
    batch = list(calls) * CALLS_BETWEEN_CLOCK_READINGS
    began, done = process_time(), 0
    while (took := process_time() - began) < seconds:
        for call in batch:
            call()
        done += len(batch)
    return done / took


def _bytes_of_a_copy(states: list[Any]) -> float:
    """What one more state costs, as in a search tree: all that it does not share with its original."""
    tracemalloc.start()
    copies = [state.copy() for state in states for _ in range(50)]
    size = tracemalloc.get_traced_memory()[0] - sys.getsizeof(copies)
    tracemalloc.stop()
    return size / len(copies)
