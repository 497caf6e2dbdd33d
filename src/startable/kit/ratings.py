"""Choosing by a judgement's ratings. Higher is better, and of equals the earlier comes first."""

from typing import TypeVar

from startable.engine.chance import DEAL, Chance

Choice = TypeVar("Choice")


def best_of(choices: list[Choice], ratings: list[float]) -> Choice:
    return choices[ratings.index(max(ratings))]


def best_at_random(choices: list[Choice], ratings: list[float], chance: Chance) -> Choice:
    """Picks at random among the best, so that a rival cannot foresee which. It leaves `chance` as it was."""
    highest = max(ratings)
    best = [choice for place, choice in enumerate(choices) if ratings[place] == highest]
    return best[chance.copy().between(DEAL, 0, len(best) - 1)]


def shortlist(rated: dict[Choice, float], most: int) -> dict[Choice, float]:
    """The `most` best choices, the best first."""
    return {choice: rated[choice] for choice in sorted(rated, key=rated.__getitem__, reverse=True)[:most]}


def by_choice(choices: list[Choice], ratings: list[float]) -> dict[Choice, float]:
    return dict(zip(choices, ratings, strict=True))
