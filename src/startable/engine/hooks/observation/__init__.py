"""How a game describes what a seat knows in numbers, for learning.

A game's `observation` package has a function `observer(rules)` that returns an `Observer`. That names every number
in segments, which a `Layout` lays out in one array, and its `Encoder` writes them there.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from startable.engine.hooks.observation.layout import ME, Board, Layout, Table, seat_labels
from startable.engine.hooks.observation.writer import Encoder
from startable.engine.result import Result

__all__ = ["ME", "Board", "Hexes", "Layout", "Observer", "Table"]

ViewT = TypeVar("ViewT")

Hexes = Mapping[str, tuple[int, int]]
"""Each hex's axial coordinates, by its name."""


class Observer(ABC, Generic[ViewT]):
    """A game's observations and rewards, for one player count, options and content."""

    most_reward = 1.0
    points_a_reward = 10.0
    """The lead in points that a shaped reward counts as 1."""
    pictured: Sequence[str] = ()
    """In a game without a board, the segments that a picture shows as grids."""
    has_several_maps = False
    """One game can be on any of several maps, as a campaign is."""

    def __init__(self, players: int) -> None:
        self.seats = seat_labels(players)

    @abstractmethod
    def segments(self) -> dict[str, Table]: ...

    @abstractmethod
    def encoder(self, layout: Layout) -> Encoder[Any]:
        """`layout` has this observer's segments, and maybe more labels in them, to cover other maps too."""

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
