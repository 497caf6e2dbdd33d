"""From a game to its PDF."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from startable.engine import extras, internal, packs
from startable.engine.errors import BadInput, quote, some_of, unknown
from startable.engine.game import Game
from startable.engine.packs.layers import built_in
from startable.engine.title import Title
from startable.kit.drawing.paper.parts import Board, Cutouts, Part, PrintSet, Sheets
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.printing import cutting, differences, front, supplement, tiling
from startable.printing.pages import PAPERS, Page, Paper, flowed

MAX_PAGES = 400
_PART = "scene.printing"
_RENDER_LOCK = threading.Lock()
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


def render(
    game: Game,
    paper: str = "a4",
    origin: str = "",
    fonts: Sequence[Path] = (),
    pictures: Mapping[str, bytes] | None = None,
    only_pack: bool = False,
) -> Printout:
    """Prints a game's content, whatever its players and options: all of it, or only what differs from the built-in.

    `origin` names its pack, if it has one, and `pictures` are that pack's, by id.
    """
    title, content = internal.title(game), internal.content(game)
    if paper.lower() not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    if not is_printable(title) or (module := title.part(_PART)) is None:
        raise BadInput(f"{title.name} has nothing to print: its package has no {_PART} module.")
    if only_pack and not packs.changes(title, content):
        raise BadInput("The content is the same as the built-in one, so there is nothing of a pack's to print.")
    extras.require("print", "Printing")
    from startable.printing import pdf
    from startable.printing.fonts import Fonts

    with _RENDER_LOCK:
        faces = Fonts(fonts)
        setter = Typesetter(faces.measure)
        printed: PrintSet = module.print_set(packs.as_played(title, content), setter)
        parts, size = printed.parts, PAPERS[paper.lower()]
        if only_pack:
            original: PrintSet = module.print_set(built_in(title), Typesetter(faces.measure))
            parts = supplement.compact(size, differences.new_parts(original.parts, parts))
        body = lay_out(setter, parts, size)
        if len(body) > MAX_PAGES:
            raise BadInput(f"This content would fill {len(body)} pages, and a set has at most {MAX_PAGES}.")
        warnings = [Para(warning) for warning in (*faces.warnings(), *_too_small(setter))]
        if only_pack:
            alerts = _take_out(title, content) + warnings
            paras = [*alerts, *front.changed_by(title, content, origin), front.credit(title, content)]
            pages = front.numbered(setter, title, supplement.with_note(setter, size, body, paras, bool(alerts)))
        else:
            notices = {
                "Credit and sources": front.provenance(title, content, origin),
                "Not printed as written": warnings,
            }
            pages = front.with_front_matter(setter, size, title, notices, printed, body)
        data = pdf.write(pages, faces, f"{title.name}: print and play", pictures or {})
    return Printout(data, len(pages), (*faces.warnings(), *_too_small(setter)))


def _take_out(title: Title[Any, Any], content: object) -> list[Para]:
    gone = [piece.name for piece in packs.changed_pieces(title, content) if piece.kind == "removed"]
    return [Para(Bold("Take out: "), f"{some_of(gone)}.")] * bool(gone)


def _too_small(setter: Typesetter) -> list[str]:
    texts = some_of(map(quote, setter.too_small))
    return [f"Some text is too long for its place, and is set very small: {texts}."] if texts else []


def lay_out(setter: Typesetter, parts: Sequence[Part], paper: Paper) -> list[Page]:
    """Puts the parts on pages. Pages with backs come last, so that they are one range for the printer."""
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
