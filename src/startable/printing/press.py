"""From a game to its PDF."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from startable.engine import extras
from startable.engine.errors import BadInput, quote, some_of, unknown
from startable.engine.game import Game
from startable.engine.title import Title
from startable.kit.drawing.paper.parts import Board, Cutouts, Part, PrintSet, Sheets
from startable.kit.drawing.paper.typesetting import Typesetter
from startable.printing import cutting, front, tiling
from startable.printing.pages import PAPERS, Page, Paper, flowed

MOST_PAGES = 400
_PART = "scene.printing"
_ONE_AT_A_TIME = threading.Lock()
"""ReportLab's fonts are global, and serve one document at a time."""


@dataclass(frozen=True)
class Printout:
    pdf: bytes
    pages: int
    warnings: tuple[str, ...]
    """What did not print as it should, in sentences."""


def is_printable(title: Title[Any, Any]) -> bool:
    try:
        return title.part(_PART) is not None
    except ModuleNotFoundError as error:
        if (error.name or "").endswith(".scene"):  # it has no scene package to look in
            return False
        raise


def render(game: Game, paper: str = "a4", origin: str = "", fonts: Sequence[Path] = ()) -> Printout:
    """Everything in the game's content, whatever its players and options. `origin` names its pack, if it has one."""
    title = game._title
    if paper.lower() not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    module = title.part(_PART) if is_printable(title) else None
    if module is None:
        raise BadInput(f"{title.name} has nothing to print: its package has no {_PART} module.")
    extras.require("print", "Printing")
    from startable.printing import pdf
    from startable.printing.fonts import Fonts

    with _ONE_AT_A_TIME:
        faces = Fonts(fonts)
        setter = Typesetter(faces.measure)
        pages = lay_out(setter, title, origin, module.print_set(game._content, setter), PAPERS[paper.lower()])
        data = pdf.write(pages, faces, f"{title.name}: print and play")
    warnings = faces.warnings()
    if setter.cramped:
        warnings.append(
            f"Some text is too long for its place, and is set very small: {some_of(map(quote, setter.cramped))}."
        )
    return Printout(data, len(pages), tuple(warnings))


def lay_out(setter: Typesetter, title: Title[Any, Any], origin: str, printed: PrintSet, paper: Paper) -> list[Page]:
    body = _body(setter, printed.parts, paper)
    if len(body) > MOST_PAGES:
        raise BadInput(f"This content would fill {len(body)} pages, and a set has at most {MOST_PAGES}.")
    opening: list[Page] = []
    length = 0
    while not opening or len(opening) > length:  # its own length moves the page numbers that it lists
        length = max(1, len(opening))
        opening = list(flowed(paper, front.NAME, front.front_strips(setter, title, origin, printed, body, length + 1)))
    pages = opening + body
    for number, page in enumerate(pages, 1):
        page.art += front.furniture(setter, title.name, page, number, len(pages))
    return pages


def _body(setter: Typesetter, parts: Sequence[Part], paper: Paper) -> list[Page]:
    """Pages with backs come last, so that they are one range for the printer."""
    cards = [part for part in parts if isinstance(part, Cutouts) and part.form == "cards"]
    pages: list[Page] = []
    for _, run in groupby((part for part in parts if part not in cards), type):
        alike = list(run)
        pages += cutting.one_sided(setter, paper, [part for part in alike if isinstance(part, Cutouts)])
        for part in alike:
            if isinstance(part, Sheets):
                pages += flowed(paper, part.name, part.strips)
            elif isinstance(part, Board):
                pages += tiling.tiles(setter, paper, part)
    return pages + [page for part in cards for page in cutting.two_sided(paper, part)]
