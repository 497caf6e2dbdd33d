"""Between the rules' lists and the named structures of a view or a saved state."""

from startable.engine.steps import NOBODY
from startable.games.ether3d6.rules.bench import Hand
from startable.games.ether3d6.rules.box import HOUSING_NAMES, SYMBOL_NAMES, SYMBOLS, TECHNICIANS, Box
from startable.games.ether3d6.rules.moves import NOWHERE
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.games.ether3d6.rules.table import Recap
from startable.games.ether3d6.view import HandView, Intention, RecapView, ResearchRow, SheetView


def _by_symbol(rows: list[list[int]]) -> dict[str, list[int]]:
    return {SYMBOL_NAMES[symbol]: list(rows[symbol]) for symbol in range(SYMBOLS)}


def _rows(named: dict[str, list[int]]) -> list[list[int]]:
    return [list(named[name]) for name in SYMBOL_NAMES]


def name_holders(names: list[str], seats: list[int]) -> dict[str, int]:
    return {names[place]: seat for place, seat in enumerate(seats) if seat != NOBODY}


def read_holders(names: list[str], named: dict[str, int]) -> list[int]:
    return [named.get(name, NOBODY) for name in names]


def name_slots(slots: list[int]) -> Intention:
    return {name: slots[symbol * TECHNICIANS : (symbol + 1) * TECHNICIANS] for symbol, name in enumerate(SYMBOL_NAMES)}


def read_slots(intention: Intention) -> list[int]:
    return [face for name in SYMBOL_NAMES for face in intention[name]]


def name_hand(hand: Hand) -> HandView:
    return HandView(list(hand.loose), list(hand.held), list(hand.kept), hand.rerolls)


def read_hand(named: HandView) -> Hand:
    hand = Hand(sorted(named.loose), named.rerolls)
    hand.held = list(named.held)
    hand.kept = sorted(named.kept)
    return hand


def _name_housing(sheet: Sheet, housing: int) -> dict[str, ResearchRow]:
    return {
        name: ResearchRow(list(sheet.research[row_of(housing, n)]), list(sheet.researchers[row_of(housing, n)]))
        for n, name in enumerate(SYMBOL_NAMES)
    }


def name_sheet(sheet: Sheet) -> SheetView:
    return SheetView(
        replication=_by_symbol(sheet.replication),
        efficiency=_by_symbol(sheet.efficiency),
        stability=[_by_symbol(boxes) for boxes in sheet.stability],
        research={letter: _name_housing(sheet, housing) for housing, letter in enumerate(HOUSING_NAMES)},
        produced=name_holders(HOUSING_NAMES, sheet.produced),
        transferred={SYMBOL_NAMES[symbol]: total for symbol, total in enumerate(sheet.transferred) if total},
    )


def read_sheet(box: Box, named: SheetView) -> Sheet:
    sheet = Sheet(box)
    sheet.replication = _rows(named.replication)
    sheet.efficiency = _rows(named.efficiency)
    sheet.stability = [_rows(boxes) for boxes in named.stability]
    research = [named.research[letter][name] for letter in HOUSING_NAMES for name in SYMBOL_NAMES]
    sheet.research = [list(row.values) for row in research]
    sheet.researchers = [list(row.seats) for row in research]
    sheet.produced = read_holders(HOUSING_NAMES, named.produced)
    sheet.transferred = [named.transferred.get(name, 0) for name in SYMBOL_NAMES]
    return sheet


def name_recap(recap: Recap | None) -> RecapView | None:
    if recap is None:
        return None
    housing = None if recap.housing == NOWHERE else HOUSING_NAMES[recap.housing]
    return RecapView(recap.stage, list(recap.owners), name_slots(recap.slots), housing, list(recap.check))


def read_recap(named: RecapView | None) -> Recap | None:
    if named is None:
        return None
    housing = NOWHERE if named.housing is None else HOUSING_NAMES.index(named.housing)
    return Recap(named.stage, named.owners, read_slots(named.intention), housing, named.check)
