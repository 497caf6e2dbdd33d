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
    guess, ratings = _rate(state, seat, actions, seed, wishes)
    return guess, list(zip(ratings, actions, strict=True))


def _rate(
    state: State, seat: int, actions: list[str], seed: int, wishes: Mapping[str, str]
) -> tuple[State, list[float]]:
    # The judgement gets a resampled world, so even a careless one cannot read a secret.
    guess = internal.resample(state, seat, seed)
    ratings = internal.judgement(state.game).rate(internal.world(guess), int(seat), actions, wishes)
    if len(ratings) != len(actions):
        raise ValueError(f"The judgement gave {len(ratings)} ratings for {len(actions)} actions.")
    return guess, ratings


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
        seed, actions = self._random.getrandbits(64), options_of(state, seat)
        if len(actions) > 1:
            _, ratings = _rate(state, seat, actions, seed, self._wishes)
            best = max(ratings)
            if ratings.count(best) == 1:  # the usual case, which needs no loop in Python
                actions = [actions[ratings.index(best)]]
            else:
                actions = [action for action, rating in zip(actions, ratings, strict=True) if rating == best]
        return self._random.choice(actions)
