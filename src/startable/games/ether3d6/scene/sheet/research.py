"""The four housings and the values written in them."""

from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import Markup
from msgspec import Struct

from startable.engine.steps import NOBODY
from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, HOUSING_NAMES, PRODUCTION, SYMBOLS, TRANSFER, Box
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.context import CLOSED, NO_DICE, MarkOffer
from startable.games.ether3d6.scene.sheet.frame import Drawing, Heading, drawing, flag_button, next_box, panel, pop_in
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.seats import COLOURS, emblem


class Housing(Struct, frozen=True, array_like=True):
    """One housing's research, by symbol, and what the viewer can do with it."""

    values: list[list[int]]
    seats: list[list[int]]
    offers: Sequence[MarkOffer]
    fitting: Sequence[int]
    produce: tuple[str, ...]
    shipper: int
    in_reach: bool


def housing_of(
    sheet: Sheet,
    housing: int,
    offers: Sequence[MarkOffer] = CLOSED,
    fitting: Sequence[int] = NO_DICE,
    offered: bool = False,
    in_reach: bool = False,
) -> Housing:
    rows = slice(row_of(housing, 0), row_of(housing, SYMBOLS))
    produce = (moves.PRODUCE[housing],) * offered
    return Housing(
        sheet.research[rows], sheet.researchers[rows], offers, fitting, produce, sheet.produced[housing], in_reach
    )


@memoized
def draw(box: Box, head: Heading, housings: list[Housing]) -> Markup:
    drawn = h.div(".housings")[[_housing(box, head, number, housing) for number, housing in enumerate(housings)]]
    flag = flag_button(head, flags.RESEARCH, "work on research") if head.stage == DEVELOPMENT else None
    return panel("research", head.stage in (DEVELOPMENT, PRODUCTION), "First and last values make a range", drawn, flag)


@memoized
def _housing(box: Box, head: Heading, housing: int, state: Housing) -> Markup:
    left = sum([box.columns[row_of(housing, symbol)] - len(written) for symbol, written in enumerate(state.values)])
    style = "housing" + " reach" * state.in_reach + " shipped" * (state.shipper != NOBODY)
    status = _status(head, housing, left, state.shipper, state.in_reach)
    return h.div(class_=style)[status, drawing(*research_rows(box, housing, state))]


def _status(head: Heading, housing: int, left: int, shipper: int, reach: bool) -> Markup:
    letter, stage, shipped = words.LETTERS[housing], head.stage, shipper != NOBODY
    status = "shipped" if shipped else "in reach" if reach else f"{left} to go" if left else "researched"
    wanted = (stage == DEVELOPMENT and left) or (stage == PRODUCTION and not shipped)
    flagged = head.flag == flags.HOUSING[housing] and stage != TRANSFER
    purpose = f"{'research' if stage == DEVELOPMENT else 'produce'} housing {letter}"
    return h.header[
        h.b(f".letter.{HOUSING_NAMES[housing]}")[letter],
        h.small[status],
        art.icon(emblem(shipper)) if shipped else None,
        flag_button(head, flags.HOUSING[housing], purpose) if wanted or flagged else None,
    ]


def research_rows(box: Box, housing: int, state: Housing) -> Drawing:
    rows = zip(state.values, state.seats, state.offers, state.fitting, strict=True)
    parts = [_research_row(box, housing, symbol, *row, state.produce) for symbol, row in enumerate(rows)]
    return Drawing(128, 100, parts)


@memoized
def _research_row(
    box: Box,
    housing: int,
    symbol: int,
    written: list[int],
    seats: list[int],
    offer: MarkOffer,
    fitting: int,
    produce: tuple[str, ...],
) -> Markup:
    columns = box.columns[row_of(housing, symbol)]
    marking = marks.of_row(box, housing, symbol, written, offer)
    spot = controls.spot(marking.label, actions=marking.actions or produce, warning=marking.warning)
    boxes = [_research_box(column, columns, face, seats[column]) for column, face in enumerate(written)]
    for column in range(len(written), columns):
        frame = next_box(offer, fitting, 30, 29) if column == len(written) else art.plate(30, 29)
        boxes.append(_in_column(column, frame))
    return art.at(0, 17 + 33 * symbol, h.g(spot)[_row_heading(symbol), boxes])


@cache
def _row_heading(symbol: int) -> Markup:
    return art.at(64, 0, art.plate(127, 33, "halo")) + art.at(14, 0, art.symbol(symbol), 0.8)


@lru_cache(maxsize=2048)
def _research_box(column: int, columns: int, face: int, seat: int) -> Markup:
    ink = h.g(color=COLOURS[seat])[art.text(-2, 7, face, "big mid pen"), art.at(9, -8, art.plain_emblem(seat), 0.36)]
    return _in_column(column, art.plate(30, 29), ink, "middle" * (0 < column < columns - 1))


def _in_column(column: int, frame: Markup, ink: Markup | None = None, kind: str = "") -> Markup:
    return art.at(44 + 33 * column, 0, art.group({}, h.g[frame], pop_in(ink), kind=kind))
