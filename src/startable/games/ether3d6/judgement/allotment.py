"""The best use of a round of stage 2, found by trying the technicians' marks together and valuing each sheet."""

import math
from typing import Final

from startable.games.ether3d6.judgement import prospects
from startable.games.ether3d6.judgement.marking import Appraiser, Mark
from startable.games.ether3d6.judgement.plan import rounds_left
from startable.games.ether3d6.judgement.reach import within_reach
from startable.games.ether3d6.rules.bench import EMPTY, Bench
from startable.games.ether3d6.rules.box import HOUSINGS, SIDES, SYMBOLS, TECHNICIANS, faces_of
from startable.games.ether3d6.rules.moves import EFFICIENCY
from startable.games.ether3d6.rules.sheet import Sheet
from startable.games.ether3d6.rules.table import Table
from startable.kit.bits import has

_SWING: Final = 0.012
"""About how far luck will yet move one goal's chance against another's, for one box of research that is left."""
_A_POINT: Final = 0.003
"""What a point of a mark's `worth` adds to a value. It knows what the odds leave out, such as to take rerolls first."""
_POOR_MARK: Final = 0.5
"""With nothing better than this, passing is tried too."""
_GOODWILL: Final = 0.0005
"""A stability row wins a near tie, since refusing one overrules the others."""


class _Draft:
    """The sheet after some of the round's marks. Many rolls lead to the same one, so what is worked out is kept."""

    def __init__(self, sheet: Sheet, efficiency_rows: int) -> None:
        self.sheet = sheet
        self.prospect = -1.0
        """Negative until it is known."""
        self._efficiency_rows = efficiency_rows
        self._marks: list[Mark] | None = None
        self._next: dict[int, _Draft] = {}

    def marks(self) -> list[Mark]:
        """All that any die could make next, the best first."""
        if self._marks is None:
            sheet = self.sheet
            appraiser = Appraiser(sheet, self._efficiency_rows, "")
            self._marks = [
                Mark(appraiser.worth(area, symbol, face), area, symbol, face)
                for area in range(HOUSINGS + 1)
                for symbol in range(SYMBOLS)
                for face in range(1, SIDES + 1)
                if sheet.can_mark(area, symbol, face)
            ]
            self._marks.sort(key=_worth_of, reverse=True)
        return self._marks

    def after(self, mark: Mark) -> "_Draft":
        key = _box_of(mark) * (SIDES + 1) + (mark.face if mark.area != EFFICIENCY else 0)
        draft = self._next.get(key)
        if draft is None:
            draft = self._next[key] = _Draft(self.sheet.copy(), self._efficiency_rows)
            draft.sheet.mark(mark.area, mark.symbol, mark.face, 0)
        return draft


def _worth_of(mark: Mark) -> float:
    return mark.worth


def _box_of(mark: Mark) -> int:
    return mark.area * SYMBOLS + mark.symbol


class Allotment:
    def __init__(self, prospect: float) -> None:
        self.marks: list[Mark | None] = [None] * TECHNICIANS
        """By technician."""
        self.stabilises = False
        """Whether a stability row is within reach, and better than the marks."""
        self.prospect = prospect
        self.worth = 0.0

    def value(self) -> float:
        return self.prospect + _A_POINT * self.worth


