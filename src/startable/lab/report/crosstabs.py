"""Tables of match-ups, and of roles by set-up, shaded by how far each cell is from a fair share."""

from collections.abc import Sequence

import htpy as h

from startable.kit.drawing.phrases import counted
from startable.lab import phrases
from startable.lab.stats.crosstabs import Crosstab
from startable.lab.stats.estimates import MIN_DEALS, Estimate

_KEY = (
    "Orange is more than a fair share of the wins, and blue is less. A bold cell is unlikely to be luck, though about "
    f"one in twenty will be bold by luck alone. The small number counts the games; under {MIN_DEALS}, a cell is grey."
)
_NOTICEABLE = 1 / 3
"""A cell is tinted if it is this part of its interval's width from a fair share."""


def tables(crosstabs: Sequence[Crosstab], fair: float) -> h.Node:
    return [h.p(".lead")[_KEY], h.div(".stack")[(_table(crosstab, fair) for crosstab in crosstabs)]]


def _table(crosstab: Crosstab, fair: float) -> h.Element:
    rows = zip(crosstab.rows, crosstab.cells, strict=True)
    table = h.table[
        h.thead[h.tr[h.td, (h.th(scope="col")[name] for name in crosstab.columns)]],
        h.tbody[(h.tr[h.th(scope="row")[name], [_cell(cell, fair) for cell in cells]] for name, cells in rows)],
    ]
    return h.div(".card.crosstab")[
        h.h3[crosstab.title],
        h.p[crosstab.caption],
        h.div(".scroll", tabindex="0", role="group", aria_label=crosstab.title)[table],
    ]


def _cell(cell: Estimate | None, fair: float) -> h.Element:
    if cell is None:
        return h.td
    margin = _NOTICEABLE * (cell.high - cell.low)
    side = "above" if cell.mean > fair + margin else "below" if cell.mean < fair - margin else ""
    classes = ["thin"] if Crosstab.is_thin(cell) else [side, "clear" * cell.excludes(fair)]
    tip = f"{phrases.span(cell, True)}, in {counted(cell.n, 'game')}"
    return h.td(class_=classes, title=tip)[f"{cell.mean:.0%} ", h.small[f"{cell.n:,}"]]
