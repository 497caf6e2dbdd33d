"""The bots that choose without looking ahead."""

import random
from collections.abc import Mapping
from typing import Protocol

from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.state import State


class Bot(Protocol):
    def choose(self, state: State, seat: int) -> str:
        """One of the seat's legal actions. It depends only on what the seat may know."""


def options_of(state: State, seat: int) -> list[str]:
    actions = state.legal(seat)
    if not actions:
        raise BadInput(f"Seat {seat} has no decision now.")
    return actions


def rate_options(
    state: State, seat: int, seed: int, wishes: Mapping[str, str]
) -> tuple[State, list[tuple[float, str]]]:
    """A state resampled for the seat, and each legal action after its rating there."""
    actions = options_of(state, seat)
    # The judgement gets a resampled world, so even a careless one cannot read a secret.
    guess = state.resample(seat, seed)
    ratings = internal.judgement(state.game).rate(internal.world(guess), int(seat), actions, wishes)
    return guess, list(zip(ratings, actions, strict=True))


class RandomBot:
    """Takes any legal action, each as likely as the others."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, state: State, seat: int) -> str:
        return self._random.choice(options_of(state, seat))


class GreedyBot:
    """Takes the action that the game's own judgement rates highest."""

    def __init__(self, seed: int, wishes: Mapping[str, str]) -> None:
        self._random = random.Random(seed)
        self._wishes = wishes

    def choose(self, state: State, seat: int) -> str:
        _, rated = rate_options(state, seat, self._random.getrandbits(64), self._wishes)
        best = max(rating for rating, _ in rated)
        return self._random.choice([action for rating, action in rated if rating == best])
