"""What many games print: headings, tables, tracks, tokens, standees and the faces of special dice."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from startable.kit.drawing.dice import die
from startable.kit.drawing.paper.parts import WIDTH, Cutout, Cutouts, Strip
from startable.kit.drawing.paper.shapes import INK, QUIET, RULE, WASH, at, frame, line, ring
from startable.kit.drawing.paper.typesetting import BODY, Bold, Icon, Para, Span, Typesetter
from startable.kit.drawing.sources import SOURCE_WORDS

Cell = str | Para | Sequence[Para] | Icon
"""A table's cell. An icon by itself is scaled to the row's minimum height."""

STANDEE = (18.0, 26.0)
_STICKER = 14.0
_PAD = 1.2


def heading(setter: Typesetter, text: str, width: float = WIDTH, size: float = 3.8) -> Strip:
    strip = setter.flow([Para(Bold(text))], width, size)
    return Strip(strip.art + line(f"M0 {strip.height + 0.2}h{width}", INK), strip.height + 0.4)


def table(
    setter: Typesetter,
    head: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    widths: Sequence[float],
    size: float = BODY,
    least: float = 0,
    boxed: bool = False,
) -> list[Strip]:
    """A strip for each row, the head going with the first. A boxed table is for writing in."""
    lefts = [0.0, *accumulate(widths)]

    def row(cells: Sequence[Cell], size: float, least: float, fill: str) -> Strip:
        texts = [
            setter.flow([cell] if isinstance(cell, str | Para) else cell, width - 2 * _PAD, size, 0.1)
            for cell, width in zip((c if not isinstance(c, Icon) else "" for c in cells), widths, strict=True)
        ]
        height = max(least, *(text.height + 1.4 for text in texts))
        art = frame(0, 0, lefts[-1], height, fill, RULE if boxed else "none", 0) if boxed or fill != "none" else ""
        art += line(f"M0 {height}H{lefts[-1]}" + "".join(f"M{left} 0V{height}" for left in lefts[1:-1] if boxed))
        for cell, text, left, width in zip(cells, texts, lefts, widths, strict=False):
            if isinstance(cell, Icon):
                art += at(left + width / 2, height / 2, cell.art, (min(least, width) - 1.2) / cell.across)
            elif text.art:
                art += at(left + _PAD, (height - text.height) / 2, text.art)
        return Strip(art, height)

    strips = [row(cells, size, least, "none") for cells in rows]
    if head and strips:
        top = row([Para(Bold(name), centred=boxed) for name in head], size * 0.88, 0, WASH)
        strips[0] = Strip(top.art + at(0, top.height, strips[0].art), top.height + strips[0].height)
    return strips


def track(setter: Typesetter, marks: Iterable[object], width: float, cell: float = 10, fill: str = "none") -> Strip:
    """Squares for a marker or a pen, in as many rows as they need."""
    across = max(1, int(width / cell + 1e-6))
    art, y = "", -cell
    for place, mark in enumerate(marks):
        x, y = place % across * cell, place // across * cell
        art += frame(x, y, cell, cell, fill, QUIET, 0)
        art += setter.label(mark, x + cell / 2, y + cell / 2, cell * 0.4, room=cell - 1) if mark != "" else ""
    return Strip(art, y + cell)


def circles(count: int) -> list[Icon]:
    """Circles to tick off, within a line of text."""
    return [Icon(ring(0, 0, 9, weight=1.5), 20)] * count


def ticked(labels: Iterable[object], each: int = 1) -> list[Span]:
    """Circles, with a label after each group."""
    groups: list[list[Span]] = [[*circles(each), f"\u00a0{label} "] for label in labels]
    return [span for group in groups for span in group]


def token(setter: Typesetter, size: float, picture: Icon | None, caption: str, fill: str = "none") -> str:
    """A square with a picture above its caption, or either alone."""
    art = frame(0.6, 0.6, size - 1.2, size - 1.2, fill, "none", 1.5)
    words = [Para(Bold(caption), centred=True)]
    if picture is None:
        return art + setter.block(words, (0.8, 0.8, size - 1.6, size - 1.6), size * 0.3, middle=True)
    if not caption:
        return art + at(size / 2, size / 2, picture.art, (size - 2) / picture.across)
    art += at(size / 2, size * 0.37, picture.art, size * 0.6 / picture.across)
    return art + setter.block(words, (0.5, size * 0.67, size - 1, size * 0.31), size * 0.16, middle=True)


def standee(setter: Typesetter, picture: Icon, name: str, count: int = 1) -> Cutout:
    width, height = STANDEE
    side = at(width / 2, width / 2 + 0.4, picture.art, (width - 2) / picture.across)
    side += setter.block([Para(Bold(name), centred=True)], (0.5, width, width - 1, height - width), 2.8, middle=True)
    return Cutout(side, side, count)


def source_line(setter: Typesetter, source: str, size: tuple[float, float]) -> str:
    """Says where a card's content comes from, along its bottom edge."""
    return setter.label(SOURCE_WORDS[source], size[0] / 2, size[1] - 3.5, 1.9, colour=QUIET)


def dice_table(setter: Typesetter, dice: Sequence[tuple[str, Sequence[Icon]]], width: float = WIDTH) -> list[Strip]:
    """What each number of an ordinary die stands for, on each named die."""
    pips = [Icon(frame(-20, -20, 40, 40, WASH, "none", 8) + die(face, "none"), 42) for face in range(1, 7)]
    rows: list[list[Cell]] = [[Para(Bold("An ordinary die")), *pips]]
    rows += [[Para(Bold(name)), *faces] for name, faces in dice]
    cell = min(18, width / 8.5)
    return table(setter, (), rows, [min(40, width - 6 * cell), *[cell] * 6], least=min(12, cell))


def stickers(dice: Iterable[tuple[Sequence[Icon], int]], sources: Iterable[str]) -> Cutouts:
    """Faces to glue on dice. `dice` gives each kind's six faces, and how many dice of it there are."""
    middle = _STICKER / 2
    faces = [
        Cutout(at(middle, middle, face.art, (_STICKER - 1) / face.across))
        for six, count in dice
        for face in list(six) * count
    ]
    note = "Optional: glue each run of six on a 16 mm die. Or read ordinary dice by the table."
    return Cutouts(name="Dice faces", note=note, sources=set(sources), size=(_STICKER, _STICKER), pieces=faces)
