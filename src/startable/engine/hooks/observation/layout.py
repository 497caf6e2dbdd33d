"""The named segments of an observation, and where each of their numbers lies in one flat array."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Final

Axis = Mapping[Any, float] | Iterable[Any]
"""An axis's labels. A mapping also gives the maximum value under each label, which is otherwise 1."""
Key = tuple[object, ...]
"""A segment's name, and a label for each of its axes."""

ME: Final = "me"
NOWHERE: Final = -1
"""The place of the label None. What is written there is dropped."""
MISSING: Final = -2
"""The place of a label that the layout lacks, such as one that only some content needs. Writing there raises."""


def seat_labels(players: int) -> list[str]:
    """Clockwise from the observer."""
    return [ME, *(f"+{ahead}" for ahead in range(1, players))]


class Table:
    """A segment with a number for each combination of its axes' labels."""

    def __init__(self, *axes: Axis) -> None:
        self.axes: list[dict[Any, float]] = [
            dict(axis) if isinstance(axis, Mapping) else dict.fromkeys(axis, 1) for axis in axes
        ]


class Board(Table):
    """A segment whose keys end in a cell's name, such as c4. That becomes two axes: its column and its row."""

    def __init__(
        self,
        *axes: Axis,
        cells: Iterable[str],
        glyphs: Mapping[str, str],
        rising: bool = False,
        walls: Sequence[str] = (),
        paths: Sequence[str] = (),
    ) -> None:
        super().__init__(*axes)
        self.cells = list(cells)
        self.glyphs = glyphs
        """For a picture: a cell shows the glyph of the first of these labels of the last axis that it has."""
        self.rising = rising
        """The first row is at the bottom."""
        self.walls = walls
        """The labels that say that a cell has a wall on each side, clockwise from the top."""
        self.paths = paths
        """The labels that say that a path leaves a cell by each side, clockwise from the top."""


@dataclass(frozen=True)
class Span:
    """Where a segment lies."""

    start: int
    labels: tuple[tuple[Any, ...], ...]
    """For each axis of the array, so with a board's columns and rows apart."""
    offsets: list[dict[Any, int]]
    """For each axis of a key, how far each label lies from the start."""


class Layout:
    """Lays segments end to end, each in row-major order. One with an empty axis is left out."""

    def __init__(self, tables: dict[str, Table]) -> None:
        self.tables = tables
        self.spans: dict[str, Span] = {}
        self.scale: list[float] = []
        """For each place, what its amount is divided by."""
        for name, table in tables.items():
            if all(table.axes):
                self._add(name, table)
        self.size = len(self.scale)

    def places(self, segment: str, *labels: object) -> Any:
        """The place of a key. A list of labels instead of one gives a list of places, and two give a list of lists.

        So `places("board", ["pawn me", "pawn +1"], NAMES)[1][cell]` is where the next seat's pawn shows on that cell.
        """
        span = self.spans.get(segment)
        return (
            _places(MISSING, [{}] * len(labels), labels) if span is None else _places(span.start, span.offsets, labels)
        )

    def by_label(self, segment: str, *labels: object) -> dict[Any, int]:
        """The place of each label of the last axis, and of None, for what the world holds by name."""
        last = [None, *(self.spans[segment].offsets[-1] if segment in self.spans else ())]
        return dict(zip(last, self.places(segment, *labels, last), strict=True))

    @cached_property
    def keys(self) -> dict[int, Key]:
        """What each place stands for. A board's grid may have places with no cell."""
        return {
            span.start + sum(offset for _, offset in pairs): (name, *(label for label, _ in pairs))
            for name, span in self.spans.items()
            for pairs in product(*(offsets.items() for offsets in span.offsets))
        }

    def most(self, key: Key) -> float:
        place: int = self.places(str(key[0]), *key[1:])
        return self.scale[place]

    def matches(self, other: "Layout") -> bool:
        """Whether each place means the same in both."""
        return self.spans == other.spans and self.scale == other.scale

    def _add(self, name: str, table: Table) -> None:
        labels = [tuple(axis) for axis in table.axes]
        offsets: list[dict[Any, int]] = []
        scale = [1.0]
        if isinstance(table, Board):
            split = {cell: column_and_row(cell) for cell in table.cells}
            columns, rows = (tuple(sorted(set(parts))) for parts in zip(*split.values(), strict=True))
            labels += [columns, rows]
            offsets = [{cell: columns.index(x) * len(rows) + rows.index(y) for cell, (x, y) in split.items()}]
            scale *= len(columns) * len(rows)
        for axis in reversed(table.axes):
            offsets.insert(0, {label: number * len(scale) for number, label in enumerate(axis)})
            scale = [each for most in axis.values() for each in _times(most, scale)]
        self.spans[name] = Span(len(self.scale), tuple(labels), offsets)
        self.scale += scale


def _times(most: float, scale: list[float]) -> list[float]:
    return scale if most <= 1 else [most * each for each in scale]


def _places(start: int, offsets: list[dict[Any, int]], labels: Sequence[object]) -> Any:
    if len(labels) != len(offsets):
        raise TypeError(f"A key of this segment has {len(offsets)} labels, not {len(labels)}.")
    if not labels:
        return start
    label, rest = labels[0], labels[1:]
    if isinstance(label, Iterable) and not isinstance(label, str):
        return [_places(_moved(start, offsets[0], each), offsets[1:], rest) for each in label]
    return _places(_moved(start, offsets[0], label), offsets[1:], rest)


def _moved(start: int, offsets: dict[Any, int], label: object) -> int:
    if label is None or start == NOWHERE:
        return NOWHERE
    return start + offsets[label] if start != MISSING and label in offsets else MISSING


def column_and_row(cell: str) -> tuple[str | int, ...]:
    """One is a letter and the other a number, either way round."""
    return tuple(int(part) if part.isdigit() else part for part in re.findall(r"\d+|\D+", cell))
