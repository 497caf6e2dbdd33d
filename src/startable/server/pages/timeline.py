"""A replay's chart of how the game stood, and the same in words."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import TypeVar

import htpy as h

from startable.engine.hindsight import Turn
from startable.kit.drawing.phrases import capital, counted, listed
from startable.kit.drawing.seats import emblem, name_tag
from startable.server.replays.frames import Outline

T = TypeVar("T")

_MAX_POINTS = 600
_MAX_ROWS = 60
_MIN_ROWS = 6
_TOP, _BOTTOM, _ABOVE_THE_LEADER = 22, 94, 80
"""Where the lines may lie, in per cent of the height. Rounds are named above, and the leader is shown below."""
_OFFSET = 2.5
"""Keeps apart the lines of seats that are level."""
_WIDE_LETTER, _NARROW_LETTER = 0.9, 2.6
"""The width of a letter, with its spacing, in per cent of a laptop's chart and of a phone's."""
_ROOM_FOR_AN_EMBLEM = 2.0


def turn_name(turn: Turn, names: Sequence[str]) -> str:
    return capital(", ".join(filter(None, (turn.round, turn.part, "" if turn.seat is None else names[turn.seat]))))


class Timeline:
    def __init__(self, outline: Outline, names: Sequence[str]) -> None:
        self._outline, self._names = outline, names
        self._last = max(1, outline.steps - 1)
        self._gauges = outline.chart.gauges
        self._has_rivals = not self._gauges and len(names) > 1
        heights = [value for _, values in outline.readings for value in values]
        highest = 100 if self._gauges else max(1, *heights)
        # A goal far above all that happened would flatten the lines.
        self._marks = {name: mark for name, mark in outline.chart.marks.items() if mark <= 2 * highest}
        self._low, self._high = min(0, *heights), max([highest, *self._marks.values()])
        self._rounds = [(next(turns)[0], name) for name, turns in groupby(outline.turns, lambda each: each[1].round)]

    def picture(self) -> h.Element:
        readings = _sampled(self._outline.readings, _MAX_POINTS)
        lines = [self._line(number, readings) for number in range(len(readings[0][1]))]
        return h.svg(aria_hidden="true")[
            self._round_marks(),
            self._level_marks(),
            h.svg(viewBox="0 0 100 100", preserveAspectRatio="none")[lines],
            self._has_rivals and self._leaders_band(),
        ]

    def legend(self) -> h.Node:
        return [
            h.span[
                h.svg(".sample", viewBox="0 0 24 6", aria_hidden="true")[h.path(self._line_style(number), d="M0 3H24")],
                h.span(".of")[name],
                h.b(data_unit="%" if self._gauges else ""),
            ]
            for number, name in enumerate(self._line_names())
        ]

    def in_words(self) -> h.Node:
        """A row for each round, or in a game of few rounds for each turn."""
        outline, unit = self._outline, "%" if self._gauges else ""
        spans = self._rounds
        if len(spans) < _MIN_ROWS:
            spans = [(step, turn_name(turn, self._names)) for step, turn in outline.turns]
        ends = [step for step, _ in spans[1:]] + [outline.steps - 1]
        rows = []
        for (start, name), end in _sampled(list(zip(spans, ends, strict=False)), _MAX_ROWS):
            values = outline.readings[bisect_right(outline.readings, end, key=lambda each: each[0]) - 1][1]
            jump = h.button(type="button", data_jump=str(start))[name or "Setting up"]
            ahead = _leader(values) if self._has_rivals else None
            cells = [h.td[f"{v}{unit}", n == ahead and h.small[" ahead"]] for n, v in enumerate(values)]
            rows.append(h.tr[h.th(scope="row")[jump], cells])
        heads = (h.th(scope="col")[name] for name in self._line_names())
        return [
            h.h2("#figures-title")[outline.chart.title],
            h.p[self._summary()],
            h.table[h.thead[h.tr[h.th(scope="col")["At the end of"], heads]], h.tbody[rows]],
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

    def _line_style(self, number: int) -> dict[str, str]:
        """Each line has its own dashes as well as its own colour."""
        return {"class": f"line pen-{number} {'gauge' if self._gauges else 'seat'}-{number}"}

    def _x(self, step: int) -> float:
        return round(100 * step / self._last, 2)

    def _y(self, value: float) -> float:
        bottom = _ABOVE_THE_LEADER if self._has_rivals else _BOTTOM
        return round(bottom - (bottom - _TOP) * (value - self._low) / (self._high - self._low), 2)

    def _line(self, number: int, readings: Sequence[tuple[int, tuple[int, ...]]]) -> h.Element:
        offset = _OFFSET * (number - (len(readings[0][1]) - 1) / 2) * self._has_rivals
        points = [(self._x(step), round(self._y(values[number]) + offset, 2)) for step, values in readings]
        turns = "".join(f"H{x}V{y}" for (_, before), (x, y) in pairwise(points) if y != before)
        return h.path(self._line_style(number), d=f"M0 {points[0][1]}{turns}H100")

    def _round_marks(self) -> h.Node:
        marks, wide_end, narrow_end = [], 0.0, 0.0
        for step, name in _sampled(self._rounds, _MAX_ROWS):
            x = self._x(step)
            marks.append(h.line(".tick", x1=f"{x}%", x2=f"{x}%", y1="0", y2="100%"))
            if name and x >= wide_end and x + _WIDE_LETTER * len(name) <= 100:
                wide_end, on_a_phone = x + _WIDE_LETTER * len(name), narrow_end <= x <= 100 - _NARROW_LETTER * len(name)
                narrow_end = x + _NARROW_LETTER * len(name) if on_a_phone else narrow_end
                marks.append(h.text(x=f"{x}%", dx="4", y="11", class_={"wide": not on_a_phone})[name])
        return marks

    def _level_marks(self) -> h.Node:
        """Only the highest is named, because there is room for no more."""
        ordered = sorted(self._marks.items(), key=lambda mark: mark[1])
        rules = [h.line(".mark", x1="0", x2="100%", y1=f"{self._y(v)}%", y2=f"{self._y(v)}%") for _, v in ordered]
        return [rules, [h.text(x="4", y=f"{self._y(v)}%", dy="11")[f"{name}: {v}"] for name, v in ordered[-1:]]]

    def _leads(self) -> list[tuple[int, int, int | None]]:
        """Each span of steps with one leader or none: its start, its end and the leader."""
        runs = groupby(self._outline.readings, lambda each: _leader(each[1]))
        starts = [(next(readings)[0], seat) for seat, readings in runs]
        ends = [step for step, _ in starts[1:]] + [self._last]
        return [(start, end, seat) for (start, seat), end in zip(starts, ends, strict=True)]

    def _leaders_band(self) -> h.Node:
        bars, emblems = [], []
        for start, end, seat in self._leads():
            x, width = self._x(start), round(self._x(end) - self._x(start), 2)
            if seat is not None and width >= 100 / _MAX_POINTS:
                bars.append(h.rect(f".lead.seat-{seat}", x=f"{x}%", y="91%", width=f"{width}%", height="4"))
                if width >= _ROOM_FOR_AN_EMBLEM:
                    badge = h.g(transform="translate(0 1) scale(.62)")[emblem(seat)]
                    emblems.append(h.svg(".leader", x=f"{round(x + width / 2, 2)}%", y="91%")[badge])
        return [bars, emblems]


def _leader(values: Sequence[int]) -> int | None:
    return values.index(max(values)) if values.count(max(values)) == 1 else None


def _sampled(items: Sequence[T], most: int) -> list[T]:
    """About `most` of them, evenly spaced, with the first and the last."""
    return [*items[: -1 : max(1, ceil(len(items) / most))], *items[-1:]]
