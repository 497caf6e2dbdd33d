"""A replay's chart of how the game stood, and the same in words."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import htpy as h

from startable.kit.drawing.phrases import counted, listed
from startable.kit.drawing.seats import emblem, name_tag
from startable.server.pages.time_axis import DrawnChart, TimeAxis, legend, pen, sampled
from startable.server.replays.frames import Outline

_MAX_POINTS = 600
_TOP, _BOTTOM, _ABOVE_THE_LEADER = 22, 94, 80
"""Where the lines may lie, in per cent of the height. Rounds are named above, and the leader is shown below."""
_OFFSET = 2.5
"""Keeps apart the lines of seats that are level."""
_ROOM_FOR_AN_EMBLEM = 2.0


class Timeline:
    def __init__(self, outline: Outline, names: Sequence[str]) -> None:
        self._outline, self._names = outline, names
        self._axis = TimeAxis(outline, names)
        self._gauges = outline.chart.gauges
        self._has_rivals = not self._gauges and len(names) > 1
        heights = [value for _, values in outline.readings for value in values]
        highest = 100 if self._gauges else max(1, *heights)
        # A goal far above all that happened would flatten the lines.
        self._marks = {name: mark for name, mark in outline.chart.marks.items() if mark <= 2 * highest}
        self._low, self._high = min(0, *heights), max([highest, *self._marks.values()])

    def drawn(self) -> DrawnChart:
        title, names, unit = self._outline.chart.title, self._line_names(), "%" * bool(self._gauges)
        readings = [(step, [f"{value}{unit}" for value in values]) for step, values in self._outline.readings]
        leaders = [_leader(values) if self._has_rivals else None for _, values in self._outline.readings]
        cells = [
            (step, [[figure, line == leader and h.small[" ahead"]] for line, figure in enumerate(figures)])
            for (step, figures), leader in zip(readings, leaders, strict=True)
        ]
        figures = h.fragment[h.h2("#figures-title")[title], h.p[self._summary()], self._axis.table(names, cells)]
        key = legend(names, [self._pen(line) for line in range(len(names))])
        return DrawnChart(title, str(self._picture()), key, readings, str(figures))

    def _picture(self) -> h.Element:
        readings = sampled(self._outline.readings, _MAX_POINTS)
        lines = [self._line(number, readings) for number in range(len(readings[0][1]))]
        return h.svg(aria_hidden="true")[
            self._axis.round_marks(),
            self._level_marks(),
            h.svg(viewBox="0 0 100 100", preserveAspectRatio="none")[lines],
            self._has_rivals and self._leaders_band(),
        ]

    def _summary(self) -> str:
        final = self._outline.readings[-1][1]
        if self._gauges:
            figures = (f"{name.lower()} {value}%" for name, value in zip(self._gauges, final, strict=False))
            return f"At the end: {listed(figures)}."
        if not self._has_rivals:
            return f"At the end: {final[0]}."
        leads = self._leads()
        leaders = [seat for _, _, seat in leads if seat is not None]
        if not leaders:
            return "Nobody was ever ahead."
        changes = sum(earlier != later for earlier, later in pairwise(leaders))
        told = f"The lead changed hands {counted(changes, 'time')}." if changes else "The lead never changed hands."
        start, _, seat = leads[-1]
        if seat is None:
            return f"{told} At the end nobody was ahead."
        return f"{told} {self._names[seat]} was ahead from step {start:,} to the end."

    def _line_names(self) -> Sequence[h.Node]:
        return self._gauges or [name_tag(seat, name) for seat, name in enumerate(self._names)]

    def _pen(self, number: int) -> dict[str, str]:
        return pen(number, f"{'gauge' if self._gauges else 'seat'}-{number}")

    def _y(self, value: float) -> float:
        bottom = _ABOVE_THE_LEADER if self._has_rivals else _BOTTOM
        return round(bottom - (bottom - _TOP) * (value - self._low) / (self._high - self._low), 2)

    def _line(self, number: int, readings: Sequence[tuple[int, tuple[int, ...]]]) -> h.Element:
        offset = _OFFSET * (number - (len(readings[0][1]) - 1) / 2) * self._has_rivals
        points = [(self._axis.x(step), round(self._y(values[number]) + offset, 2)) for step, values in readings]
        turns = "".join(f"H{x}V{y}" for (_, before), (x, y) in pairwise(points) if y != before)
        return h.path(self._pen(number), d=f"M0 {points[0][1]}{turns}H100")

    def _level_marks(self) -> h.Node:
        """Only the highest is named, because there is room for no more."""
        ordered = sorted(self._marks.items(), key=lambda mark: mark[1])
        rules = [h.line(".mark", x1="0", x2="100%", y1=f"{self._y(v)}%", y2=f"{self._y(v)}%") for _, v in ordered]
        return [rules, [h.text(x="4", y=f"{self._y(v)}%", dy="11")[f"{name}: {v}"] for name, v in ordered[-1:]]]

    def _leads(self) -> list[tuple[int, int, int | None]]:
        """Each span of steps with one leader or none: its start, its end and the leader."""
        runs = groupby(self._outline.readings, lambda each: _leader(each[1]))
        starts = [(next(readings)[0], seat) for seat, readings in runs]
        ends = [step for step, _ in starts[1:]] + [self._axis.last]
        return [(start, end, seat) for (start, seat), end in zip(starts, ends, strict=True)]

    def _leaders_band(self) -> h.Node:
        bars, emblems = [], []
        for start, end, seat in self._leads():
            x, width = self._axis.x(start), round(self._axis.x(end) - self._axis.x(start), 2)
            if seat is not None and width >= 100 / _MAX_POINTS:
                bars.append(h.rect(f".lead.seat-{seat}", x=f"{x}%", y="91%", width=f"{width}%", height="4"))
                if width >= _ROOM_FOR_AN_EMBLEM:
                    badge = h.g(transform="translate(0 1) scale(.62)")[emblem(seat)]
                    emblems.append(h.svg(".leader", x=f"{round(x + width / 2, 2)}%", y="91%")[badge])
        return [bars, emblems]


def _leader(values: Sequence[int]) -> int | None:
    return values.index(max(values)) if values.count(max(values)) == 1 else None
