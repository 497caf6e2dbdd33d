"""The section of a comparison's report that shows each piece's own games."""

from collections.abc import Sequence

import htpy as h

from startable.kit.drawing.phrases import capital, counted
from startable.lab import phrases
from startable.lab.pieces.verdicts import Verdict
from startable.lab.report import charts, layout
from startable.lab.report.charts import Point
from startable.lab.stats import measures

_MAX_CHARTED = 12
_KEY = "A line is a 95% interval. An orange diamond marks an established difference, and a dashed line a fair share."


def section(verdicts: Sequence[Verdict]) -> layout.Section:
    rows = [
        (
            layout.measure(verdict.question.name, verdict.question.experiment.subject.key),
            capital(verdict.word),
            f"{verdict.used:,} of {counted(verdict.games, 'game')}" if verdict.games else "-",
        )
        for verdict in verdicts
    ]
    charted = [(verdict, d.measure) for verdict in verdicts if verdict.used for d in verdict.differences]
    cards = [_card(verdict, measure) for verdict, measure in charted[:_MAX_CHARTED]]
    table = layout.table("Verdicts", ("Piece", "Verdict", "Used in"), rows)
    return "Piece by piece", [table, [h.p(".lead.after")[_KEY], layout.cards(cards)] if cards else None]


def _card(verdict: Verdict, measure: str) -> h.Node:
    experiment = verdict.question.experiment
    difference = next(d for d in verdict.differences if d.measure == measure)
    sides = {"before": ("Before", "Now"), "nothing": ("Without it", "With it"), "average": ("With it",)}
    names = sides.get(experiment.against, (experiment.other, experiment.subject.name))
    points = [
        Point(side, estimate, None, difference.established and totals is verdict.totals[-1])
        for side, totals in zip(names, verdict.totals, strict=True)
        if (estimate := totals.estimate(measure))
    ]
    fair = measures.fair_share(experiment.runs[-1], measure)
    rows = [(point.label, *phrases.level_and_span(point.estimate, difference.is_share)) for point in points]
    chart = charts.intervals(points, difference.is_share, fair)
    return layout.card(
        f"{verdict.question.name}: {phrases.uncapitalized(experiment.measures[measure])}",
        chart,
        "",
        ("Games", "Mean", "95% interval"),
        rows,
    )
