"""Describes what marking a box in stage 2 would do, or why it cannot be done, for the sheet and the keypad."""

from msgspec import Struct

from startable.games.ether3d6.rules import moves
from startable.games.ether3d6.rules.box import SYMBOL_NAMES, TECHNICIANS, Box, faces_between
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.context import MarkOffer
from startable.kit.drawing.phrases import capital, counted, listed

_NARROW = 2
"""A range of this many faces or fewer gets a warning if it must hold three dice, since that is rarely rolled."""


class Marking(Struct, frozen=True):
    label: str
    actions: tuple[str, ...] = ()
    figure: str = ""
    """What the row would then show, or what it wants."""
    effect: str = ""
    """What that means, in a few letters."""
    warning: str = ""


def filled(sheet: Sheet, area: int, symbol: int) -> list[int]:
    """An entry for each marked box: in efficiency its seat, and in research its value."""
    return sheet.efficiency[symbol] if area == moves.EFFICIENCY else sheet.research[row_of(area, symbol)]


def of_row(box: Box, area: int, symbol: int, entries: list[int], offer: MarkOffer) -> Marking:
    name = f"{capital(words.area_name(area))}, {SYMBOL_NAMES[symbol]}"
    if area == moves.EFFICIENCY:
        return _efficiency(box, name, symbol, len(entries), offer.face, offer.actions)
    return _research(name, entries, box.columns[row_of(area, symbol)], offer.face, offer.actions)


def _efficiency(box: Box, name: str, symbol: int, done: int, face: int, actions: tuple[str, ...]) -> Marking:
    rows = box.efficiency
    label = f"{name}: {done} of {len(rows)} marked."
    if done == len(rows):
        return Marking(label, effect="full")
    takes = words.span_of(rows[done][symbol])
    label += f" The next box takes {takes}"
    if actions:
        return Marking(f"{label}. Mark it with your {face}.", actions, str(face), f"row {done + 1}")
    return Marking(label + (f", not your {face}." if face else "."), (), takes, "only")


def _research(name: str, written: list[int], columns: int, face: int, actions: tuple[str, ...]) -> Marking:
    label = f"{name}: {listed(written) or 'nothing'} written"
    if len(written) == columns:
        return Marking(f"{label}. Production needs {_needs(columns, written[0], written[-1])}.", effect="full")
    label += f", {columns - len(written)} to go."
    if not actions:
        return Marking(label + " A 1 and a 6 cannot share a row." * bool(face), (), "1 + 6", "barred")
    label += f" Write your {face}"
    if len(written) + 1 < columns:
        place = "as the middle value, which counts for nothing" if written else "as one end of the range"
        return Marking(f"{label} {place}.", actions, *((str(face), "middle") if written else (f"{face}–?", "begin")))
    start = written[0] if written else face
    needs = f"Production will need {_needs(columns, start, face)}."
    narrow = columns == TECHNICIANS and abs(face - start) < _NARROW
    span, effect = words.span_of(faces_between(start, face)), "exact" if start == face else "range"
    return Marking(f"{label}. {needs}", actions, span, effect, f"{needs} That is rare." * narrow)


def _needs(columns: int, first: int, last: int) -> str:
    return f"{counted(columns, 'die')} showing {words.span_of(faces_between(first, last))}"
