"""Lays an observer's named numbers out in one flat array, each scaled to lie from 0 to 1."""

import re
from dataclasses import dataclass, field
from itertools import compress, product, repeat
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from startable.engine.hooks.observation import Board, Table, Values

Vector = NDArray[np.float32]
Mask = NDArray[np.int8]

_NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Segment:
    """A named part of an observation."""

    start: int
    shape: tuple[int, ...]
    labels: tuple[tuple[Any, ...], ...] = field(repr=False)
    """For each axis, what each place along it stands for."""
    scale: Vector = field(repr=False)
    """What each number was divided by."""

    def of(self, observation: ArrayLike) -> NDArray[Any]:
        """This part of an observation, or of a batch of them, in its own shape."""
        array = np.asarray(observation)
        return array[..., self.start : self.start + self.scale.size].reshape(*array.shape[:-1], *self.shape)


class Layout:
    def __init__(self, tables: dict[str, Table]) -> None:
        self.tables = tables
        self.segments: dict[str, Segment] = {}
        self.size = 0
        self.places: dict[tuple[object, ...], int] = {}
        for name, table in tables.items():
            if all(table.axes):
                self._add(name, table)
        self.scale = np.concatenate([segment.scale.ravel() for segment in self.segments.values()])

    def write(self, values: Values, out: Vector) -> None:
        places = np.fromiter(map(self.places.get, values, repeat(_NOWHERE)), np.intp, len(values))
        amounts = np.fromiter(values.values(), np.float32, len(values))
        placed = places != _NOWHERE
        for key in compress(values, (~placed).tolist()):
            if None not in key:
                raise KeyError(f"The observation has no place for {key}.")
        places = places[placed]
        out.fill(0)
        out[places] = (amounts[placed] / self.scale[places]).clip(0, 1)

    def matches(self, other: "Layout") -> bool:
        """Whether each place means the same in both."""
        return list(self.places.items()) == list(other.places.items()) and np.array_equal(self.scale, other.scale)

    def most(self, key: tuple[object, ...]) -> float:
        return float(self.scale[self.places[key]])

    def _add(self, name: str, table: Table) -> None:
        axes = list(table.axes)
        cells: dict[tuple[str, ...], int] = {(): 0}
        area = 1
        if isinstance(table, Board):
            split = {cell: column_and_row(cell) for cell in table.cells}
            columns, rows = (sorted(set(parts)) for parts in zip(*split.values(), strict=True))
            axes += [dict.fromkeys(columns, 1), dict.fromkeys(rows, 1)]
            area = len(columns) * len(rows)
            cells = {(cell,): columns.index(x) * len(rows) + rows.index(y) for cell, (x, y) in split.items()}
        for plane, labels in enumerate(product(*table.axes)):
            start = self.size + plane * area
            self.places.update({(name, *labels, *cell): start + place for cell, place in cells.items()})
        scale = np.ones((), np.float32)
        for axis in axes:
            scale = np.multiply.outer(scale, np.array([max(1, most) for most in axis.values()], np.float32))
        self.segments[name] = Segment(self.size, scale.shape, tuple(map(tuple, axes)), scale)
        self.size += prod(scale.shape)


def column_and_row(cell: str) -> tuple[str | int, ...]:
    """One is a letter and the other a number, either way round."""
    return tuple(int(part) if part.isdigit() else part for part in re.findall(r"\d+|\D+", cell))
