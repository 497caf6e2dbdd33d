"""Searches for the best use of a round of stage 2: it tries the technicians' marks together, and values each sheet."""

import math
from typing import Final

from startable.games.ether3d6.judgement.mark_value import Mark, MarkRater
from startable.games.ether3d6.judgement.pace import TimeLeft
from startable.games.ether3d6.judgement.reach import within_reach
from startable.games.ether3d6.judgement.sheet_value import SheetValue, WorkToGoal, efficiency_goals
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, TECHNICIANS, faces_of
from startable.games.ether3d6.rules.moves import EFFICIENCY
from startable.games.ether3d6.rules.pool import EMPTY, DicePool
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.rules.table import Table
from startable.kit.bits import has

_LUCK_PER_BOX: Final = 0.012
"""About how far luck will yet move one goal's chance against another's, for one box of research that is left."""
_VALUE_PER_WORTH: Final = 0.003
"""What a point of a mark's `worth` adds to a value. It covers what the odds omit, such as taking rerolls first."""
_POOR_MARK: Final = 0.5
"""If no mark is worth this much, passing is tried too."""
_STABILITY_BONUS: Final = 0.0005
"""Lets a stability row win a near tie, since refusing one overrules the other players."""


class _Node:
    """The sheet after some of the round's marks. Many rolls lead to the same one, so its results are cached."""

    def __init__(self, sheet: Sheet, efficiency_rows: int) -> None:
        self.sheet = sheet
        self.win_values: dict[int, float] = {}
        """The values that are known of the sheet after the round's last mark, by that mark's key."""
        self._efficiency_rows = efficiency_rows
        self._marks: list[Mark] | None = None
        self._next: dict[int, _Node] = {}

    def marks(self) -> list[Mark]:
        """Every mark that some die could make next, the best first."""
        if self._marks is None:
            sheet = self.sheet
            rater = MarkRater(sheet, self._efficiency_rows, "")
            self._marks = [
                Mark(rater.worth(area, symbol, face), area, symbol, face)
                for area in range(HOUSINGS + 1)
                for symbol in range(SYMBOLS)
                for face in range(1, SIDES + 1)
                if sheet.can_mark(area, symbol, face)
            ]
            self._marks.sort(key=_worth_of, reverse=True)
        return self._marks

    def after(self, mark: Mark) -> "_Node":
        node = self._next.get(_key_of(mark))
        if node is None:
            node = self._next[_key_of(mark)] = _Node(self.sheet_after(mark), self._efficiency_rows)
        return node

    def sheet_after(self, mark: Mark) -> Sheet:
        sheet = self.sheet.copy()
        sheet.mark(mark.area, mark.symbol, mark.face, 0)
        return sheet


def _worth_of(mark: Mark) -> float:
    return mark.worth


def _box_of(mark: Mark) -> int:
    return mark.area * SYMBOLS + mark.symbol


def _key_of(mark: Mark | None) -> int:
    """The same for marks that leave the same sheet. None is a pass."""
    return -1 if mark is None else _box_of(mark) * (SIDES + 1) + (mark.face if mark.area != EFFICIENCY else 0)


class RoundChoice:
    def __init__(self, win_value: float) -> None:
        self.marks: list[Mark | None] = [None] * TECHNICIANS
        """Each technician's mark, or None for a pass."""
        self.stabilises = False
        """Whether a stability row is within reach, and better than the marks."""
        self.win_value = win_value
        self.worth = 0.0

    def value(self) -> float:
        return self.win_value + _VALUE_PER_WORTH * self.worth


