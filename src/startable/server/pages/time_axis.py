"""What a replay's charts share: the steps and rounds along their width, their legend, and their form as a table."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import TypeVar

import htpy as h

from startable.server.replays.frames import Outline

T = TypeVar("T")

Readings = Sequence[tuple[int, Sequence[str]]]
"""Each line's figure, by the step at which any of them changes."""

_MAX_ROWS = 60
_MIN_ROWS = 6
_WIDE_LETTER, _NARROW_LETTER = 0.9, 2.6
"""The width of a letter, with its spacing, in per cent of a laptop's chart and of a phone's."""


@dataclass(frozen=True)
class DrawnChart:
    """What `static/replay/timeline.js` shows."""

    title: str
    picture: str
    legend: str
    readings: Readings
    figures: str


class TimeAxis:
    def __init__(self, outline: Outline, names: Sequence[str]) -> None:
        self._outline, self._names = outline, names
        self.last = max(1, outline.steps - 1)
        self._rounds = [(next(turns)[0], name) for name, turns in groupby(outline.turns, lambda each: each[1].round)]

    def x(self, step: int) -> float:
        """In per cent of the width."""
        return round(100 * step / self.last, 2)

    def round_marks(self) -> h.Node:
        marks, wide_end, narrow_end = [], 0.0, 0.0
        for step, name in sampled(self._rounds, _MAX_ROWS):
            x = self.x(step)
            marks.append(h.line(".tick", x1=f"{x}%", x2=f"{x}%", y1="0", y2="100%"))
            if name and x >= wide_end and x + _WIDE_LETTER * len(name) <= 100:
                wide_end, on_a_phone = x + _WIDE_LETTER * len(name), narrow_end <= x <= 100 - _NARROW_LETTER * len(name)
                narrow_end = x + _NARROW_LETTER * len(name) if on_a_phone else narrow_end
                marks.append(h.text(x=f"{x}%", dx="4", y="11", class_={"wide": not on_a_phone})[name])
        return marks

    def table(self, heads: Sequence[h.Node], readings: Sequence[tuple[int, Sequence[h.Node]]]) -> h.Element:
        """A row for each round, or in a game of few rounds for each turn."""
        spans = self._rounds
        if len(spans) < _MIN_ROWS:
            spans = [(step, turn.label(self._names)) for step, turn in self._outline.turns]
        ends = [step for step, _ in spans[1:]] + [self._outline.steps - 1]
        rows = []
        for (start, name), end in sampled(list(zip(spans, ends, strict=False)), _MAX_ROWS):
            cells = readings[bisect_right(readings, end, key=lambda each: each[0]) - 1][1]
            jump = h.button(type="button", data_jump=str(start))[name or "Setting up"]
            rows.append(h.tr[h.th(scope="row")[jump], (h.td[cell] for cell in cells)])
        columns = (h.th(scope="col")[head] for head in ["At the end of", *heads])
        return h.table[h.thead[h.tr[columns]], h.tbody[rows]]


def pen(number: int, colour: str) -> dict[str, str]:
    """The attributes of a line. Each has its own dashes as well as its own colour, which a class gives."""
    return {"class": f"line pen-{number} {colour}"}


def legend(names: Sequence[h.Node], pens: Sequence[dict[str, str] | None]) -> str:
    """The page fills in each line's figure."""
    entries = (
        h.span[
            style and h.svg(".sample", viewBox="0 0 24 6", aria_hidden="true")[h.path(style, d="M0 3H24")],
            h.span(".of")[name],
            h.b,
        ]
        for name, style in zip(names, pens, strict=True)
    )
    return str(h.fragment[entries])


def sampled(items: Sequence[T], most: int) -> list[T]:
    """About `most` of them, evenly spaced, with the first and the last."""
    return [*items[: -1 : max(1, ceil(len(items) / most))], *items[-1:]]
