"""What many games add up to. Its size does not grow with their number."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from startable.lab.running.play import Crash, Move
from startable.lab.stats.estimates import RISK, Contrast, Estimate, Sums

MAX_CRASHES_KEPT = 20


@dataclass(frozen=True)
class Example:
    """The most extreme game of some kind so far, such as the longest."""

    index: int
    extent: float
    moves: list[Move]


@dataclass
class Totals:
    """The running totals of one run."""

    games: int = 0
    actions: int = 0
    sums: dict[str, Sums] = field(default_factory=dict)
    """By measure."""
    within: dict[str, Contrast] = field(default_factory=dict)
    """Between two measures of this run: see `pair_key`."""
    against_first: dict[str, Contrast] = field(default_factory=dict)
    """By measure, between the study's first run and this one."""
    cells: dict[str, Sums] = field(default_factory=dict)
    """The wins in each cell of the tables in `crosstabs`."""
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    """Endings, uses, visits to a board's spots and the like, each a table of counts."""
    examples: dict[str, Example] = field(default_factory=dict)
    crashed: int = 0
    crashes: list[Crash] = field(default_factory=list)
    """The first `MAX_CRASHES_KEPT`."""

    @property
    def dealt(self) -> int:
        """The games that were begun, whether they finished or crashed."""
        return self.games + self.crashed

    def estimate(self, measure: str, risk: float = RISK) -> Estimate | None:
        return self.sums[measure].estimate(risk) if measure in self.sums else None

    def table(self, name: str) -> Counter[str]:
        return Counter(self.counts.get(name, {}))

    def count(self, name: str, more: Mapping[Any, int]) -> None:
        table = self.counts.setdefault(name, {})
        for key, count in more.items():
            table[str(key)] = table.get(str(key), 0) + count

    def consider(self, kind: str, example: Example) -> None:
        """Keeps the example if it is the most extreme of its kind. Of equals, the earliest stays."""
        if kind not in self.examples or example.extent > self.examples[kind].extent:
            self.examples[kind] = example

    def merge(self, later: "Totals") -> None:
        self.games += later.games
        self.actions += later.actions
        for own, more in ((self.sums, later.sums), (self.cells, later.cells)):
            for name, sums in more.items():
                own.setdefault(name, Sums(sums.is_share)).merge(sums)
        for ours, theirs in ((self.within, later.within), (self.against_first, later.against_first)):
            for name, contrast in theirs.items():
                ours.setdefault(name, Contrast.empty(contrast.first.is_share)).merge(contrast)
        for name, table in later.counts.items():
            self.count(name, table)
        for kind, example in later.examples.items():
            self.consider(kind, example)
        self.crashed += later.crashed
        self.crashes = (self.crashes + later.crashes)[:MAX_CRASHES_KEPT]


def pair_key(first: str, second: str) -> str:
    return f"{second} - {first}"
