"""The game sheet: every mark made so far, and whose colour it is in."""

from typing import Final

from mypy_extensions import mypyc_attr

from startable.engine.steps import NOBODY
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, Box, faces_between, faces_of
from startable.games.ether3d6.rules.moves import EFFICIENCY
from startable.kit.bits import has

_BLANK: Final[list[int]] = []


def row_of(housing: int, symbol: int) -> int:
    """The index of a research row."""
    return housing * SYMBOLS + symbol


@mypyc_attr(acyclic=True)
class Need:
    """What the intention table must show: for each symbol, so many dice with one of certain faces."""

    def __init__(self, counts: list[int], faces: list[int]) -> None:
        self.counts = counts
        self.faces = faces


@mypyc_attr(acyclic=True)
class Sheet:
    """The marks on the sheet. Inner lists are replaced and never changed, so copies share them."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.replication = [_BLANK] * SYMBOLS
        """For each symbol, the seat that marked each box."""
        self.efficiency = [_BLANK] * SYMBOLS
        self.stability: list[list[list[int]]] = []
        """For each complete row and each symbol, the seat of each technician who shares the box."""
        self.research = [_BLANK] * (HOUSINGS * SYMBOLS)
        """The faces written in each row."""
        self.researchers = [_BLANK] * (HOUSINGS * SYMBOLS)
        self.produced = [NOBODY] * HOUSINGS
        """The seat that marked each housing's squares."""
        self.transferred = [0] * SYMBOLS
        """The total written for each symbol, or 0."""

    def copy(self) -> "Sheet":
        other = Sheet(self.box)
        other.replication = self.replication.copy()
        other.efficiency = self.efficiency.copy()
        other.stability = self.stability.copy()
        other.research = self.research.copy()
        other.researchers = self.researchers.copy()
        other.produced = self.produced.copy()
        other.transferred = self.transferred.copy()
        return other

    def replication_left(self, symbol: int) -> int:
        return self.box.replication_boxes - len(self.replication[symbol])

    def replicated(self) -> bool:
        return all(self.replication_left(symbol) == 0 for symbol in range(SYMBOLS))

    def efficiency_rows(self) -> int:
        """How many rows are marked on all three symbols."""
        return min(len(self.efficiency[0]), min(len(self.efficiency[1]), len(self.efficiency[2])))

    def rerolls(self) -> int:
        return self.box.rerolls[self.efficiency_rows()]

    def can_mark(self, area: int, symbol: int, face: int) -> bool:
        if area == EFFICIENCY:
            lowest = len(self.efficiency[symbol])
            return lowest < len(self.box.efficiency) and has(self.box.efficiency[lowest][symbol], face)
        row = row_of(area, symbol)
        written = self.research[row]
        if len(written) == self.box.columns[row]:
            return False
        return not ((face == 1 and has(faces_of(written), SIDES)) or (face == SIDES and has(faces_of(written), 1)))

    def mark(self, area: int, symbol: int, face: int, seat: int) -> None:
        if area == EFFICIENCY:
            self.efficiency[symbol] = [*self.efficiency[symbol], seat]
        else:
            row = row_of(area, symbol)
            self.research[row] = [*self.research[row], face]
            self.researchers[row] = [*self.researchers[row], seat]

    def research_left(self, housing: int) -> int:
        left = 0
        for row in range(row_of(housing, 0), row_of(housing, SYMBOLS)):
            left += self.box.columns[row] - len(self.research[row])
        return left

    def stability_value(self) -> int:
        """What a die must reach in the stability check. 0 before the first row."""
        return self.box.stability[len(self.stability) - 1] if self.stability else 0

    def next_stability(self) -> int:
        """The face of the lowest open stability row. 0 if there is none."""
        done = len(self.stability)
        return self.box.stability[done] if done < len(self.box.stability) else 0

    def stability_need(self) -> Need:
        return Need([1] * SYMBOLS, [1 << self.next_stability()] * SYMBOLS)

    def ready_for_production(self) -> bool:
        return bool(self.stability) and all(self.research_left(housing) == 0 for housing in range(HOUSINGS))

    def can_improve(self) -> bool:
        return self.next_stability() > 0 or self.efficiency_rows() < len(self.box.efficiency)

    def housing_need(self, housing: int) -> Need:
        """What matches a researched housing: a die for each column, between the row's first and last values."""
        rows = self.research[row_of(housing, 0) : row_of(housing, SYMBOLS)]
        return Need([len(row) for row in rows], [faces_between(row[0], row[-1]) for row in rows])

    def unproduced(self) -> list[int]:
        return [housing for housing in range(HOUSINGS) if self.produced[housing] == NOBODY]

    def untransferred(self) -> list[int]:
        return [symbol for symbol in range(SYMBOLS) if not self.transferred[symbol]]
