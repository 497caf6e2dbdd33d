"""Lays out only what a pack adds or changes, on as few pages as it can, with a note in place of the first page."""

from collections.abc import Sequence
from dataclasses import replace

from startable.kit.drawing.paper.parts import WIDTH, Cutouts, Part
from startable.kit.drawing.paper.shapes import at
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.printing.pages import Page, Paper, flowed

MAX_FOLDED_CARDS = 12
"""So few are not worth a second page for their backs."""
_FOLD = "Fold and glue, or cut off the back and use a sleeve."
_NAME = "About this set"
_SIZE = 2.5
_GAP = 3.0


def compact(parts: Sequence[Part]) -> list[Part]:
    """Puts all that is cut out together, and each of a few cards above its back."""
    cut = [part for part in parts if isinstance(part, Cutouts)]
    if sum(part.count for part in cut if part.form == "cards") <= MAX_FOLDED_CARDS:
        cut = [replace(part, form="folded", note=_FOLD) if part.form == "cards" else part for part in cut]
    return [*(part for part in parts if not isinstance(part, Cutouts)), *cut]


def with_note(setter: Typesetter, paper: Paper, pages: list[Page], paras: Sequence[Para], needed: bool) -> list[Page]:
    """Puts the note at the foot of a page that has room. If none has, only a `needed` note gets a page of its own."""
    backed = [number for number, page in enumerate(pages, 1) if page.two_sided]
    sides = f" Print from page {backed[0]} on both sides, flipping on the long edge." if backed else ""
    steps = Para(Bold("Only what differs from the built-in set."), f" Print at 100%, never “fit to page”.{sides}")
    note = setter.flow([steps, *paras], WIDTH, _SIZE)
    _, top, _, room = paper.room
    for page in pages:
        if page.used is not None and page.used + _GAP + note.height <= room:
            page.art += at((paper.width - WIDTH) / 2, top + room - note.height, note.art)
            return pages
    if backed:  # the note's own page comes first, so that the pages with backs stay last
        steps = Para(steps.spans[0], " Print at 100%, and each page of cards with its backs on the other side.")
        note = setter.flow([steps, *paras], WIDTH, _SIZE)
    return [*flowed(paper, _NAME, [note]), *pages] if needed or backed or not pages else pages