class MarkSearch:
    """The search over the rest of one round, in which the technicians in `order` have yet to mark."""

    def __init__(self, value: SheetValue, sheet: Sheet, time: TimeLeft, order: list[int]) -> None:
        self._value = value
        self._order = order
        self._time = time
        can_stabilise = len(order) == TECHNICIANS and sheet.next_stability() > 0
        goals = efficiency_goals(sheet)
        by_marks = [value.development(WorkToGoal(sheet, goal, len(order)), time) for goal in goals]
        by_row = [value.development(WorkToGoal(sheet, goal, 0, 1), time) if can_stabilise else -1.0 for goal in goals]
        ranked = [place for _, place in sorted([(-max(by_marks[n], by_row[n]), n) for n in range(len(goals))])]
        best, second = ranked[0], ranked[min(1, len(ranked) - 1)]
        self._goal, self._other_goal = goals[best], goals[second]
        boxes_left = sum([sheet.research_left(housing) for housing in range(HOUSINGS)])
        self._variance = _LUCK_PER_BOX * _LUCK_PER_BOX * boxes_left
        with_row = self._either(by_row[best], by_row[second])
        self._with_row = with_row + _STABILITY_BONUS
        self.wants_stability = with_row > self._either(by_marks[best], by_marks[second])
        """Whether to roll for a stability row, judged before the dice are known."""
        self.rater = MarkRater(sheet, self._goal, "")
        self._start = _Node(sheet, self._goal)

    def _either(self, one: float, other: float) -> float:
        """Combines two goals' values. Both open are worth more than the better one, since luck may favour either."""
        gap = (one - other) / 2
        return other + gap + math.sqrt(gap * gap + self._variance)

    def is_for(self, value: SheetValue, sheet: Sheet, time: TimeLeft, order: list[int]) -> bool:
        mine = self._start.sheet
        if value is not self._value or mine.box is not sheet.box or not time.equals(self._time) or order != self._order:
            return False
        return (mine.research, mine.efficiency, mine.stability) == (sheet.research, sheet.efficiency, sheet.stability)

    def best(self, pool: DicePool, breadth: int) -> RoundChoice:
        """Tries `breadth` marks for each technician, with the dice that they show or could still place."""
        best = self._search_from(self._start, 0, pool, [hand.dice() for hand in pool.hands], breadth)
        if self._with_row > best.win_value and within_reach(pool, self._start.sheet.stability_need()):
            best.stabilises = True
            best.win_value = self._with_row
        return best

    def _search_from(self, node: _Node, turn: int, pool: DicePool, hands: list[list[int]], breadth: int) -> RoundChoice:
        technician = self._order[turn]
        dice = hands[pool.owners[technician]]
        marks = _best_marks(node, pool, technician, faces_of(dice), breadth)
        best = RoundChoice(-1.0)
        for mark in marks:
            from_hand = pool.shown(mark.symbol, technician) == EMPTY
            if from_hand:
                dice.remove(mark.face)
            rest = self._search_after(node, mark, turn, pool, hands, breadth)
            if from_hand:
                dice.append(mark.face)
            rest.marks[technician] = mark
            rest.worth += mark.worth
            if rest.value() > best.value():
                best = rest
        if not marks or marks[0].worth < _POOR_MARK:
            rest = self._search_after(node, None, turn, pool, hands, breadth)
            if rest.value() > best.value():
                best = rest
        return best

    def _search_after(
        self, node: _Node, mark: Mark | None, turn: int, pool: DicePool, hands: list[list[int]], breadth: int
    ) -> RoundChoice:
        if turn + 1 == len(self._order):
            return RoundChoice(self._win_value(node, mark))
        return self._search_from(node if mark is None else node.after(mark), turn + 1, pool, hands, breadth)

    def _win_value(self, node: _Node, last_mark: Mark | None) -> float:
        """Only the value is kept. Most sheets are of this kind, and would keep the garbage collector busy."""
        value = node.win_values.get(_key_of(last_mark), -1.0)
        if value < 0.0:
            sheet = node.sheet if last_mark is None else node.sheet_after(last_mark)
            value = node.win_values[_key_of(last_mark)] = self._either(
                self._value.development(WorkToGoal(sheet, self._goal), self._time),
                self._value.development(WorkToGoal(sheet, self._other_goal), self._time),
            )
        return value


_LATEST: Final[list[MarkSearch]] = []


def mark_search_for(value: SheetValue, table: Table, order: list[int]) -> MarkSearch:
    """Returns the search for this sheet. A round's decisions value the same sheets, so the last searches are reused.

    Two are kept, because on the real clock the time left may waver between two guesses.
    """
    time = value.time_left(table)
    for latest in _LATEST:
        if latest.is_for(value, table.sheet, time, order):
            return latest
    search = MarkSearch(value, table.sheet.copy(), time, order)
    _LATEST[:] = [search, *_LATEST[:1]]
    return search


def _best_marks(node: _Node, pool: DicePool, technician: int, in_hand: int, breadth: int) -> list[Mark]:
    """A technician's `breadth` best marks. An efficiency box is listed once, as any die marks it alike."""
    marks: list[Mark] = []
    boxes = 0
    for mark in node.marks():
        shown = pool.shown(mark.symbol, technician)
        if (has(in_hand, mark.face) if shown == EMPTY else shown == mark.face) and not has(boxes, _box_of(mark)):
            marks.append(mark)
            if len(marks) == breadth:
                break
            if mark.area == EFFICIENCY:
                boxes |= 1 << _box_of(mark)
    return marks
