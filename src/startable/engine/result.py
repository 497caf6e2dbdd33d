"""A finished game's result, and the collection of its metrics."""

from dataclasses import dataclass

RESIGNED = "resigned"
"""The ending of a game that its players gave up at a table. No rule leads to it."""


@dataclass(frozen=True)
class Result:
    ending: str
    winners: list[int]
    """Several seats if the win is shared, none if everyone lost."""
    scores: list[int]
    """One for each seat. Higher is better."""
    metrics: dict[str, float]
    """What this game measured. A metric that had nothing to measure is left out."""


class Tally:
    """Collects one game's metrics, with what the lab needs to pool them over many games."""

    def __init__(self) -> None:
        self.values: dict[str, float] = {}
        self.trials: dict[str, int] = {}
        """For each metric that is a share, how many trials it is a share of."""

    def amount(self, name: str, value: float) -> None:
        self.values[name] = value

    def share(self, name: str, hits: float, trials: int) -> None:
        if trials:
            self.values[name] = hits / trials
            self.trials[name] = trials
