"""The efficiency columns, and the rerolls that their sections give."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from startable.engine.steps import NOBODY
from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, Box
from startable.games.ether3d6.scene import art, marks, words
from startable.games.ether3d6.scene.context import CLOSED, NO_DICE, MarkOffer
from startable.games.ether3d6.scene.sheet.frame import Drawing, Heading, drawing, flag_button, next_box, panel, pop_in
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted, plural


@memoized
def draw(
    box: Box, head: Heading, marked: list[list[int]], offers: Sequence[MarkOffer], fitting: Sequence[int]
) -> Markup:
    flag = flag_button(head, flags.EFFICIENCY, "work on efficiency")
    columns = drawing(*efficiency_columns(box, marked, offers, fitting))
    return panel("efficiency", head.stage == DEVELOPMENT, "", columns, flag)


def efficiency_columns(
    box: Box, marked: list[list[int]], offers: Sequence[MarkOffer] = CLOSED, fitting: Sequence[int] = NO_DICE
) -> Drawing:
    pitch = max(29, min(58, 174 / len(box.efficiency)))
    height = 28 + pitch * len(box.efficiency)
    parts = [_sections(box, min(map(len, marked)), pitch, height)]
    for symbol, seats in enumerate(marked):
        parts.append(_column(box, symbol, seats, offers[symbol], fitting[symbol], pitch, height))
    return Drawing(179, height, parts)


@memoized
def _sections(box: Box, full_rows: int, pitch: float, height: float) -> Markup:
    rows = len(box.efficiency)
    parts = []
    bottom = 0
    for top in range(1, rows + 1):
        if (rerolls := box.rerolls[top]) == box.rerolls[top - 1]:
            continue
        label = f"Section {round(100 * top / rows)}%: when it is full, everyone has {counted(rerolls, 'reroll')}."
        tab = art.plate(44, pitch * (top - bottom) - 4, "box done" if full_rows >= top else "box")
        tab += art.text(0, 0, rerolls, "big mid")
        tab += art.text(0, 13, plural("reroll") if rerolls > 1 else "reroll", "tiny mid")
        parts.append(art.at(22, height - pitch * (top + bottom) / 2, art.group(controls.spot(label), tab)))
        bottom = top
    return h.fragment[parts]


@memoized
def _column(
    box: Box, symbol: int, seats: list[int], offer: MarkOffer, fitting: int, pitch: float, height: float
) -> Markup:
    boxes = []
    for row, faces in enumerate(box.efficiency):
        span, y = words.span_of(faces[symbol]).replace("1–6", "any"), height - pitch * (row + 0.5)
        if row == len(seats):
            boxes.append(art.at(0, y, h.g[next_box(offer, fitting, 40, pitch - 4, span)] + pop_in(None)))
        else:
            boxes.append(_efficiency_box(span, seats[row] if row < len(seats) else NOBODY, y, pitch - 4))
    marking = marks.of_row(box, moves.EFFICIENCY, symbol, seats, offer)
    spot = controls.spot(marking.label, actions=marking.actions)
    return art.at(68 + 44 * symbol, 0, h.g(spot)[_column_heading(symbol, height), boxes])


def _column_heading(symbol: int, height: float) -> Markup:
    return art.at(0, height / 2, art.plate(44, height, "halo")) + art.at(0, 13, art.symbol(symbol), 0.85)


@lru_cache(maxsize=2048)
def _efficiency_box(span: str, seat: int, y: float, tall: float) -> Markup:
    cell = art.plate(40, tall) + art.text(0, 4, span * (seat == NOBODY), "small mid quiet")
    return art.at(0, y, art.group({}, cell) + pop_in(None if seat == NOBODY else art.mark((seat,), 40, tall)))
