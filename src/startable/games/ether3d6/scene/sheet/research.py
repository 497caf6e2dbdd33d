"""The four housings and the values written in them."""

from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import Markup
from msgspec import Struct

from startable.engine.steps import NOBODY
from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import (
    DEVELOPMENT,
    HOUSING_NAMES,
    PRODUCTION,
    SYMBOLS,
    TRANSFER,
    Box,
)
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.outlook import CLOSED, Opening
from startable.games.ether3d6.scene.sheet.frame import (
    Drawing,
    Gap,
    Heading,
    Pieces,
    drawing,
    flag_button,
    next_box,
    panel,
    popping,
)
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.seats import COLOURS, emblem


class Housing(Struct, frozen=True, array_like=True):
    """One housing's research, by symbol, and what the viewer can do with it."""

    values: list[list[int]]
    seats: list[list[int]]
    openings: Sequence[Opening]
    produce: tuple[str, ...]
    shipper: int
    in_reach: bool


def housing_of(
    sheet: Sheet, housing: int, openings: Sequence[Opening] = CLOSED, offered: bool = False, in_reach: bool = False
) -> Housing:
    rows = slice(row_of(housing, 0), row_of(housing, SYMBOLS))
    produce = (moves.PRODUCE[housing],) * offered
    return Housing(sheet.research[rows], sheet.researchers[rows], openings, produce, sheet.produced[housing], in_reach)


def draw(box: Box, head: Heading, housings: list[Housing]) -> Pieces:
    drawn: Pieces = ['<div class="housings">']
    for number, housing in enumerate(housings):
        drawn += _housing(box, head, number, housing)
    drawn.append("</div>")
    flag = flag_button(head, flags.RESEARCH, "work on research") if head.stage == DEVELOPMENT else None
    return panel("research", head.stage in (DEVELOPMENT, PRODUCTION), "First and last values make a range", drawn, flag)


def _housing(box: Box, head: Heading, housing: int, seen: Housing) -> Pieces:
    left = sum([box.columns[row_of(housing, symbol)] - len(written) for symbol, written in enumerate(seen.values)])
    style = "housing" + " reach" * seen.in_reach + " shipped" * (seen.shipper != NOBODY)
    status = _status(head, housing, left, seen.shipper, seen.in_reach)
    return [f'<div class="{style}">', status, *drawing(*research_rows(box, housing, seen)), "</div>"]


@lru_cache(maxsize=2048)
def _status(head: Heading, housing: int, left: int, shipper: int, reach: bool) -> Markup:
    letter, stage, shipped = words.LETTERS[housing], head.stage, shipper != NOBODY
    status = "shipped" if shipped else "in reach" if reach else f"{left} to go" if left else "researched"
    wanted = (stage == DEVELOPMENT and left) or (stage == PRODUCTION and not shipped)
    flown = head.flown == flags.HOUSING[housing] and stage != TRANSFER
    purpose = f"{'research' if stage == DEVELOPMENT else 'produce'} housing {letter}"
    return h.header[
        h.b(f".letter.{HOUSING_NAMES[housing]}")[letter],
        h.small[status],
        art.icon(emblem(shipper)) if shipped else None,
        flag_button(head, flags.HOUSING[housing], purpose) if wanted or flown else None,
    ]


def research_rows(box: Box, housing: int, seen: Housing) -> Drawing:
    parts: Pieces = []
    for symbol, row in enumerate(zip(seen.values, seen.seats, seen.openings, strict=True)):
        parts += _research_row(box, housing, symbol, *row, seen.produce)
    return Drawing(128, 100, parts)


@remembered
def _research_row(
    box: Box,
    housing: int,
    symbol: int,
    written: list[int],
    seats: list[int],
    opening: Opening,
    produce: tuple[str, ...],
) -> Pieces:
    columns = box.columns[row_of(housing, symbol)]
    marking = marks.of_row(box, housing, symbol, written, opening)
    spot = controls.spot(marking.label, actions=marking.actions or produce, warning=marking.warning)
    tags = art.spot_at(0, 17 + 33 * symbol, spot)
    boxes = [_research_box(column, columns, face, seats[column]) for column, face in enumerate(written)]
    before, after = _unwritten(len(written), columns)
    left = "".join([_row_heading(symbol), *boxes, before])
    if len(written) == columns:
        return [tags, left + after]
    return [tags, left, next_box(Gap(housing, symbol, 30, 29), opening), after]


@cache
def _row_heading(symbol: int) -> Markup:
    return art.at(64, 0, art.plate(127, 33, "halo")) + art.at(14, 0, art.symbol(symbol), 0.8)


@lru_cache(maxsize=2048)
def _research_box(column: int, columns: int, face: int, seat: int) -> Markup:
    """Face 0 is an empty box."""
    ink = None
    if face:
        ink = h.g(color=COLOURS[seat])[art.text(-2, 7, face, "big mid pen"), art.at(9, -8, art.signature(seat), 0.36)]
    middle = 0 < column < columns - 1 and face > 0
    cell = art.group({}, art.group({}, art.plate(30, 29)), popping(ink), kind="middle" * middle)
    return art.at(44 + 33 * column, 0, cell)


@cache
def _unwritten(first: int, columns: int) -> tuple[str, str]:
    """The rest of a row from its first empty box, cut where that box's frame goes."""
    boxes = "".join([_research_box(column, columns, 0, NOBODY) for column in range(first, columns)])
    before, _, after = boxes.partition(art.plate(30, 29))
    return before, after + art.SPOT_END
