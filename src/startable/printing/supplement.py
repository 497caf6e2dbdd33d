"""Lays out only what a pack adds or changes, on as few pages as it can, with a note in place of the first page."""

from collections.abc import Sequence
from dataclasses import replace

from startable.kit.drawing.paper.parts import WIDTH, Cutouts, Part
from startable.kit.drawing.paper.shapes import at
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.printing.cutting import fits_on_a_page
from startable.printing.pages import Page, Paper, flowed

_FOLD = "Fold and glue, or cut off the back and use a sleeve."
_NAME = "About this set"
_SIZE = 2.5
_GAP = 3.0


def compact(paper: Paper, parts: Sequence[Part]) -> list[Part]:
    """Puts all that is cut out together, so that it shares pages."""
    cut = [_folded_if_few(paper, part) for part in parts if isinstance(part, Cutouts)]
    return [*(part for part in parts if not isinstance(part, Cutouts)), *cut]


def _folded_if_few(paper: Paper, part: Cutouts) -> Cutouts:
    """Cards that fit on one page with their backs need no second one."""
    folded = replace(part, form="folded", note=_FOLD)
    return folded if part.form == "cards" and fits_on_a_page(paper, folded) else part


def with_note(setter: Typesetter, paper: Paper, pages: list[Page], paras: Sequence[Para], needed: bool) -> list[Page]:
    """Puts the note at the foot of a page that has room. If none has, only a `needed` note gets a page of its own."""
    backed = any(page.two_sided for page in pages)
    sides = " Print each page of backs on the other side of the page before it, flipping on the long edge." * backed
    steps = Para(Bold("Only what differs from the built-in set."), f" Print at 100%, never “fit to page”.{sides}")
    note = setter.flow([steps, *paras], WIDTH, _SIZE)
    _, top, _, room = paper.room
    for page in pages:
        if page.used is not None and page.used + _GAP + note.height <= room:
            page.art += at((paper.width - WIDTH) / 2, top + room - note.height, note.art)
            return pages
    return [*flowed(paper, _NAME, [note]), *pages] if needed or backed or not pages else pages
