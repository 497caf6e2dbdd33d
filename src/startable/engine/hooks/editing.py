"""How a game shows one piece of its content in the workshop, and lets people paint those that are grids.

A game's optional `editing` module has any of the functions of `Editing`. Each is given content of the right types
that may still have mistakes, since it is being edited, and the dotted key of the piece that is open.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

Place = tuple[int, int]
"""A flat-topped hex's axial coordinates, or a square's column and row. They grow to the right and downward."""


@dataclass(frozen=True)
class Brush:
    id: str
    name: str
    picture: str = ""
    """SVG that is centred on the origin, and as large as a cell."""
    layer: str = ""
    """The heading that it stands under."""
    about: str = ""
    """A sentence on what it paints."""
    chosen: Sequence[Place] = ()
    """The cells that are outlined while it is in hand."""
    picks: str = ""
    """The dotted key of a field whose value it picks. It is offered beside that field, and in its layer if any."""


@dataclass(frozen=True)
class Cell:
    place: Place
    name: str
    """What the table calls it. A mistake that has this word in it is marked here."""
    about: str = ""
    """What is on it."""
    aliases: Sequence[str] = ()
    """Other words by which a mistake may name it, or that mistake's key."""


@dataclass(frozen=True)
class Growth:
    """The ids of the brushes that add a row or a column to a grid of hexes, and that take one away."""

    add: str
    remove: str


@dataclass(frozen=True)
class Grid:
    fields: Sequence[str]
    """The dotted keys of the values that it shows and paints."""
    size: float
    """From a hex's centre to a corner, or half a square's side. The cell at (0, 0) is centred on the origin."""
    art: str
    """SVG: the whole grid as the table draws it."""
    cells: Sequence[Cell]
    brushes: Sequence[Brush]
    growth: Growth | None = None
    """With this, the hexes around the cells can be painted too."""
    square: bool = False


@dataclass(frozen=True)
class Painted:
    changes: Mapping[str, Any] = field(default_factory=dict)
    """New values by their dotted keys, as plain tables and lists. None removes a key."""
    shift: Place = (0, 0)
    """What is added to every cell's place, if the new values put the origin elsewhere."""


class Editing(Protocol):
    def preview(self, content: Any, key: str) -> str | None:
        """HTML that shows the piece as the table does, under the game's style sheet. None lists its values."""

    def grid(self, content: Any, key: str) -> Grid | None:
        """The piece as a grid to paint on, or None."""

    def paint(self, content: Any, key: str, brush: str, places: Sequence[Place]) -> Painted:
        """What one stroke of a grid's brush changes. `places` are in the order touched. BadInput refuses it."""

    def starter(self, content: Any, table: str) -> Mapping[str, Any] | None:
        """A small, valid piece to add to that table, or None for one of default values."""
