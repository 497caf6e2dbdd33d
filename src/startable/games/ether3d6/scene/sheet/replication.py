"""The boxes of stage 1."""

from markupsafe import Markup

from startable.engine.steps import NOBODY
from startable.games.ether3d6.rules.box import REPLICATION, SYMBOL_NAMES, Box
from startable.games.ether3d6.scene import art
from startable.games.ether3d6.scene.sheet.frame import Drawing, drawing, panel, pop_in
from startable.kit.drawing import controls
from startable.kit.drawing.memo import memoized


@memoized
def draw(box: Box, stage: int, marked: list[list[int]]) -> str:
    return panel("replication", stage == REPLICATION, "", drawing(*replication_boxes(box, marked)))


def replication_boxes(box: Box, marked: list[list[int]]) -> Drawing:
    boxes = box.replication_boxes
    return Drawing(25 + 22 * boxes, 70, [_replication_row(boxes, symbol, seats) for symbol, seats in enumerate(marked)])


@memoized
def _replication_row(boxes: int, symbol: int, seats: list[int]) -> Markup:
    row = [_replication_box(place, seats[place] if place < len(seats) else NOBODY) for place in range(boxes)]
    label = f"Replication, {SYMBOL_NAMES[symbol]}: {len(seats)} of {boxes} marked."
    return art.at(0, 12 + 23 * symbol, art.group(controls.spot(label), art.at(11, 0, art.symbol(symbol), 0.75), *row))


def _replication_box(place: int, seat: int) -> Markup:
    mark = None if seat == NOBODY else art.mark((seat,), 20, 20)
    return art.at(35 + 22 * place, 0, art.plate(20, 20, radius=4) + pop_in(mark))