class Allotter:
    """For the rest of one round, in which the technicians in `order` have yet to mark."""

    def __init__(self, sheet: Sheet, rounds: int, order: list[int]) -> None:
        self._order = order
        self._rounds = rounds
        can_stabilise = len(order) == TECHNICIANS and sheet.next_stability() > 0
        goals = prospects.efficiency_goals(sheet)
        by_marks = [prospects.development(sheet, goal, rounds, len(order)) for goal in goals]
        by_row = [prospects.development(sheet, goal, rounds, 0, 1) if can_stabilise else -1.0 for goal in goals]
        ranked = [place for _, place in sorted([(-max(by_marks[n], by_row[n]), n) for n in range(len(goals))])]
        best, second = ranked[0], ranked[min(1, len(ranked) - 1)]
        self._goal, self._other_goal = goals[best], goals[second]
        self._doubt = _SWING * _SWING * sum([sheet.research_left(housing) for housing in range(HOUSINGS)])
        with_row = self._either(by_row[best], by_row[second])
        self._with_row = with_row + _GOODWILL
        self.wants_stability = with_row > self._either(by_marks[best], by_marks[second])
        """Before the dice are known."""
        self.appraiser = Appraiser(sheet, self._goal, "")
        self._start = _Draft(sheet, self._goal)

    def _either(self, one: float, other: float) -> float:
        """Two goals that are both still open are worth more than the better one, since luck may favour either."""
        gap = (one - other) / 2
        return other + gap + math.sqrt(gap * gap + self._doubt)

    def is_for(self, sheet: Sheet, rounds: int, order: list[int]) -> bool:
        mine = self._start.sheet
        if mine.box is not sheet.box or rounds != self._rounds or order != self._order:
            return False
        return (mine.research, mine.efficiency, mine.stability) == (sheet.research, sheet.efficiency, sheet.stability)

    def best(self, bench: Bench, breadth: int) -> Allotment:
        """Tries that many marks for each technician, with the dice that they show or could still place."""
        best = self._from(self._start, 0, bench, [hand.dice() for hand in bench.hands], breadth)
        if self._with_row > best.prospect and within_reach(bench, self._start.sheet.stability_need()):
            best.stabilises = True
            best.prospect = self._with_row
        return best

    def _from(self, draft: _Draft, turn: int, bench: Bench, hands: list[list[int]], breadth: int) -> Allotment:
        if turn == len(self._order):
            return Allotment(self._prospect(draft))
        technician = self._order[turn]
        dice = hands[bench.owners[technician]]
        marks = _likeliest(draft, bench, technician, faces_of(dice), breadth)
        best = Allotment(-1.0)
        for mark in marks:
            from_hand = bench.shown(mark.symbol, technician) == EMPTY
            if from_hand:
                dice.remove(mark.face)
            rest = self._from(draft.after(mark), turn + 1, bench, hands, breadth)
            if from_hand:
                dice.append(mark.face)
            rest.marks[technician] = mark
            rest.worth += mark.worth
            if rest.value() > best.value():
                best = rest
        if not marks or marks[0].worth < _POOR_MARK:
            rest = self._from(draft, turn + 1, bench, hands, breadth)
            if rest.value() > best.value():
                best = rest
        return best

    def _prospect(self, draft: _Draft) -> float:
        if draft.prospect < 0.0:
            sheet, rounds = draft.sheet, self._rounds
            draft.prospect = self._either(
                prospects.development(sheet, self._goal, rounds), prospects.development(sheet, self._other_goal, rounds)
            )
        return draft.prospect


_LATEST: Final[list[Allotter]] = []


def allotter_for(table: Table, order: list[int]) -> Allotter:
    """All of a round's holds and placements ask about the same sheets, so the latest one is used again."""
    rounds = rounds_left(table)
    for latest in _LATEST:
        if latest.is_for(table.sheet, rounds, order):
            return latest
    allotter = Allotter(table.sheet.copy(), rounds, order)
    _LATEST[:] = [allotter]
    return allotter


def _likeliest(draft: _Draft, bench: Bench, technician: int, in_hand: int, breadth: int) -> list[Mark]:
    """An efficiency box is the same whichever die marks it, so it is listed once."""
    marks: list[Mark] = []
    boxes = 0
    for mark in draft.marks():
        shown = bench.shown(mark.symbol, technician)
        if (has(in_hand, mark.face) if shown == EMPTY else shown == mark.face) and not has(boxes, _box_of(mark)):
            marks.append(mark)
            if len(marks) == breadth:
                break
            if mark.area == EFFICIENCY:
                boxes |= 1 << _box_of(mark)
    return marks
