"""Weighted sums of named terms, whose weights `benchmarks/void_policy.py` fits."""

from mypy_extensions import mypyc_attr

from startable.engine.features import Row


class Formula:
    """A table of weights, with a row for each term and a column for each case in which it is used."""

    def __init__(self, cases: int) -> None:
        self.terms: list[str] = []
        self.columns: list[list[float]] = [[] for _ in range(cases)]

    def term(self, name: str, *weights: float) -> int:
        """Adds a row, and returns its index."""
        self.terms.append(name)
        for column, weight in zip(self.columns, weights, strict=True):
            column.append(weight)
        return len(self.terms) - 1


@mypyc_attr(acyclic=True)
class Sum:
    """The total of some terms. It keeps their amounts only for fitting, when it is given a `row`."""

    def __init__(self, weights: list[float], row: Row | None) -> None:
        self._weights = weights
        self._row = row
        self.total = 0.0

    def add(self, term: int, amount: float) -> None:
        self.total += self._weights[term] * amount
        if self._row is not None:
            self._row.add(term, amount)
