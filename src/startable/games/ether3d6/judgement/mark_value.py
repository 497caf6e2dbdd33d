"""What a mark in stage 2 is worth, and which die each technician should mark with."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, TECHNICIANS, count_faces, faces_of
from startable.games.ether3d6.rules.moves import EFFICIENCY
from startable.games.ether3d6.rules.pool import EMPTY, DicePool
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.kit.bits import has

_IMPOSSIBLE: Final = -100.0
_FLAGGED: Final = 3.0
_SPARE_MARK: Final = 0.05
"""How much better than a pass is an efficiency box that the plan will not need. It counts toward the award."""
_WORTH_OF_A_WIN: Final = 10.0
"""Puts a chance of winning on the scale of marks: the worst range is rated like three wins lost in ten."""

_RANGE_WORTH: Final[list[list[float]]] = [
    [],
    [],
    [0.0, -0.6, 0.3, 0.9, 1.2, 1.35],
    [0.0, -3.0, -1.2, 0.2, 1.1, 1.6],
]
"""The worth of closing a row, by its columns and then by how many faces its range covers."""
_OPENING_WORTH: Final[list[list[float]]] = [
    [],
    [],
    [0.0, 1.2, 1.1, 0.8, 0.8, 1.1, 1.2],
    [0.0, 1.5, 1.4, 0.4, 0.4, 1.4, 1.5],
]
"""The worth of opening a row, by its columns and then the face. Only a 1, 2, 5 or 6 allows a range of five."""
_ANY_DIE: Final = 0.7
"""The worth of a box that takes any die. It is low, so that the box is saved for a round with poor dice."""


@mypyc_attr(acyclic=True)
class Mark:
    def __init__(self, worth: float, area: int, symbol: int, face: int) -> None:
        self.worth = worth
        self.area = area
        self.symbol = symbol
        self.face = face


class MarkRater:
    def __init__(self, sheet: Sheet, efficiency_rows: int, flag: str, pass_cost: float = 0.0) -> None:
        self._sheet = sheet
        self._efficiency_rows = efficiency_rows
        """How many efficiency rows the team means to fill."""
        self._flag = flag
        self._pass_cost = pass_cost
        self.pass_worth = -_WORTH_OF_A_WIN * pass_cost
        """Below 0 when a pass would cost a round that the team needs, so that a poor mark is better than none."""

    def worth(self, area: int, symbol: int, face: int) -> float:
        """Rates a mark, on a scale where a pass that costs no time is 0."""
        if not self._sheet.can_mark(area, symbol, face):
            return _IMPOSSIBLE
        if area == EFFICIENCY:
            return self._efficiency(symbol) + (_FLAGGED if self._flag == flags.EFFICIENCY else 0.0)
        worth = self._research(area, symbol, face)
        flagged = self._flag == flags.RESEARCH or self._flag == flags.HOUSING[area]
        return worth + _FLAGGED if flagged and worth > 0 else worth

    def best_mark(self, symbol: int, face: int) -> Mark:
        best, best_area = _IMPOSSIBLE, 0
        for area in range(HOUSINGS + 1):
            worth = self.worth(area, symbol, face)
            if worth > best:
                best, best_area = worth, area
        return Mark(best, best_area, symbol, face)

    def assign_marks(self, pool: DicePool, order: list[int]) -> list[Mark | None]:
        """Gives each technician the best mark that is left once those before them in `order` have made theirs."""
        ahead = MarkRater(self._sheet.copy(), self._efficiency_rows, self._flag, self._pass_cost)
        hands = [hand.dice() for hand in pool.hands]
        marks: list[Mark | None] = [None] * TECHNICIANS
        for technician in order:
            dice = hands[pool.owners[technician]]
            best = Mark(self.pass_worth, 0, 0, EMPTY)
            for symbol in range(SYMBOLS):
                shown = pool.shown(symbol, technician)
                faces = faces_of(dice) if shown == EMPTY else 1 << shown
                for face in range(1, SIDES + 1):
                    if has(faces, face):
                        mark = ahead.best_mark(symbol, face)
                        if mark.worth > best.worth:
                            best = mark
            if best.face != EMPTY:
                marks[technician] = best
                ahead._sheet.mark(best.area, best.symbol, best.face, 0)
                if pool.shown(best.symbol, technician) == EMPTY:
                    dice.remove(best.face)
        return marks

    def _efficiency(self, symbol: int) -> float:
        """Rates the next efficiency box: above research, as rerolls help later rounds, and low, narrow boxes first."""
        row = len(self._sheet.efficiency[symbol])
        if row >= self._efficiency_rows:
            return self.pass_worth + _SPARE_MARK
        width = count_faces(self._sheet.box.efficiency[row][symbol])
        return 2.4 - 0.1 * (row - self._sheet.efficiency_rows()) - 0.05 * width

    def _research(self, housing: int, symbol: int, face: int) -> float:
        row = row_of(housing, symbol)
        written, columns = self._sheet.research[row], self._sheet.box.columns[row]
        if columns == 1:
            return _ANY_DIE - 0.3 * self._rows_needing(housing, face)
        if not written:
            return _OPENING_WORTH[columns][face]
        if len(written) == columns - 1:
            return _RANGE_WORTH[columns][abs(face - written[0]) + 1]
        # The middle value counts for nothing, but it opens the last column, unless it bans the best die for it.
        bans_best = (written[0] == 2 and face == 1) or (written[0] == SIDES - 1 and face == SIDES)
        return 0.3 if bans_best else 1.3

    def _rows_needing(self, housing: int, face: int) -> int:
        """Counts the housing's rows that call for exactly this face."""
        sheet, rows = self._sheet, 0
        for row in range(row_of(housing, 0), row_of(housing, SYMBOLS)):
            rows += sheet.box.columns[row] == 1 and has(faces_of(sheet.research[row]), face)
        return rows
