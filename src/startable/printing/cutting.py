"""Lays cards, tokens and standees out in grids whose neighbours share a cut."""

from collections.abc import Iterator, Sequence

from startable.kit.drawing.paper.parts import Cutout, Cutouts
from startable.kit.drawing.paper.shapes import INK, QUIET, line
from startable.kit.drawing.paper.typesetting import Typesetter
from startable.printing.pages import Page, Paper, Placed

_MARK, _CLEAR = 2.2, 0.8
_AROUND = _MARK + _CLEAR
_CAPTION = 5.5
_FOOT = 7.0
"""A standee's tab, which is folded under."""
_CUT = "#c3c7ce"


def _cell(part: Cutouts) -> tuple[float, float]:
    width, height = part.size
    return width, {"folded": 2 * height, "standing": 2 * (height + _FOOT)}.get(part.form, height)


def _each(part: Cutouts) -> list[Cutout]:
    return [piece for piece in part.pieces for _ in range(piece.count)]


def _fit(length: float, cell: float) -> int:
    return int((length - 2 * _AROUND) / cell + 1e-6)


def fits_on_a_page(paper: Paper, part: Cutouts) -> bool:
    (_, _, width, room), (across, down) = paper.room, _cell(part)
    return part.count <= _fit(width, across) * _fit(room - _CAPTION, down)


def one_sided(setter: Typesetter, paper: Paper, parts: Sequence[Cutouts]) -> list[Page]:
    """The parts share pages, each under its own caption."""
    _, top, width, room = paper.room
    pages: list[Page] = []
    used = room
    for part in parts:
        across, down = _cell(part)
        columns, left = _fit(width, across), _each(part)
        while left:
            if (rows := _fit(room - used - _CAPTION, down)) < 1:
                pages.append(Page(paper, "To cut out", []))
                used, rows = 0, max(1, _fit(room - _CAPTION, down))
            page, pieces, left = pages[-1], left[: rows * columns], left[rows * columns :]
            page.parts.append(part.name)
            x = (paper.width - columns * across) / 2
            caption = f"{part.name} ({part.count}). {part.note}"
            page.art += setter.label(caption, x, top + used + 3, 2.7, room=columns * across, anchor="start")
            used += _CAPTION + 2 * _AROUND + _grid(page, part, pieces, columns, x, top + used + _CAPTION + _AROUND)
            page.used = used
    return pages


def two_sided(paper: Paper, part: Cutouts) -> Iterator[Page]:
    """Each page of fronts, then its backs, mirrored for a sheet that turns over on its long edge."""
    _, top, width, room = paper.room
    (across, down), each = part.size, _each(part)
    columns, rows = _fit(width, across), _fit(room, down)
    x, y = (paper.width - columns * across) / 2, top + (room - rows * down) / 2
    for start in range(0, len(each), columns * rows):
        pieces = each[start : start + columns * rows]
        fronts = Page(paper, part.name, [part.name], two_sided=True)
        _grid(fronts, part, pieces, columns, x, y)
        backs = Page(paper, f"{part.name}: backs", [part.name], two_sided=True)
        backs.placed = [
            Placed(piece.back, part.size, paper.width - front.x - across, front.y)
            for piece, front in zip(pieces, fronts.placed, strict=True)
        ]
        yield from (fronts, backs)


def _grid(page: Page, part: Cutouts, pieces: Sequence[Cutout], columns: int, left: float, top: float) -> float:
    """Adds the pieces with their cuts and folds, and gives the height that they take."""
    across, down = _cell(part)
    columns, rows = min(columns, len(pieces)), -(-len(pieces) // columns)
    cuts = folds = ""
    for place, piece in enumerate(pieces):
        x, y = left + place % columns * across, top + place // columns * down
        cuts += f"M{x} {y}h{across}v{down}h{-across}z"
        if part.form in ("flat", "cards"):
            page.placed.append(Placed(piece.front, part.size, x, y))
            continue
        middle = y + down / 2
        page.placed.append(Placed(piece.front, part.size, x, middle))
        page.placed.append(Placed(piece.back, part.size, x, middle - part.size[1], upside_down=True))
        heights = [middle, y + _FOOT, y + down - _FOOT] if part.form == "standing" else [middle]
        folds += "".join(f"M{x} {height}h{across}" for height in heights)
    right, bottom = left + columns * across, top + rows * down
    marks = "".join(
        f"M{left + column * across} {top - _CLEAR}v{-_MARK}M{left + column * across} {bottom + _CLEAR}v{_MARK}"
        for column in range(columns + 1)
    )
    marks += "".join(
        f"M{left - _CLEAR} {top + row * down}h{-_MARK}M{right + _CLEAR} {top + row * down}h{_MARK}"
        for row in range(rows + 1)
    )
    page.art += line(cuts, _CUT, 0.15) + line(marks, INK, 0.2) + (line(folds, QUIET, 0.15, "1 1") if folds else "")
    return rows * down
