"""Converts between the rules' lists and the named structures of a view or a saved state."""

from startable.engine.steps import NOBODY
from startable.games.ether3d6.rules.box import HOUSING_NAMES, SYMBOL_NAMES, SYMBOLS, TECHNICIANS, Box
from startable.games.ether3d6.rules.moves import NOWHERE
from startable.games.ether3d6.rules.pool import Hand
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.games.ether3d6.rules.table import Recap
from startable.games.ether3d6.view import HandView, Intention, RecapView, ResearchRow, SheetView


def _by_symbol(rows: list[list[int]]) -> dict[str, list[int]]:
    return {SYMBOL_NAMES[symbol]: list(rows[symbol]) for symbol in range(SYMBOLS)}


def _rows(named: dict[str, list[int]]) -> list[list[int]]:
    return [list(named[name]) for name in SYMBOL_NAMES]


def holders_to_view(names: list[str], seats: list[int]) -> dict[str, int]:
    return {names[place]: seat for place, seat in enumerate(seats) if seat != NOBODY}


def holders_from_view(names: list[str], named: dict[str, int]) -> list[int]:
    return [named.get(name, NOBODY) for name in names]


def slots_to_view(slots: list[int]) -> Intention:
    return {name: slots[symbol * TECHNICIANS : (symbol + 1) * TECHNICIANS] for symbol, name in enumerate(SYMBOL_NAMES)}


def slots_from_view(intention: Intention) -> list[int]:
    return [face for name in SYMBOL_NAMES for face in intention[name]]


def hand_to_view(hand: Hand) -> HandView:
    return HandView(list(hand.loose), list(hand.held), list(hand.kept), hand.rerolls)


def hand_from_view(named: HandView) -> Hand:
    hand = Hand(sorted(named.loose), named.rerolls)
    hand.held = list(named.held)
    hand.kept = sorted(named.kept)
    return hand


def _housing_to_view(sheet: Sheet, housing: int) -> dict[str, ResearchRow]:
    return {
        name: ResearchRow(list(sheet.research[row_of(housing, n)]), list(sheet.researchers[row_of(housing, n)]))
        for n, name in enumerate(SYMBOL_NAMES)
    }


def sheet_to_view(sheet: Sheet) -> SheetView:
    return SheetView(
        replication=_by_symbol(sheet.replication),
        efficiency=_by_symbol(sheet.efficiency),
        stability=[_by_symbol(boxes) for boxes in sheet.stability],
        research={letter: _housing_to_view(sheet, housing) for housing, letter in enumerate(HOUSING_NAMES)},
        produced=holders_to_view(HOUSING_NAMES, sheet.produced),
        transferred={SYMBOL_NAMES[symbol]: total for symbol, total in enumerate(sheet.transferred) if total},
    )


def sheet_from_view(box: Box, named: SheetView) -> Sheet:
    sheet = Sheet(box)
    sheet.replication = _rows(named.replication)
    sheet.efficiency = _rows(named.efficiency)
    sheet.stability = [_rows(boxes) for boxes in named.stability]
    research = [named.research[letter][name] for letter in HOUSING_NAMES for name in SYMBOL_NAMES]
    sheet.research = [list(row.values) for row in research]
    sheet.researchers = [list(row.seats) for row in research]
    sheet.produced = holders_from_view(HOUSING_NAMES, named.produced)
    sheet.transferred = [named.transferred.get(name, 0) for name in SYMBOL_NAMES]
    return sheet


def recap_to_view(recap: Recap | None) -> RecapView | None:
    if recap is None:
        return None
    housing = None if recap.housing == NOWHERE else HOUSING_NAMES[recap.housing]
    return RecapView(recap.stage, list(recap.owners), slots_to_view(recap.slots), housing, list(recap.check))


def recap_from_view(named: RecapView | None) -> Recap | None:
    if named is None:
        return None
    housing = NOWHERE if named.housing is None else HOUSING_NAMES.index(named.housing)
    return Recap(named.stage, named.owners, slots_from_view(named.intention), housing, named.check)
