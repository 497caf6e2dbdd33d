"""The first page, which says what to print, cut and bring, and the head and foot of every page."""

from collections.abc import Sequence
from typing import Any

from startable.engine.title import Title
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Cutouts, Part, PrintSet, Strip
from startable.kit.drawing.paper.shapes import INK, QUIET, line, stack
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.kit.drawing.sources import SOURCE_WORDS
from startable.printing.pages import MARGIN, Page, Paper

NAME = "Print and play"
INCH = 25.4
_SIZE = 2.9
_GAP = Strip("", 3)


def front_strips(
    setter: Typesetter, title: Title[Any, Any], origin: str, printed: PrintSet, pages: Sequence[Page], first: int
) -> list[Strip]:
    """`pages` are those that follow, and `first` is the number of the first of them."""
    opening = [Para(Bold(title.name), scale=2.4), Para(title.blurb, scale=1.1)]
    opening += [Para(Bold("Changed by: "), origin)] if origin else []
    strips = [setter.flow(opening, WIDTH, _SIZE), _GAP, _rulers(setter)]
    sections = {
        "Print": _printing(pages, first),
        "Cut and join": _making(printed.parts),
        "Bring": [Para(" ".join(printed.bring))],
    }
    for name, paras in sections.items():
        strips += _section(setter, name, paras)
    strips += [_GAP, *_contents(setter, printed.parts, pages, first)]
    guide = "The rules are in the guide, on the game's page in startable. On a screen these chores do themselves."
    strips += _section(setter, "At the table", [Para(guide), *map(Para, printed.at_the_table)])
    stand_ins = (
        "This set is unofficial, and all its art is ours. What it calls our stand-in we made up so that the game "
        "plays; what it calls reported follows public descriptions of parts that we have not seen."
    )
    return strips + _section(setter, "Credit", [Para(title.credit, " ", stand_ins)])


def _section(setter: Typesetter, name: str, paras: Sequence[Para]) -> list[Strip]:
    if not paras:
        return []
    first, *rest = (setter.flow([para], WIDTH, _SIZE) for para in paras)
    following = (strip for text in rest for strip in (Strip("", 0.8), text))
    return [_GAP, stack([forms.heading(setter, name, size=3.4), first], 1), *following]


def _span(numbers: Sequence[int]) -> str:
    return str(numbers[0]) if numbers[0] == numbers[-1] else f"{numbers[0]}–{numbers[-1]}"


def _printing(pages: Sequence[Page], first: int) -> list[Para]:
    scale = f" on {pages[0].paper.name}, at 100% or “actual size”, never “fit to page”. Check a ruler against ours."
    paras = [Para(Bold("Print this page first"), scale)]
    if backed := [number for number, page in enumerate(pages, first) if page.two_sided]:
        paras.append(
            Para(
                Bold(f"Print pages {_span(backed)} on both sides"),
                ", flipping on the long edge, and all others on one. Use card of 200 g/m² or more, so that no face "
                "shows through. Without two-sided printing, print only the fronts and put them in opaque sleeves.",
            )
        )
    return paras


def _making(parts: Sequence[Part]) -> list[Para]:
    kinds = {part.form if isinstance(part, Cutouts) else type(part).__name__ for part in parts}
    steps = {
        "Cut along the grey lines, from black mark to black mark.": kinds & {"flat", "cards", "folded", "standing"},
        "Fold a two-sided token on its dashed line, and glue it.": "folded" in kinds,
        "Fold a standee on its three dashed lines into a tent, and glue one foot on the other.": "standing" in kinds,
        "A board's tiles are lettered across and numbered down: trim each where it says, and glue it on its "
        "neighbour so that the round marks close.": "Board" in kinds,
    }
    text = " ".join(step for step, needed in steps.items() if needed)
    return [Para(text)] if text else []


def _contents(setter: Typesetter, parts: Sequence[Part], pages: Sequence[Page], first: int) -> list[Strip]:
    rows = []
    for name in dict.fromkeys(name for page in pages for name in page.parts):
        named = [part for part in parts if part.name == name]
        count = sum(part.count for part in named if isinstance(part, Cutouts))
        sources = [words for source, words in SOURCE_WORDS.items() if any(source in part.sources for part in named)]
        rows.append(
            [
                Para(_span([number for number, page in enumerate(pages, first) if name in page.parts])),
                Para(Bold(name), f" ({count})" if count else ""),
                Para(" ".join(dict.fromkeys(part.note for part in named))),
                Para("; ".join(sources), colour=QUIET),
            ]
        )
    return forms.table(setter, ("Pages", "Part", "What to do", "Its content is"), rows, (14, 50, 91, 35), 2.6)


def _rulers(setter: Typesetter) -> Strip:
    """100 millimetres and 3 inches."""
    ticks = "".join(f"M{mm} 0v{4 if mm % 10 == 0 else 2.8 if mm % 5 == 0 else 1.6}" for mm in range(101))
    art = "".join(setter.label(cm, 10 * cm, 6, 2.4) for cm in range(1, 10))
    art += setter.label("10 cm", 100, 6, 2.4)
    start = WIDTH - 3 * INCH - 4
    ticks += "".join(f"M{start + n * INCH / 8} 0v{4 if n % 8 == 0 else 2.8 if n % 4 == 0 else 1.6}" for n in range(25))
    art += "".join(setter.label(f"{inch} in", start + inch * INCH, 6, 2.4) for inch in (1, 2, 3))
    return Strip(art + line(f"M0 0H100M{start} 0h{3 * INCH}{ticks}", INK, 0.18), 7.5)


def furniture(setter: Typesetter, game: str, page: Page, number: int, count: int) -> str:
    paper: Paper = page.paper
    left, right, foot = MARGIN + 0.5, paper.width - MARGIN - 0.5, paper.height - MARGIN - 2
    art = setter.label(page.title, left, MARGIN + 3, 3.6, room=right - left - 25, bold=True, anchor="start")
    art += setter.label(f"{number} of {count}", right, MARGIN + 3, 3, anchor="end")
    art += setter.label(
        f"{game}: an unofficial set by startable", left, foot, 2.3, room=100, colour=QUIET, anchor="start"
    )
    art += setter.label("50 mm", right - 52, foot, 2.3, colour=QUIET, anchor="end")
    return art + line(
        f"M{right} {foot}h-50" + "".join(f"M{right - mm} {foot - 1}v2" for mm in range(0, 51, 10)), QUIET, 0.18
    )
