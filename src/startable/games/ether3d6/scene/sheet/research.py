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
from startable.games.ether3d6.rules.sheet import row_of
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.outlook import Opening, Outlook
from startable.games.ether3d6.scene.sheet.frame import Drawing, Heading, drawing, flag_button, open_box, panel, popping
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


def housing_of(look: Outlook, housing: int) -> Housing:
    sheet, rows = look.sheet, slice(row_of(housing, 0), row_of(housing, SYMBOLS))
    return Housing(
        sheet.research[rows],
        sheet.researchers[rows],
        look.openings[housing],
        look.offer(moves.PRODUCE[housing]),
        sheet.produced[housing],
        housing in look.housings_in_reach,
    )


@remembered
def draw(box: Box, head: Heading, housings: list[Housing]) -> str:
    each = [_housing(box, head, number, housing) for number, housing in enumerate(housings)]
    drawn = f'<div class="housings">{"".join(each)}</div>'
    flag = flag_button(head, flags.RESEARCH, "work on research") if head.stage == DEVELOPMENT else None
    return panel("research", head.stage in (DEVELOPMENT, PRODUCTION), "First and last values make a range", drawn, flag)


def _housing(box: Box, head: Heading, housing: int, seen: Housing) -> str:
    left = sum([box.columns[row_of(housing, symbol)] - len(written) for symbol, written in enumerate(seen.values)])
    style = "housing" + " reach" * seen.in_reach + " shipped" * (seen.shipper != NOBODY)
    status = _status(head, housing, left, seen.shipper, seen.in_reach)
    return f'<div class="{style}">{status}{drawing(*research_rows(box, housing, seen))}</div>'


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
    rows = zip(seen.values, seen.seats, seen.openings, strict=True)
    return Drawing(
        128,
        100,
        [
            _research_row(box, housing, n, values, seats, opening, seen.produce)
            for n, (values, seats, opening) in enumerate(rows)
        ],
    )


@remembered
def _research_row(
    box: Box,
    housing: int,
    symbol: int,
    written: list[int],
    seats: list[int],
    opening: Opening,
    produce: tuple[str, ...],
) -> str:
    columns = box.columns[row_of(housing, symbol)]
    cells = [_row_heading(symbol)]
    for column in range(columns):
        entry = (written[column], seats[column]) if column < len(written) else None
        cells.append(_research_box(column, columns, entry, opening if column == len(written) else None))
    marking = marks.of_row(box, housing, symbol, written, opening)
    spot = controls.spot(marking.label, actions=marking.actions or produce, warning=marking.warning)
    return art.spot_at(0, 17 + 33 * symbol, spot, cells)


@cache
def _row_heading(symbol: int) -> Markup:
    return art.at(64, 0, art.plate(127, 33, "halo")) + art.at(14, 0, art.symbol(symbol), 0.8)


@lru_cache(maxsize=2048)
def _research_box(column: int, columns: int, entry: tuple[int, int] | None, opening: Opening | None) -> Markup:
    ink = None
    if entry:
        face, seat = entry
        ink = h.g(color=COLOURS[seat])[art.text(-2, 7, face, "big mid pen"), art.at(9, -8, art.signature(seat), 0.36)]
    frame = open_box(opening, 30, 29) if opening else art.plate(30, 29)
    middle = 0 < column < columns - 1 and entry is not None
    return art.at(44 + 33 * column, 0, art.group({}, art.group({}, frame), popping(ink), kind="middle" * middle))
