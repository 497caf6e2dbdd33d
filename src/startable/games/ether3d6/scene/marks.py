"""Describes a row of the sheet in stage 2, and what marking it would do or why that cannot be done."""

from msgspec import Struct

from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import HOUSINGS, SYMBOL_NAMES, TECHNICIANS, Box
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.context import MarkOffer, SceneContext
from startable.kit.drawing.phrases import capital, listed

_NARROW = 2
"""A range of this many faces or fewer gets a warning if it must hold three dice, since that is rarely rolled."""


class Marking(Struct, frozen=True):
    state: str
    """What the row holds, and why the viewer's die cannot mark it."""
    label: str = ""
    """What marking it would do."""
    warning: str = ""


def tool_of(symbol: int) -> str:
    """The die on that symbol, as a tool that is picked up to mark with."""
    return f"mark {SYMBOL_NAMES[symbol]}"


def filled(sheet: Sheet, area: int, symbol: int) -> list[int]:
    """An entry for each marked box: in efficiency its seat, and in research its value."""
    return sheet.efficiency[symbol] if area == moves.EFFICIENCY else sheet.research[row_of(area, symbol)]


def of_row(box: Box, area: int, symbol: int, entries: list[int], offer: MarkOffer) -> Marking:
    name = f"{capital(words.area_name(area))}, {SYMBOL_NAMES[symbol]}"
    if area == moves.EFFICIENCY:
        return _efficiency(name, [row[symbol] for row in box.efficiency], len(entries), offer)
    return _research(name, entries, box.columns[row_of(area, symbol)], offer)


def _efficiency(name: str, boxes: list[int], done: int, offer: MarkOffer) -> Marking:
    state = f"{name}: {done} of {len(boxes)} marked."
    if done == len(boxes):
        return Marking(state)
    takes, *later = map(words.span_of, boxes[done:])
    refused = f", not your {offer.face}" * bool(offer.face and not offer.actions)
    state += f" The next box takes {takes}{refused}." + f" Then {listed(later)}." * bool(later)
    return Marking(state, f"{name}: mark box {done + 1} of {len(boxes)} with your {offer.face}.")


def _research(name: str, written: list[int], columns: int, offer: MarkOffer) -> Marking:
    state, face = f"{name}: {listed(written) or 'nothing'} written", offer.face
    if len(written) == columns:
        return Marking(f"{state}. Production needs {words.dice_showing(written)}.")
    state += f", {columns - len(written)} to go."
    if not offer.actions:
        return Marking(state + " A 1 and a 6 cannot share a row." * bool(face))
    label = f"{name}: write your {face}"
    if len(written) + 1 < columns:
        place = "as the middle value, which counts for nothing" if written else "as one end of the range"
        return Marking(state, f"{label} {place}.")
    needs = f"Production will need {words.dice_showing([*written, face])}."
    return Marking(state, f"{label}. {needs}", f"{needs} That is rare." * _is_narrow(written, columns, face))


def _is_narrow(written: list[int], columns: int, face: int) -> bool:
    """Whether the face would complete a row with a range that is rarely rolled."""
    return len(written) + 1 == columns == TECHNICIANS and abs(face - written[0]) < _NARROW


def has_warning(ctx: SceneContext) -> bool:
    """Whether any box that the viewer can mark comes with a warning."""
    return any(
        _is_narrow(filled(ctx.sheet, housing, symbol), ctx.box.columns[row_of(housing, symbol)], offer.face)
        for housing in range(HOUSINGS)
        for symbol, offer in enumerate(ctx.offers[housing])
        if offer.actions
    )
