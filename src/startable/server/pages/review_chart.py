"""A review's chart: how each side stood at each step, with the costliest choices marked."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import htpy as h

from startable.kit.drawing.seats import emblem, name_tag
from startable.review.report import Mistake, Review
from startable.review.wording import Wording
from startable.server.pages.time_axis import DrawnChart, Readings, TimeAxis, legend, pen

_TOP, _BOTTOM = 19, 96
"""Where the lines may lie, in per cent of the height. Rounds are named above."""
_EMBLEM = 8
"""The height that an emblem needs above and below its middle."""
_ROOM_FOR_A_LOSS, _HEIGHT_OF_A_LOSS = 16, 24
"""The size of a mark with its figure, in per cent of a phone's chart."""
_HALF_A_MARK = 2
"""How far an emblem keeps from each end of the chart."""
_ROOM_FOR_A_SCORE = 1.15


class ReviewChart:
    def __init__(self, review: Review, axis: TimeAxis) -> None:
        self._review, self._axis, self._words = review, axis, Wording(review)
        self._sides = [side.seat for side in self._words.sides]
        values = [value for standing in review.chart for value in standing.values]
        totals = {round(sum(standing.values), 2) for standing in review.chart}
        self._is_duel = len(self._sides) == 2 and (review.unit == "chances" or totals == {0})
        """One side's gain is the other's loss, so one line divides the chart between them."""
        self.has_lines = len(self._sides) > 1 and not self._is_duel
        if review.unit == "chances":
            self._low, self._high = 0.0, 1.0
        elif self._is_duel:
            self._low, self._high = min(-1, *values), max(1, *values)
        else:
            self._low, self._high = min(0, *values), _ROOM_FOR_A_SCORE * max(1, *values)

    def drawn(self) -> DrawnChart:
        names, readings = self.names(), self._readings()
        figures = [h.h2("#figures-title")[self._review.title], self._axis.table(names, readings)]
        return DrawnChart(self._review.title, str(self.picture()), self.legend(), readings, str(h.fragment[figures]))

    def names(self) -> list[h.Node]:
        words, team = self._words, self._review.cooperative
        return [words.side_name(side) if team else name_tag(side.seat, side.name) for side in words.sides]

    def legend(self) -> str:
        return legend(self.names(), [pen(side, f"seat-{side}") if self.has_lines else None for side in self._sides])

    def picture(self) -> h.Element:
        level = (self._low + self._high) / 2
        return h.svg(".review-chart", aria_hidden="true")[
            h.svg(viewBox="0 0 100 100", preserveAspectRatio="none")[self._lines()],
            self._axis.round_marks(),
            h.line(".mark", x1="0", x2="100%", y1=f"{self._y(level)}%", y2=f"{self._y(level)}%"),
            self._labels(level),
            self._mistakes(),
        ]

    def _y(self, value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - self._low) / (self._high - self._low), 2)

    def _path(self, side: int) -> str:
        points = (f"{self._axis.x(each.step)} {self._y(each.values[side])}" for each in self._review.chart)
        return f"M{'L'.join(points)}H100"

    def _lines(self) -> h.Node:
        if self.has_lines:
            return [h.path(pen(side, f"seat-{side}"), d=self._path(side)) for side in self._sides]
        path = self._path(0)
        return [
            self._is_duel and h.path(".area.seat-1", d=f"{path}V{_TOP}H0Z"),
            h.path(".area.seat-0" if self._is_duel else ".area.gauge-0", d=f"{path}V{_BOTTOM}H0Z"),
            h.path(".line", d=path),
        ]

    def _labels(self, level: float) -> h.Node:
        """In a duel, whose area is which. Otherwise, what the middle line stands for."""
        if not self._is_duel:
            return h.text(x="4", y=f"{self._y(level)}%", dy="11")[self._words.standing(level)]
        places = (_BOTTOM, -4), (_TOP, 11)
        return [
            h.text(".side", x="4", y=f"{y}%", dy=str(shift))[seat.name]
            for seat, (y, shift) in zip(self._review.seats, places, strict=True)
        ]

    def _mistakes(self) -> h.Node:
        """Each is a stroke as long as its loss, and its player's emblem. The costliest have first claim on room."""
        marked = [(mistake, seat.seat) for seat in self._review.seats for mistake in seat.costliest]
        marked.sort(key=lambda each: each[0].loss, reverse=True)
        places = [self._place(mistake, seat) for mistake, seat in marked]
        standings = {standing.step: standing.values for standing in self._review.chart}
        taken, marks = list(places), []
        for (mistake, seat), (x, y) in zip(marked, places, strict=True):
            figure = self._figure(mistake, x, y, taken)
            marks.append(
                h.g(".mistake", data_step=str(mistake.step))[
                    self._stroke(seat, mistake.step, mistake.before, mistake.before - mistake.loss),
                    [self._stroke(seat, at, standings[at][seat], standings[at + 1][seat]) for at in mistake.repeats],
                    h.svg(x=f"{x}%", y=f"{y}%")[h.g(transform="scale(.75)")[emblem(seat)], figure],
                ]
            )
        return marks[::-1]

    def _place(self, mistake: Mistake, seat: int) -> tuple[float, float]:
        """Of its emblem, which stays inside the chart."""
        x, y = self._axis.x(mistake.step), self._y_for(seat, mistake.before)
        return min(100 - _HALF_A_MARK, max(_HALF_A_MARK, x)), min(_BOTTOM - _EMBLEM, max(_TOP + _EMBLEM, y))

    def _y_for(self, seat: int, value: float) -> float:
        return self._y(self._low + self._high - value if self._is_duel and seat else value)

    def _stroke(self, seat: int, step: int, before: float, after: float) -> h.Element:
        x = f"{self._axis.x(step)}%"
        return h.line(x1=x, x2=x, y1=f"{self._y_for(seat, before)}%", y2=f"{self._y_for(seat, after)}%")

    def _figure(self, mistake: Mistake, x: float, y: float, taken: list[tuple[float, float]]) -> h.Node:
        """The loss, on a side of its mark that has room for it. That room is then taken."""
        beside = [other_x for other_x, other_y in taken if abs(other_y - y) < _HEIGHT_OF_A_LOSS]
        for way, anchor in ((1, "start"), (-1, "end")):
            reach = x + way * _ROOM_FOR_A_LOSS
            if 0 <= reach <= 100 and not any(0 < way * (other - x) < _ROOM_FOR_A_LOSS for other in beside):
                taken.append((reach, y))
                return h.text(".loss", x=str(11 * way), y="4", text_anchor=anchor)[self._words.change(-mistake.loss)]
        return None

    def _readings(self) -> Readings:
        """The figures along the straight lines between the chart's points."""
        chart, figures = self._review.chart, []
        for earlier, later in pairwise(chart):
            for step in range(earlier.step, later.step):
                share = (step - earlier.step) / (later.step - earlier.step)
                figures.append((step, self._between(earlier.values, later.values, share)))
        figures.append((chart[-1].step, [self._words.standing(chart[-1].values[s], final=True) for s in self._sides]))
        return [next(same) for _, same in groupby(figures, lambda each: each[1])]

    def _between(self, earlier: Sequence[float], later: Sequence[float], share: float) -> list[str]:
        return [self._words.standing(earlier[side] + share * (later[side] - earlier[side])) for side in self._sides]
