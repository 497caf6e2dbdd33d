"""The parts of a print-and-play set. They say what there is; `startable.printing` lays them on pages."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

WIDTH, HEIGHT = 190.0, 246.0
"""The room on a page, which both A4 and Letter have."""

CARD = (60.0, 80.0)
SMALL_CARD = (44.0, 60.0)


@dataclass(frozen=True)
class Strip:
    """SVG that starts at the origin, and its height."""

    art: str
    height: float
    opens_entry: bool = False
    """With the strips up to the next such one, it stands alone, and can be printed without the rest of its part."""


@dataclass(frozen=True, kw_only=True)
class Part:
    name: str
    """Parts that follow each other under one name are one entry on the first page."""
    note: str
    """What to do with it."""
    sources: Collection[str] = ()
    series: str = ""
    """Names a long run of parts that are alike, which share one entry on the first page."""


@dataclass(frozen=True, kw_only=True)
class Sheets(Part):
    """Whole pages, to read or write on. Each strip is WIDTH wide and is never split."""

    strips: Sequence[Strip]


@dataclass(frozen=True)
class Cutout:
    """A piece to cut out. Both sides are drawn upright, from the origin."""

    front: str
    back: str = ""
    count: int = 1


@dataclass(frozen=True, kw_only=True)
class Cutouts(Part):
    size: tuple[float, float]
    pieces: Sequence[Cutout]
    form: Literal["flat", "cards", "folded", "standing"] = "flat"
    """Flat pieces have no back. Cards have theirs on the next page, and the others across a fold."""

    @property
    def count(self) -> int:
        return sum(piece.count for piece in self.pieces)


@dataclass(frozen=True, kw_only=True)
class Board(Part):
    """A drawing that is tiled over as many pages as it needs."""

    art: str
    size: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class PrintSet:
    parts: Sequence[Part]
    bring: Sequence[str]
    """What the players supply themselves."""
    at_the_table: Sequence[str]
    """What the players must do by hand, which the screen does for them and so the guide leaves out."""
