"""Paper sizes, and a page as a list of drawings. All lengths are millimetres from the top left corner."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from startable.kit.drawing.paper.parts import HEIGHT, WIDTH, Strip
from startable.kit.drawing.paper.shapes import at

MARGIN = 7.5
"""No ink lies nearer to an edge. Home printers need up to a quarter of an inch."""
HEAD, FOOT = 9.0, 6.0

Box = tuple[float, float, float, float]
"""x, y, width and height."""


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def room(self) -> Box:
        """Between the margins, the head and the foot."""
        return MARGIN, MARGIN + HEAD, self.width - 2 * MARGIN, self.height - 2 * MARGIN - HEAD - FOOT

    def sideways(self) -> "Paper":
        return Paper(self.name, self.height, self.width)


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("US Letter", 215.9, 279.4)}


@dataclass(frozen=True)
class Placed:
    """A drawing that many places can share. It is stored once in the file."""

    art: str
    size: tuple[float, float]
    x: float
    y: float
    upside_down: bool = False
    window: Box | None = None
    """The part of the page in which it shows."""


@dataclass
class Page:
    paper: Paper
    title: str
    parts: list[str]
    """The names of the parts that lie on it."""
    placed: list[Placed] = field(default_factory=list)
    art: str = ""
    """Drawn last, in the page's own coordinates."""
    used: float | None = None
    """How much of its room is taken, from the top. None if nothing can be added below."""
    two_sided: bool = False
    joined: bool = False
    """It is one of a board's several tiles."""


def flowed(paper: Paper, name: str, strips: Iterable[Strip]) -> Iterator[Page]:
    """Strips one under the other, on as many pages as they need. One that is higher than a page shrinks."""
    _, top, _, room = paper.room
    page, used = Page(paper, name, [name]), 0.0
    for strip in strips:
        scale = min(1, HEIGHT / strip.height) if strip.height > room else 1
        if used + strip.height * scale > room:
            yield page
            page, used = Page(paper, name, [name]), 0.0
        if strip.art:
            page.art += at((paper.width - WIDTH * scale) / 2, top + used, strip.art, scale)
        if used or strip.art:
            page.used = used = used + strip.height * scale
    if page.art:
        yield page
