"""How a game describes a seat's view in numbers, for learning.

A game's `observation.py` has a function `observer(rules)` that returns an `Observer`. It names every number, and
the adapters lay those out in an array.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from startable.engine.result import Result

ViewT = TypeVar("ViewT")

Axis = Mapping[Any, float] | Iterable[Any]
"""An axis's labels. A mapping also gives the maximum value under each label, which is otherwise 1."""
Values = defaultdict[tuple[object, ...], float]
"""Numbers by a segment's name and a label for each axis. The rest are 0, and a key that holds None is ignored."""
Who = dict[int | None, str | None]
"""Each seat's label as the observer sees it, and None for None."""
Hexes = Mapping[str, tuple[int, int]]
"""Each hex's axial coordinates, by its name."""

ME = "me"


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


class Observer(ABC, Generic[ViewT]):
    """Turns views into named numbers, for one player count, options and content."""

    most_reward = 1.0
    points_a_reward = 10.0
    """The lead in points that a shaped reward counts as 1."""
    pictured: Sequence[str] = ()
    """In a game without a board, the segments that a picture shows as grids."""
    has_several_maps = False
    """One game can be on any of several maps, as a campaign is."""

    def __init__(self, players: int) -> None:
        self.seats = [ME, *(f"+{ahead}" for ahead in range(1, players))]
        """Labels for the seats, clockwise from the observer."""

    @abstractmethod
    def segments(self) -> dict[str, Table]: ...

    @abstractmethod
    def describe(self, view: ViewT, who: Who, out: Values) -> None:
        """Fills `out` from the view alone."""

    def team_reward(self, result: Result) -> float:
        """What a co-operative or solo game was worth to everyone in it, from 0 to `most_reward`."""
        return float(bool(result.winners))

    def team_progress(self, world: Any) -> float | None:
        """For shaped rewards, how near a team is to a reward of 1. With None, the scores are used.

        `world` is a copy, resampled for the seat that gets the reward.
        """
        return None

    def hexes(self, view: ViewT) -> Mapping[str, Hexes]:
        """For a picture: where the cells lie, on each board that is not of squares."""
        return {}
