"""The efficiency columns, and the rerolls that their sections give."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from startable.engine.steps import NOBODY
from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import (
    DEVELOPMENT,
    Box,
)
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
from startable.kit.drawing.phrases import counted, plural


@remembered
def draw(box: Box, head: Heading, marked: list[list[int]], openings: Sequence[Opening]) -> Pieces:
    flag = flag_button(head, flags.EFFICIENCY, "work on efficiency")
    columns = drawing(*efficiency_columns(box, marked, openings))
    return panel("efficiency", head.stage == DEVELOPMENT, "", columns, flag)


def efficiency_columns(box: Box, marked: list[list[int]], openings: Sequence[Opening] = CLOSED) -> Drawing:
    pitch = max(29, min(58, 174 / len(box.efficiency)))
    height = 28 + pitch * len(box.efficiency)
    parts: Pieces = [_sections(box, min(map(len, marked)), pitch, height)]
    for symbol, seats in enumerate(marked):
        parts += _column(box, symbol, seats, openings[symbol], pitch, height)
    return Drawing(179, height, parts)


@remembered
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


@remembered
def _column(box: Box, symbol: int, seats: list[int], opening: Opening, pitch: float, height: float) -> Pieces:
    marking = marks.of_row(box, moves.EFFICIENCY, symbol, seats, opening)
    spot = art.spot_at(68 + 44 * symbol, 0, controls.spot(marking.label, actions=marking.actions))
    below, takes, above = _boxes(box, symbol, seats, pitch, height)
    if takes is None:
        return [spot, below, above]
    return [spot, below, next_box(Gap(moves.EFFICIENCY, symbol, 40, pitch - 4, takes), opening), above]


@remembered
def _boxes(box: Box, symbol: int, seats: list[int], pitch: float, height: float) -> tuple[str, str | None, str]:
    """A column cut at its lowest open box, and what that box takes."""
    spans = [words.span_of(faces[symbol]).replace("1–6", "any") for faces in box.efficiency]
    boxes = [
        _efficiency_box(span, seats[row] if row < len(seats) else NOBODY, height - pitch * (row + 0.5), pitch - 4)
        for row, span in enumerate(spans)
    ]
    below = "".join([_column_heading(symbol, height), *boxes[: len(seats)]])
    if len(seats) == len(spans):
        return below, None, art.SPOT_END
    lowest = f"{art.moving(0, height - pitch * (len(seats) + 0.5))}<g>"
    return below + lowest, spans[len(seats)], f"</g>{popping(None)}</g>{''.join(boxes[len(seats) + 1 :])}{art.SPOT_END}"


@lru_cache(maxsize=32)
def _column_heading(symbol: int, height: float) -> Markup:
    return art.at(0, height / 2, art.plate(44, height, "halo")) + art.at(0, 13, art.symbol(symbol), 0.85)


@lru_cache(maxsize=2048)
def _efficiency_box(span: str, seat: int, y: float, tall: float) -> Markup:
    cell = art.plate(40, tall) + art.text(0, 4, span * (seat == NOBODY), "small mid quiet")
    return art.at(0, y, art.group({}, cell) + popping(None if seat == NOBODY else art.mark((seat,), 40, tall)))
