"""The first page, which says what to print, cut and bring, and the head and foot of every page."""

from collections.abc import Mapping, Sequence
from typing import Any

from startable.engine import packs
from startable.engine.packs.pictures import ids_in
from startable.engine.title import Title
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Cutouts, Part, PrintSet, Strip
from startable.kit.drawing.paper.shapes import INK, QUIET, line, stack
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.kit.drawing.phrases import listed
from startable.printing.pages import MARGIN, Page, Paper, flowed

_Sections = Mapping[str, Sequence[Para]]

_NAME = "Print and play"
_INCH = 25.4
_SIZE = 2.9
_SOURCE_HEADINGS = {
    "stand-in": "Our stand-ins, made up so that the game plays:",
    "reported": "As others report them, since we have not seen the printed parts:",
}
_SOURCES = {"book": "rulebook", "reported": "reported", "stand-in": "stand-in", "pack": "pack"}
_MAX_NAMED, _MAX_CHANGES = 4, 8
_GAP = Strip("", 3)


def provenance(title: Title[Any, Any], content: object, origin: str) -> list[Para]:
    """Whose game it is, which of its content is not the maker's, and what a pack has changed."""
    parts = packs.parts(title, content)
    paras = [credit(title, content)]
    for source, heading in _SOURCE_HEADINGS.items():
        found = []
        for section, aspect in dict.fromkeys((part.section, part.aspect) for part in parts):
            alike = [part for part in parts if (part.section, part.aspect) == (section, aspect)]
            names = [part.name for part in alike if part.source == source]
            what = f"the {aspect} of " * bool(aspect) + section.replace("_", " ")
            if names:
                some = listed(names) if len(names) <= _MAX_NAMED else f"{len(names)} of {len(alike)}"
                found.append(what if len(names) == len(alike) else f"{what} ({some})")
        paras += [Para(Bold(heading), f" {'; '.join(found)}.")] if found else []
    return paras + changed_by(title, content, origin)


def credit(title: Title[Any, Any], content: object) -> Para:
    art = "its art is ours, but for the pack's pictures" if ids_in(content) else "all its art is ours"
    return Para(title.credit, f" This set is unofficial, and {art}.")


def changed_by(title: Title[Any, Any], content: object, origin: str) -> list[Para]:
    changes = [str(change) for change in packs.changes(title, content)]
    more = f" There are {len(changes) - _MAX_CHANGES} more." * (len(changes) > _MAX_CHANGES)
    return [Para(Bold(f"Changed by {origin or 'a pack'}: "), " ".join(changes[:_MAX_CHANGES]), more)] * bool(changes)


def with_front_matter(
    setter: Typesetter, paper: Paper, title: Title[Any, Any], notices: _Sections, printed: PrintSet, body: list[Page]
) -> list[Page]:
    """Puts the opening pages before `body`, and gives every page its header and footer."""
    opening: list[Page] = []
    length = 0
    while not opening or len(opening) > length:  # its own length moves the page numbers that it lists
        length = max(1, len(opening))
        opening = list(flowed(paper, _NAME, _strips(setter, title, notices, printed, body, length + 1)))
    return numbered(setter, title, opening + body)


def numbered(setter: Typesetter, title: Title[Any, Any], pages: list[Page]) -> list[Page]:
    """Gives every page its header and footer."""
    for number, page in enumerate(pages, 1):
        page.art += _header_and_footer(setter, title.name, page, number, len(pages))
    return pages


def _strips(
    setter: Typesetter, title: Title[Any, Any], notices: _Sections, printed: PrintSet, pages: Sequence[Page], first: int
) -> list[Strip]:
    """`pages` are those that follow, and `first` is the number of the first of them."""
    opening = [Para(Bold(title.name), scale=2.4), Para(title.blurb, scale=1.1)]
    strips = [setter.flow(opening, WIDTH, _SIZE), _GAP, _rulers(setter)]
    sections = {
        **notices,
        "Print": _printing_steps(pages, first),
        "Cut and join": _assembly_steps(printed.parts, pages),
        "Bring": [Para(" ".join(printed.bring))],
    }
    for name, paras in sections.items():
        strips += _section(setter, name, paras)
    guide = "The rules are in the guide, on the game's page in startable. Here is what the screen would do for you."
    strips += _section(setter, "At the table", [Para(guide), *map(Para, printed.at_the_table)])
    return [*strips, _GAP, *_contents(setter, printed.parts, pages, first)]


def _section(setter: Typesetter, name: str, paras: Sequence[Para]) -> list[Strip]:
    if not paras:
        return []
    first, *rest = (setter.flow([para], WIDTH, _SIZE) for para in paras)
    following = (strip for text in rest for strip in (Strip("", 0.8), text))
    return [_GAP, stack([forms.heading(setter, name, size=3.4), first], 1), *following]


def _span(numbers: Sequence[int]) -> str:
    return str(numbers[0]) if numbers[0] == numbers[-1] else f"{numbers[0]}–{numbers[-1]}"


def _printing_steps(pages: Sequence[Page], first: int) -> list[Para]:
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


def _assembly_steps(parts: Sequence[Part], pages: Sequence[Page]) -> list[Para]:
    kinds = {part.form for part in parts if isinstance(part, Cutouts)}
    steps = {
        "Cut along the grey lines, from black mark to black mark.": bool(kinds),
        "Fold a two-sided token on its dashed line, and glue it.": "folded" in kinds,
        "Fold a standee on its three dashed lines into a tent, and glue one foot on the other.": "standing" in kinds,
        "A board's tiles are lettered across and numbered down: trim each where it says, and glue it on its "
        "neighbour so that the round marks close.": any(page.joined for page in pages),
    }
    text = " ".join(step for step, needed in steps.items() if needed)
    return [Para(text)] if text else []


def _contents(setter: Typesetter, parts: Sequence[Part], pages: Sequence[Page], first: int) -> list[Strip]:
    numbers: dict[str, list[int]] = {}
    for number, page in enumerate(pages, first):
        for name in page.parts:
            numbers.setdefault(name, []).append(number)
    entries: dict[str, list[Part]] = {}
    for part in sorted((part for part in parts if part.name in numbers), key=lambda part: numbers[part.name][0]):
        entries.setdefault(part.series or part.name, []).append(part)
    rows = []
    for entry, named in entries.items():
        names = list(dict.fromkeys(part.name for part in named))
        count = sum(part.count for part in named if isinstance(part, Cutouts))
        notes: list[str] = [" ".join(dict.fromkeys(part.note for part in named))]
        for name in names if names != [entry] else ():
            notes += [Bold(f" {_span(numbers[name])} "), f"{name}."]
        sources = [word for source, word in _SOURCES.items() if any(source in part.sources for part in named)]
        rows.append(
            [
                Para(_span([number for name in names for number in numbers[name]])),
                Para(Bold(entry), f" ({count})" if count else ""),
                Para(*notes),
                Para(", ".join(sources), colour=QUIET),
            ]
        )
    return forms.table(setter, ("Pages", "Part", "What to do", "Source"), rows, (15, 44, 103, 28), 2.6)


def _rulers(setter: Typesetter) -> Strip:
    """100 millimetres and 3 inches."""
    ticks = "".join(f"M{mm} 0v{4 if mm % 10 == 0 else 2.8 if mm % 5 == 0 else 1.6}" for mm in range(101))
    art = "".join(setter.label(cm, 10 * cm, 6, 2.4) for cm in range(1, 10))
    art += setter.label("10 cm", 100, 6, 2.4)
    start = WIDTH - 3 * _INCH - 4
    ticks += "".join(f"M{start + n * _INCH / 8} 0v{4 if n % 8 == 0 else 2.8 if n % 4 == 0 else 1.6}" for n in range(25))
    art += "".join(setter.label(f"{inch} in", start + inch * _INCH, 6, 2.4) for inch in (1, 2, 3))
    return Strip(art + line(f"M0 0H100M{start} 0h{3 * _INCH}{ticks}", INK, 0.18), 7.5)


def _header_and_footer(setter: Typesetter, game: str, page: Page, number: int, count: int) -> str:
    paper = page.paper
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
